// The side of a game's search that runs the user's code.
import { RunError } from '../../sim/core/input/errors.ts';
import { interceptMathRandom, seedMathRandom } from '../../sim/core/random/math-random.ts';
import { GameThrew } from '../../sim/game/play.ts';
import type { Reply, TaskContext } from '../runner/task.ts';
import { Expedition } from './explore/expedition.ts';
import { Driver, doesNotReplay } from './play/driver.ts';
import { recheck } from './play/finds.ts';
import { tell } from './play/story.ts';
import type { Subject } from './play/subject.ts';
import { unguarded } from './play/time-limit.ts';
import { Tracks } from './play/tracks.ts';
import { shrink, shrinkSeconds } from './shrink/shrink.ts';
import type { Find, GameTask } from './tasks.ts';

export async function serveGame(subject: Subject, task: GameTask, service: TaskContext): Promise<Reply> {
  const { cursor, timeoutSeconds, onProgress, guard = unguarded } = service;
  const { game, listing } = subject;
  const setup = await subject.setupFor(task.seed);
  const table = { game, params: listing.params, setup, seed: task.seed, tracks: new Tracks(task.tracks), cursor };
  const driver = new Driver(table);
  cursor.enter(task.type === 'shrink' ? 'shrinking' : task.type === 'tell' ? 'confirming' : 'checking');
  interceptMathRandom();
  try {
    const onFinds = (finds: Find[]) => onProgress({ finds });
    if (task.type === 'explore') return new Expedition(driver, { ...task, onFinds }).run(guard);
    if (task.type === 'recheck') return guard(0, () => recheck(driver, task.trial, task.moves));
    if (task.type === 'shrink') {
      const orders = { ...task, timeoutSeconds, onBetter: onProgress };
      return guard(shrinkSeconds(timeoutSeconds) + timeoutSeconds, () => shrink(table, task.find, orders));
    }
    return await tell(table, task);
  } catch (error) {
    if (!(error instanceof RunError)) throw error;
    // A throw gets this far only from moves that had been played without one.
    const { message, frames } =
      error instanceof GameThrew ? doesNotReplay(`${error.culprit} threw`, error.step) : error;
    return { breach: message, frames };
  } finally {
    seedMathRandom(undefined);
  }
}
