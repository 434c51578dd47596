import { quote, RunError } from '../../input/errors.ts';
import type { FlatOutcome, Outcome } from '../../model/model.ts';

const MOST_DEPTH = 8;

/** An object of further outcomes. A Map or a Date is none: it would read as empty. */
export function isGroup(value: unknown): value is Outcome {
  return typeof value === 'object' && Object.prototype.toString.call(value) === '[object Object]';
}

/** `{ gold: { spent: 3 } }` as `{ 'gold.spent': 3 }`. An outcome that is flat already is not copied. */
export function flatOutcome(outcome: Outcome): FlatOutcome {
  for (const name in outcome) if (isGroup(outcome[name])) return flatten(outcome, '', {}, 1);
  return outcome as FlatOutcome;
}

function flatten(group: Outcome, prefix: string, flat: FlatOutcome, depth: number): FlatOutcome {
  if (depth > MOST_DEPTH) throw new RunError(`outcome ${quote(prefix.slice(0, -1))} nests over ${MOST_DEPTH} deep`);
  for (const key in group) {
    const [name, value] = [prefix + key, group[key]];
    if (isGroup(value)) flatten(value, `${name}.`, flat, depth + 1);
    else if (Object.hasOwn(flat, name)) throw new RunError(`two outcomes are both named ${quote(name)}`);
    else flat[name] = value;
  }
  return flat;
}
