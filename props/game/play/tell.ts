import { messageOf } from '../../../sim/core/input/errors.ts';
import { filmPlay } from '../../../sim/game/film.ts';
import { shootFilm } from '../../../sim/host/shoot-film.ts';
import type { GameTask, Told } from '../tasks.ts';
import { Driver, type Table } from './driver.ts';
import { recheck } from './recheck.ts';
import { storyOf } from './story.ts';

/** All that reports show of a failing play. After a hang or a crash, its last move is told and not made. */
export async function tell(table: Table, { trial, moves, reason }: GameTask & { type: 'tell' }): Promise<Told> {
  const { game, params, setup, seed } = table;
  const script = { params, setup, seed, trial, moves };
  const safeMoves = moves.length - (reason === 'falsified' ? 0 : 1);
  const story = storyOf(game, script, safeMoves);
  if (safeMoves < 0) return { story, usesLuck: true };
  const safe = { ...script, moves: moves.slice(0, safeMoves) };
  const driver = new Driver(table);
  recheck(driver, trial, safe.moves);
  const usesLuck = driver.luck.draws > 0 || setup !== undefined || reason !== 'falsified';
  try {
    return { story, usesLuck, film: await shootFilm((camera) => filmPlay(game, safe, camera)) };
  } catch (error) {
    return { story, usesLuck, filmFault: messageOf(error) };
  }
}
