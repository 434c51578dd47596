import { InputError } from '../../../sim/core/input/errors.ts';
import type { AnyModel } from '../../../sim/core/model/model.ts';
import type { Params } from '../../../sim/core/parameters/resolve.ts';
import type { Random } from '../../../sim/core/random/random.ts';
import { plainSeed } from '../../../sim/game/chosen-luck.ts';
import type { Game } from '../../../sim/game/game.ts';
import { preparePoint } from '../../../sim/jobs/run/execute/point.ts';
import { checkPrepares, resolvePoints } from '../../../sim/jobs/run/plan/resolve-points.ts';
import { type GameListing, membersOf, propertyNames } from '../tasks.ts';

/** A game made ready to play with one set of parameters. */
export interface Subject {
  game: Game;
  listing: GameListing;
  /** What the game's `prepare` gives in a run with this seed. */
  setupFor(seed: string, random?: Random): Promise<unknown>;
}

export async function prepareSubject(model: AnyModel & { game: Game }, settings: Params | undefined): Promise<Subject> {
  const resolved = resolvePoints(model, settings);
  await checkPrepares(model, resolved);
  const { points, changed, ambiguous } = resolved;
  const { name, game } = model;
  const members = membersOf(game);
  const twice = propertyNames(members).find((name, index, names) => names.indexOf(name) < index);
  if (twice) throw new InputError(`${name}: rename the invariant or goal "${twice}", which is another property's name`);
  return {
    game,
    listing: { name, params: points[0]!, changed, ambiguous, ...members },
    setupFor: async (seed, random) =>
      (await preparePoint(model, { ...resolved, seed: plainSeed(seed), rows: false }, 0, random)).setup,
  };
}
