import type { Comparison } from '../../../bench/gate/documents.ts';
import type { Check } from '../../render/junit.ts';
import { formatChange } from '../bench/outline.ts';

/** A check passes only if its case was compared and is clearly no slower. What the gate let through is skipped. */
export function compareChecks(document: Comparison): Check[] {
  const { cases, added, removed, broken = [], failing = [], accepted = [] } = document;
  function check(name: string, finding: string, isClear = false): Check {
    if (failing.includes(name)) return { name, failure: finding };
    if (accepted.includes(name)) return { name, skipped: `accepted: ${finding}` };
    return isClear ? { name } : { name, skipped: finding };
  }
  return [
    ...cases.map(({ name, verdict, ratio, low, high }) => {
      const change = `${formatChange(ratio, high)} (${formatChange(low, high)} to ${formatChange(high)})`;
      return check(name, `${verdict}, ${change}`, verdict !== 'inconclusive');
    }),
    ...removed.map((name) => check(name, 'base has it, and head does not')),
    ...broken.map((name) => check(name, 'it does not run on base')),
    ...added.map((name) => check(name, 'added, so there is nothing to compare it with')),
    ...(cases.length === 0 ? [{ name: 'a case is compared', failure: 'base and head share no case' }] : []),
  ];
}
