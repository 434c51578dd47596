import { checkOptions } from '../../sim/core/input/check-options.ts';
import type { Outcome } from '../../sim/core/model/model.ts';
import type { GameModel } from '../../sim/game/define-game.ts';

export interface MovesOptions {
  /** The game has the luck of this trial of a run with this seed. Default: trial 0 of the seed `1`. */
  seed?: string | number | undefined;
  trial?: number | undefined;
  /** Nested, or with dotted names. */
  params?: Record<string, unknown> | undefined;
}

export interface CheckedMoves<State> {
  /** After the last move that was made. */
  state: State;
  steps: number;
  /** Why the rest of the moves were not made. */
  illegal?: string | undefined;
}

/**
 * Plays moves in a test, and rejects with their story if an invariant breaks or the game throws. A bug is often mended
 * by making one of its moves illegal, so such a move only ends the play, with a warning.
 */
export async function checkMoves<Params, State, Move, Result extends Outcome>(
  game: GameModel<Params, State, Move, Result>,
  moves: readonly NoInfer<Move>[],
  options: MovesOptions = {},
): Promise<CheckedMoves<State>> {
  // A failure's `luck` serves as options, and has `matters`.
  checkOptions('checkMoves', options, 'seed trial params matters');
  // Every worker imports this file through the user's, and has no use for the machinery.
  return (await import('./play/play-checked.ts')).playChecked(game, moves, options);
}
