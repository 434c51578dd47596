import { checkOptions } from '../../sim/core/input/check-options.ts';
import type { Outcome } from '../../sim/core/model/model.ts';
import type { GameModel } from '../../sim/game/define-game.ts';
import type { CheckedMoves, MovesOptions } from './play/play-checked.ts';

export type { CheckedMoves, MovesOptions };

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
  checkOptions('checkMoves', options, 'seed trial params anyLuck matters');
  // Every worker imports this file through the user's, and has no use for the machinery.
  return (await import('./play/play-checked.ts')).playChecked(game, moves, options);
}
