import type { Metric, PointResult, ReplayDocument } from '../../../core/documents/run.ts';
import { quote } from '../../../core/input/errors.ts';
import { violationsInTrials } from '../../../core/model/invariant.ts';

type Replayed = Pick<ReplayDocument, 'trial' | 'outcome' | 'violations'>;

/** Where a trial that was played again cannot be the one that the stored result counted. */
export function contradictionsOf(stored: PointResult, { trial, outcome, violations }: Replayed): string[] {
  const found: string[] = [];
  for (const [name, value] of Object.entries(outcome)) {
    if (Object.hasOwn(stored.counts, name) && typeof value === 'string') {
      // A game's run that was begun without `end` has it only of its later trials.
      if (name === 'end' && (stored.metrics['end.over']?.n ?? stored.trials) < stored.trials) continue;
      found.push(...labelContradictions(stored, name, value, trial));
    } else if (Object.hasOwn(stored.metrics, name) && typeof value !== 'object') {
      const then = storedValues(stored.metrics[name]!, Number(value), trial);
      if (then) found.push(`${name} is ${value} now, but the result has ${then}`);
    }
  }
  const firstTrials = new Map(violationsInTrials(stored).map(({ invariant, firstTrial }) => [invariant, firstTrial]));
  for (const name of new Set([...firstTrials.keys(), ...violations])) {
    const [first, broken] = [firstTrials.get(name) ?? Infinity, violations.includes(name)];
    if (broken ? trial < first : trial === first) {
      found.push(
        `${quote(name)} ${broken ? 'is violated now, but held' : 'holds now, but was violated'} in the result`,
      );
    }
  }
  return found;
}

/** What the metric says of this trial, if `value` does not fit it. The extremes name the first trials that had them. */
function storedValues(
  { min, max, minTrial = 0, maxTrial = 0 }: Metric,
  value: number,
  trial: number,
): string | undefined {
  if (min === null || max === null) return 'no value';
  if (trial === minTrial && value !== min) return `${min} for this trial`;
  if (trial === maxTrial && value !== max) return `${max} for this trial`;
  if (value < min || value > max) return `only values from ${min} to ${max}`;
  const first = value === min ? minTrial : value === max ? maxTrial : 0;
  return trial < first ? `that value first in trial ${first}` : undefined;
}

function labelContradictions({ counts, metrics }: PointResult, name: string, value: string, trial: number): string[] {
  const firstTrial = (label: string): number => metrics[`${name}.${label}`]?.maxTrial ?? Infinity;
  const then = Object.keys(counts[name]!).find((label) => firstTrial(label) === trial);
  if (then === undefined ? firstTrial(value) < trial : then === value) return [];
  const stored = then === undefined ? 'another value' : quote(then);
  return [`${name} is ${quote(value)} now, but the result has ${stored} for this trial`];
}
