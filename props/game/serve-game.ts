// The side of a game's search that runs the user's code.
import { RunError } from '../../sim/core/input/errors.ts';
import { CountedStream } from '../../sim/core/random/counted-stream.ts';
import { streamKey } from '../../sim/core/random/stream-key.ts';
import { GameThrew } from '../../sim/game/play.ts';
import { vetSteps } from '../../sim/jobs/run/execute/vet-game.ts';
import type { Reply, TaskContext } from '../runner/task.ts';
import { Expedition } from './explore/expedition.ts';
import { DoesNotReplay, Driver } from './play/driver.ts';
import { recheck } from './play/finds.ts';
import { tell } from './play/story.ts';
import type { Subject } from './play/subject.ts';
import { Tracks } from './play/tracks.ts';
import type { Work } from './play/work.ts';
import { prove } from './prove.ts';
import { shrink } from './shrink/shrink.ts';
import { type GameTask, noProof } from './tasks.ts';

export async function serveGame(subject: Subject, task: GameTask, service: TaskContext): Promise<Reply> {
  const { cursor, timeoutSeconds, isUnwatched } = service;
  const { game, listing } = subject;
  // Other seeds would have other setups, and the graph is that of one.
  const setupLuck = task.type === 'prove' ? new CountedStream(streamKey(task.seed), 0) : undefined;
  const setup = await subject.setupFor(task.seed, setupLuck);
  if (setupLuck?.draws) return noProof('prepare() makes random draws. Draw in start(), from its `random`');
  const table = { game, params: listing.params, setup, seed: task.seed, tracks: new Tracks(task.tracks), cursor };
  const driver = new Driver(table);
  cursor.enter(task.type === 'shrink' ? 'shrinking' : task.type === 'tell' ? 'confirming' : 'checking');
  try {
    const reply = await driver.perform(workOf(driver, task, service), isUnwatched ? timeoutSeconds : undefined);
    if (task.type === 'explore') await vetSteps({ ...table, key: streamKey(task.seed), beat: () => cursor.beat() });
    return reply;
  } catch (error) {
    if (!(error instanceof RunError)) throw error;
    // A throw gets this far only from moves that had been played without one.
    const { message, frames } =
      error instanceof GameThrew ? new DoesNotReplay(`${error.culprit} threw`, error.step) : error;
    return { breach: message, frames };
  }
}

function workOf(driver: Driver, task: GameTask, { timeoutSeconds, onProgress }: TaskContext): Work<Reply> {
  if (task.type === 'explore')
    return new Expedition(driver, { ...task, onFinds: (finds) => onProgress({ finds }) }).run();
  if (task.type === 'prove') return prove(driver, task);
  if (task.type === 'recheck') return recheck(driver, task, { anyLuck: true, name: task.property });
  if (task.type === 'shrink') return shrink(driver, task.find, { ...task, timeoutSeconds, onBetter: onProgress });
  return tell(driver, task);
}
