import type { AuditTest, TestName } from '../documents.ts';

const ORDER_TESTS: TestName[] = ['positions', 'neighbours', 'steps', 'lastPositions', 'lastSteps', 'repeats'];
const SHORT_DECK_LACKS = 16;

/** The test that speaks for the audit's power: that of single cards. */
export function mainTest(tests: readonly AuditTest[]): AuditTest {
  return tests.find(({ name }) => name === 'positions') ?? tests[0]!;
}

/** Why the verdict may not mean what it seems to. */
export function findCautions(tests: readonly AuditTest[], isLog: boolean): string[] {
  const failed = tests.filter(({ biased }) => biased);
  if (failed.length === 0) {
    const isWeak = (mainTest(tests).worst[0]!.detectable ?? Infinity) > 1;
    return isWeak
      ? ['these are too few deals to show much: a card that comes twice as often as it should could pass']
      : [];
  }
  if (!isLog) return [];
  const isPart = tests.some(({ name }) => name === 'cards');
  if (isPart && mainTest(tests).biased && failed.every(({ name }) => ORDER_TESTS.includes(name))) {
    return ['only the order of the cards is biased; if the log does not keep the order of dealing, use --unordered'];
  }
  const { grid } = mainTest(tests);
  const neverDealt = grid?.[0]?.filter((_, card) => grid.every((row) => row[card] === 0)).length;
  return neverDealt === SHORT_DECK_LACKS ? [`${neverDealt} cards never came; for sixes to aces, use --deck short`] : [];
}
