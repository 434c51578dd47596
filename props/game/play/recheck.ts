import { indexOfMove, whyIllegal } from '../../../sim/game/moves.ts';
import { GameThrew } from '../../../sim/game/play.ts';
import type { Rechecked } from '../tasks.ts';
import type { Driver } from './driver.ts';
import { findsOf } from './finds.ts';

/** Plays a list of moves for as long as they are legal, and says which properties failed. */
export function recheck(driver: Driver, trial: number, moves: readonly unknown[]): Rechecked {
  let illegal: string | undefined;
  let thrown: GameThrew | undefined;
  try {
    driver.begin(trial);
    driver.look();
    for (const [step, move] of moves.entries()) {
      const pick = indexOfMove(driver.legal, move);
      if (pick < 0) {
        illegal = whyIllegal(driver.table.game, step, move, driver.legal);
        break;
      }
      driver.advance(pick);
      driver.look();
    }
  } catch (error) {
    if (!(error instanceof GameThrew)) throw error;
    thrown = error;
  }
  return { finds: findsOf(driver, thrown, () => true), illegal };
}
