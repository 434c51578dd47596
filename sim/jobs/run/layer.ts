// What the jobs share that play a game under a layer.
import type { RunDocument } from '../../core/documents/run.ts';
import { quote } from '../../core/input/errors.ts';
import { OptionError } from '../../core/input/option-error.ts';
import type { AnyModel } from '../../core/model/model.ts';
import { formatFixed, formatShare } from '../../core/text/numbers.ts';
import type { Game } from '../../game/game.ts';
import { type Layer, layered } from '../../game/layers.ts';
import type { Plan } from './plan/plan.ts';
import { whyUnearned } from './results/unearned.ts';

export function underLayer(plan: Plan, layer: Layer): Plan {
  return { ...plan, layer, model: layered(plan.model, layer, plan.points[0]!), ratios: {} };
}

export function gameWithPayoffs({ name, game }: AnyModel, asker: string, option: string): Game {
  if ((game as Game | undefined)?.payoffs) return game as Game;
  const lack = game ? 'has none. Add payoffs: (state) => [one number for each seat]' : 'is not made by defineGame';
  throw new OptionError(option, `${asker} needs a game with payoffs, and ${quote(name)} ${lack}`);
}

/** Why the payoffs of a layer's plays settle nothing, if so. A game that never ends by itself is meant to be cut off. */
export function doubtOfLayer(run: RunDocument, { model }: Plan, point: number): string | undefined {
  const { isOver, maxSteps } = model.game as Game;
  const share = run.results[point]!.metrics.cutOff?.mean ?? 0;
  if (share === 0 || (share === 1 && !isOver)) return whyUnearned(run);
  return `${formatShare(share, 2)} of the plays were cut off at maxSteps, ${formatFixed(maxSteps)}, and scored as things stood. Raise it, or make every play end.`;
}
