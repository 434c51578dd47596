// A failure as plain text, for wherever there is no outline: JUnit, and the errors that tests throw.
import type { StoryStep } from '../sim/core/documents/story.ts';
import { formatCount, formatFixed } from '../sim/core/text/numbers.ts';
import type { PropertyFailure, PropertyResult } from './document.ts';

export const STATUS_WORDS = {
  falsified: 'failed',
  hung: 'hung',
  crashed: 'crashed',
  skipped: 'gave up',
  flaky: 'flaky',
  notFound: 'not found',
  unreachable: 'unreachable',
} as const;
export const INTERRUPTED = { status: 'inconclusive', doubt: 'The search was interrupted' } as const;

/** `Failed on run 12, shrunk 3 times to:` */
export function failureLead({ runs, counterexample }: PropertyResult, failure: PropertyFailure): string {
  const { reason, shrinks, fromStore, fromExamples } = failure;
  const verb = STATUS_WORDS[reason].replace(/^./, (letter) => letter.toUpperCase());
  if (reason === 'unreachable') return 'Proved unreachable:';
  if (reason === 'notFound') return `Not found in ${formatCount(runs, 'play')}:`;
  if (counterexample === null) return `${verb} after ${formatCount(runs, 'run')}:`;
  if (failure.moves) return `${verb} ${playLead(runs, failure)}:`;
  if (fromStore) return `${verb} on a stored counterexample:`;
  const shrunk = shrinks > 0 ? `, shrunk ${formatCount(shrinks, 'time')} to` : ', with';
  return `${verb} on ${fromExamples ? 'a global example' : `run ${formatFixed(runs)}`}${shrunk}:`;
}

function playLead(runs: number, { moves, fromStore, shrinks, cameBack, shortest }: PropertyFailure): string {
  const again = cameBack
    ? `. The game does not replay, and it came back in ${cameBack.times} of ${cameBack.of} plays of the same moves`
    : '';
  const length = formatCount(moves!.length, 'move') + again;
  if (fromStore) return `on a stored play of ${length}`;
  if (runs === 0) return `after ${length}${shortest ? ', the fewest that can do it' : ''}`;
  return `on play ${formatFixed(runs)}, ${shrinks > 0 ? 'shrunk to' : 'after'} ${length}`;
}

/** The counterexample, to paste between the parentheses of a call. */
export function codeLines({ counterexample, failure }: PropertyResult): string[] {
  return (failure?.arguments?.join(',\n') ?? counterexample)?.split('\n') ?? [];
}

export function failureLines(property: PropertyResult, failure: PropertyFailure): string[] {
  const story = failure.story ? [...storyLines(failure.story), ''] : [];
  const counterexample = codeLines(property);
  return [
    failureLead(property, failure),
    ...story,
    ...counterexample,
    '',
    ...failure.message.split('\n'),
    ...valueLines(failure.values),
    ...failure.frames,
  ];
}

export const valueLines = (values: string[] | undefined): string[] =>
  values ? ['It read:', ...values.map((value) => `  ${value}`)] : [];

/** The step, the move and what changed, with a row that stands for the steps which a long story leaves out. */
export function storyRows(story: readonly StoryStep[]): { cells: [string, string, string]; isBad: boolean }[] {
  return story.flatMap(({ step, move = '(start)', changes, broke }, index) => {
    const skipped = step - (story[index - 1]?.step ?? -1) - 1;
    const breaks = index < story.length - 1 ? broke.map((name) => `; breaks "${name}"`) : [];
    const changed = changes ? changes.join(', ') || 'no change' : 'did not finish';
    const cells: [string, string, string] = [formatFixed(step), move, changed + breaks.join('')];
    const row = { cells, isBad: index === story.length - 1 };
    return skipped > 0 ? [{ cells: ['…', formatCount(skipped, 'move'), ''], isBad: false }, row] : [row];
  });
}

export function storyLines(story: readonly StoryStep[]): string[] {
  const rows = storyRows(story).map(({ cells }) => cells);
  const widthOf = (column: 0 | 1) => Math.max(...rows.map((row) => row[column].length));
  return rows.map(([step, move, changes]) => `  ${step.padStart(widthOf(0))}  ${move.padEnd(widthOf(1))}  ${changes}`);
}

export function staleText({ storeFile, problem }: NonNullable<PropertyResult['stale']>[number]): string {
  return `A play stored in ${storeFile} is no longer legal, so only its beginning was checked: ${problem}`;
}
