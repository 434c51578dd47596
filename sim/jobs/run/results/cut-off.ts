// A play that `maxSteps` cuts off has no outcome yet, so whatever counts it is in doubt.
import type { PointResult } from '../../../core/documents/run.ts';
import type { AnyModel } from '../../../core/model/model.ts';
import type { PointSummary } from '../../../core/stats/summary/summary.ts';
import { formatFixed, formatShare } from '../../../core/text/numbers.ts';
import { ENDS, type Game } from '../../../game/game.ts';

/** A smaller chance is that of a loop which has all but surely ended. It is lost in the digits that an exact run shows. */
const NEGLIGIBLE = 1e-12;

export const CUT_OFF = 'plays were cut off at maxSteps';

export const countsEnds = (metric: string): boolean => ENDS.some((end) => metric === `end.${end}`);

/** The share of plays that were cut off. It is NaN where some may have been, and `end` cannot tell. */
type Share = number;

function doubtOf({ isOver, maxSteps }: Game, share: Share, everyIsCutOff: () => boolean): string | undefined {
  // A game that never ends by itself is meant to last `maxSteps`.
  if (share <= NEGLIGIBLE || (!isOver && everyIsCutOff())) return undefined;
  const which = Number.isNaN(share) ? 'Some' : `${formatShare(share, 3)} of`;
  return `${which} ${CUT_OFF}, ${formatFixed(maxSteps)}, and count as things stood then. Raise maxSteps, or make isOver end them.`;
}

export function doubtOfCutOffs(model: AnyModel, summaries: PointSummary[], point: number): string | undefined {
  const game = model.game as Game | undefined;
  const stepsIn = ({ outcomes }: PointSummary) =>
    outcomes.get('steps') as { n: number; min: number; max: number } | undefined;
  const [steps, end] = [stepsIn(summaries[point]!), summaries[point]!.outcomes.get('end')];
  if (!game || steps?.max !== game.maxSteps) return undefined;
  const count = (label: string) => (end?.type === 'string' && end.labels.get(label)?.count) || 0;
  const isKnown = count('over') + count('noMoves') + count('cutOff') === steps.n;
  const everyIsCutOff = () => summaries.every((summary) => stepsIn(summary)?.min === game.maxSteps);
  return doubtOf(game, isKnown ? count('cutOff') / steps.n : Number.NaN, everyIsCutOff);
}

/** The same for the results of an exact run. */
export function doubtExactCutOffs(model: AnyModel, results: PointResult[]): void {
  const game = model.game as Game | undefined;
  if (!game) return;
  const everyIsCutOff = () => results.every(({ metrics }) => metrics.steps?.min === game.maxSteps);
  const doubts = results.map(({ metrics }) => {
    const share = metrics.steps?.max === game.maxSteps ? (metrics['end.cutOff']?.mean ?? Number.NaN) : 0;
    return doubtOf(game, share, everyIsCutOff);
  });
  for (const [point, { metrics, differences = {} }] of results.entries()) {
    for (const name of Object.keys(metrics).filter((name) => !countsEnds(name))) {
      if (doubts[point]) metrics[name]!.doubt = doubts[point];
      const doubt = doubts[point] ?? doubts[0];
      if (doubt && differences[name]) Object.assign(differences[name], { doubt, significant: false });
    }
  }
}
