import { messageOf } from '../../core/input/errors.ts';
import type { AnyModel } from '../../core/model/model.ts';
import { createRandom } from '../../core/random/random.ts';
import type { Branch } from '../../core/random/walk.ts';
import { userFrames } from '../../host/user-code/import-bundle.ts';
import type { ChunkWork } from '../run/execute/compute-chunk.ts';
import type { Job } from '../run/execute/job.ts';
import { type Point, playTrial, preparePoint } from '../run/execute/point.ts';
import { importModel } from '../run/plan/load-model.ts';
import { type Merged, mergeStates } from './merge-states.ts';
import { type Played, playAgain, playBranch, type Sighting, type Stop, type Surveyed, survey } from './play-paths.ts';

/** With only a point, it asks for a survey. */
export interface PathTask {
  point: number;
  probes?: number;
  /** Of a game, in place of walking its paths. */
  merges?: true;
  play?: { branch: Branch; mostPaths: number };
  again?: { sightings: Sighting[]; isThorough: boolean };
}

type DoTask = (task: PathTask) => Promise<Merged | Played | Surveyed | Stop | { repeats: true }>;

const DRAWS_IN_PREPARE =
  'prepare() draws from Math.random, so the answer would hold for one seed only. Make the draw in the trial, or make it a parameter';

const PREPARE_WANDERS = 'prepare() gives another game each time';

/** The service that walks paths on a pool's threads. */
export default async function servePaths({ source, job }: ChunkWork): Promise<DoTask> {
  return taskDoer(await importModel(source), job);
}

/** Points are walked one after another, so only the latest is kept ready. */
export function taskDoer(model: AnyModel, job: Job): DoTask {
  let latest: { index: number; point: Point | Stop } | undefined;
  return async ({ point: index, probes, merges, play, again }) => {
    // A new setup shows a `prepare` that does not repeat, on one worker as on many.
    if (latest?.index !== index || again?.isThorough) latest = { index, point: await prepare(model, job, index) };
    const { point } = latest;
    if ('isRefusal' in point) return point;
    if (merges) return (await preparesAlike(point, job, index)) ? mergeStates(point) : { gap: PREPARE_WANDERS };
    if (again) return (await playAgain(point, again.sightings, again.isThorough)) ?? { repeats: true };
    return play ? playBranch(point, play.branch, play.mostPaths) : survey(point, probes);
  };
}

/** Whether a few random plays of a game end alike on a new setup. */
async function preparesAlike(point: Point, job: Job, index: number): Promise<boolean> {
  if (!point.model.prepare) return true;
  const params = { ...point.params, bot: 'random', seats: undefined };
  const points = [point, await preparePoint(point.model, job, index)];
  const printOf = (it: Point, trial: number) => playTrial({ ...it, params }, trial).then(JSON.stringify, messageOf);
  for (let trial = 0; trial < 16; trial++)
    if ((await printOf(points[0]!, trial)) !== (await printOf(points[1]!, trial))) return false;
  return true;
}

async function prepare(model: AnyModel, job: Job, index: number): Promise<Point | Stop> {
  let draw: Error | undefined;
  // `Math.random` takes a substream at its first draw.
  const spy = Object.assign(createRandom(job.seed), {
    substream(name: string) {
      draw ??= new Error(DRAWS_IN_PREPARE);
      return createRandom(name);
    },
  });
  const point = await preparePoint(model, job, index, spy);
  return draw ? { isRefusal: true, message: draw.message, frames: userFrames(draw) } : point;
}
