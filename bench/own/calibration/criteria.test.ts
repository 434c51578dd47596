import { expect, test } from 'vitest';
import { assess } from './criteria.ts';

const outcomes = (change, verdicts, seconds) =>
  Object.entries(verdicts).flatMap(([verdict, count]) => Array(count).fill({ change, verdict, seconds }));

function met(identical, heavier, seconds = 3) {
  return assess([...outcomes('identical', identical, seconds), ...outcomes('more work', heavier, seconds)]).map(
    (finding) => finding.met,
  );
}

test('a gate exactly on every bound is accepted', () => {
  const found = met({ regressed: 2, same: 96, inconclusive: 22 }, { regressed: 114, inconclusive: 6 }, 10);
  expect(found).toEqual([true, true, true, true]);
});

test('one step past each bound is missed', () => {
  const found = met({ regressed: 3, same: 95, inconclusive: 22 }, { regressed: 113, same: 7 }, 10.1);
  expect(found).toEqual([false, false, false, false]);
});

test('a shorter run is held to the same shares', () => {
  expect(met({ regressed: 1, same: 5 }, { regressed: 5, inconclusive: 1 })).toEqual([false, true, false, true]);
});
