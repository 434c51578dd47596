import { formatEstimate, intervalTitle } from '../../../sim/core/text/estimates.ts';
import { formatCount, formatNumber } from '../../../sim/core/text/numbers.ts';
import type { Confirmation, TuneDocument } from '../../../sim/jobs/tune/document.ts';
import { valuesText } from '../study/blocks.ts';

/** An amount of the goal's metric that is exact, such as the goal itself. */
export function amountText({ goal }: TuneDocument, amount: number): string {
  return goal.share ? `${formatNumber(100 * amount, 8)}%` : formatNumber(amount, 8);
}

/** The confirmed settings, the one with the lower value of a parameter first. */
export function inOrder({ confirmed, vary }: TuneDocument): Confirmation[] {
  const gaps = (a: Confirmation, b: Confirmation) =>
    vary.map(({ parameter }) => Number(a.values[parameter]) - Number(b.values[parameter]));
  return confirmed.toSorted((a, b) => gaps(a, b).find(Boolean) ?? 0);
}

export function answerOf(document: TuneDocument): string {
  const { goal, status, reason, confidence, budget, partial, values } = document;
  if (status === 'inconclusive') return `Inconclusive. ${document.doubt}`;
  const { metric, aim } = goal;
  const [first, second] = reason === 'jump' ? inOrder(document) : document.confirmed;
  const ending = partial ? 'Stopped early' : `The budget of ${formatCount(budget, 'trial')} ended first`;
  if (!first) return `${ending}. So far ${valuesText(values)} leads, which no fresh trials have confirmed.`;
  const textOf = ({ estimate }: Confirmation) => formatEstimate(estimate, { percent: goal.share });
  const at = (it: Confirmation) => `${textOf(it).value} at ${valuesText(it.values)}`;
  const found = `${at(first)} (${intervalTitle(confidence)}: ${textOf(first).interval})`;
  const target = typeof aim === 'number' ? amountText(document, aim) : undefined;
  if (status === 'outOfBudget') return `${ending}. The best so far is ${metric} ${found}.`;
  if (status === 'reached')
    return target ? `${metric} is ${found}.` : `The ${aim === 'max' ? 'most' : 'least'} ${metric} found is ${found}.`;
  if (reason === 'constraints') {
    const what = target ? `brings ${metric} to ${target} and meets` : 'meets';
    return `No solution: no setting was found that ${what} the constraints. The nearest has ${metric} ${found}.`;
  }
  return second
    ? `No solution: ${metric} jumps over ${target}, from ${at(first)} to ${at(second)}.`
    : `No solution: the nearest that ${metric} came to ${target} is ${found}.`;
}
