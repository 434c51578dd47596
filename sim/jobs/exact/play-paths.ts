// What a worker does: guess how large the tree is, play a branch of it, and check that paths repeat.

import { inspect } from 'node:util';
import { readBroken } from '../../core/model/invariant.ts';
import type { Outcome } from '../../core/model/model.ts';
import type { Timeline } from '../../core/model/timeline.ts';
import { BranchingRandom } from '../../core/random/branching-random.ts';
import { interceptMathRandom, seedMathRandom } from '../../core/random/math-random.ts';
import { createRandom } from '../../core/random/random.ts';
import { type Branch, WANDERS, Walk, WHOLE_TREE } from '../../core/random/walk.ts';
import { isPromise } from '../../core/soon.ts';
import { Curves, checkObserved } from '../../core/stats/record/curves.ts';
import { flatOutcome } from '../../core/stats/record/flat-outcome.ts';
import { userFrames } from '../../host/user-code/import-bundle.ts';
import { describeFault } from '../run/execute/compute-chunk.ts';
import { checkOutcome, IDLE_TIMELINE, type Point } from '../run/execute/point.ts';
import { addMass, curveStepIn, emptyLedger, enter, type Ledger, noMass } from './ledger.ts';

export const MOST_PATHS = 1e8;
export const TOO_MANY_PATHS =
  'there are over 100 million paths. Deal with random.sample in place of shuffle; or write it with defineGame, one draw to a step, since paths that reach equal states are then merged; or leave out --exact';
const FIRST_PROBES = 100;
/** The guess is unbiased but rough, so it refuses only well past the limit. The count itself settles the rest. */
const GUESS_MARGIN = 4;
const MOST_SIGHTINGS = 16;
const ONE_LINE = { depth: 1, breakLength: Infinity, compact: true, maxArrayLength: 20 };
/** A counter, such as one for pity, shows only after many plays of one path. */
const THOROUGH = { plays: 2048, ms: 250 };
/** Of each branch, the first paths are played twice, and then a sample. A prime stride falls in step with no die. */
const TWICE = { first: 256, every: 61 };

export interface Stop {
  /** The model cannot be walked, as against one that is at fault. */
  isRefusal: boolean;
  message: string;
  frames: string[];
}

export type Played = { ledger: Ledger; rest: Branch[] };
export type Surveyed = { paths: number; sightings: Sighting[] };

/** A path, and all that it gave. */
export interface Sighting {
  path: Branch;
  print: string;
}

/** Knuth's estimate: the mean, over random paths, of the product of their widths. */
export async function survey(point: Point, probes = FIRST_PROBES): Promise<Surveyed | Stop> {
  const random = createRandom('survey');
  const sightings = new Map<string, Sighting>();
  let sum = 0;
  for (let probe = 0; probe < probes; probe++) {
    let [product, passedAt] = [1, undefined as Error | undefined];
    const walk: Walk = new Walk(WHOLE_TREE, (width) => {
      product *= width;
      if (product > MOST_PATHS) passedAt ??= new Error(TOO_MANY_PATHS);
      if (sum + product <= probes * GUESS_MARGIN * MOST_PATHS) return random.int(0, width - 1);
      walk.refusal = passedAt;
      return walk.refuse(TOO_MANY_PATHS);
    });
    const stop = await guarded(point, walk, async () => {
      const [print, { path }] = [printOf(walk, await playPath(point, walk)), walk];
      const key = String(path.choices);
      if (!sightings.has(key) && sightings.size < MOST_SIGHTINGS) sightings.set(key, { path, print });
    });
    if (stop) return stop;
    sum += product;
  }
  return { paths: sum / probes, sightings: [...sightings.values()] };
}

/** Refuses a model whose paths no longer give what they gave before the walk. */
export async function playAgain(point: Point, sightings: Sighting[], isThorough: boolean): Promise<Stop | undefined> {
  for (const { path, print } of sightings) {
    const walk = new Walk(path);
    const stop = await guarded(point, walk, async () => {
      // Costs are judged by the quickest play, so that a pause of the machine does not cut the check short.
      let [plays, quickestMs] = [0, Number.POSITIVE_INFINITY];
      do {
        const startMs = performance.now();
        if (printOf(walk, await playPath(point, walk)) !== print) walk.refuse(WANDERS);
        quickestMs = Math.min(quickestMs, performance.now() - startMs);
      } while (isThorough && ++plays < THOROUGH.plays && plays * quickestMs < THOROUGH.ms / sightings.length);
    });
    if (stop) return stop;
  }
  return undefined;
}

function printOf({ probability }: Walk, outcome: Outcome): string {
  return JSON.stringify([probability, flatOutcome(outcome)]);
}

export async function playBranch(point: Point, branch: Branch, mostPaths: number): Promise<Played | Stop> {
  const [walk, ledger] = [new Walk(branch), emptyLedger()];
  const random = new BranchingRandom(walk);
  const invariants = Object.entries(point.model.invariants ?? {});
  // A path's probability is known only at its end, so its curves wait until then.
  const observed: [name: string, slot: number, value: number][] = [];
  const timeline = new Curves((name) => ({
    name,
    add: (slot: number, value: number) => void observed.push([name, slot, value]),
  }));
  let hasMore = true;
  const stop = await guarded(point, walk, async () => {
    for (; hasMore && ledger.paths < mostPaths; hasMore = walk.advance()) {
      const played = playPath(point, walk, random, timeline);
      const outcome = isPromise(played) ? await played : played;
      const { probability } = walk;
      const print = (ledger.paths < TWICE.first || ledger.paths % TWICE.every === 0) && printOf(walk, outcome);
      const firstPath = ledger.paths;
      enter(ledger, outcome, probability);
      for (const [name, holds] of invariants) {
        const value = holds(outcome, point.params);
        if (value === true) continue;
        const broken = readBroken(name, value);
        const breach = ledger.violations.get(name) ?? { count: 0, mass: noMass(), firstPath, draws: [] };
        ledger.violations.set(name, breach);
        addMass(breach.mass, probability);
        if (breach.count++ === 0) Object.assign(breach, broken, { draws: await storyOf(point, walk) });
      }
      timeline.endTrial();
      for (const [name, slot, value] of observed) enterObserved(ledger, name, slot, value, probability);
      observed.length = 0;
      if (print && print !== printOf(walk, await playPath(point, walk, random))) walk.refuse(WANDERS);
    }
  });
  return stop ?? { ledger, rest: hasMore ? walk.rest() : [] };
}

/** Stays synchronous for as long as the model does. */
function playPath(
  point: Point,
  walk: Walk,
  random = new BranchingRandom(walk),
  timeline: Timeline = IDLE_TIMELINE,
): Outcome | Promise<Outcome> {
  walk.beginPath();
  seedMathRandom(random);
  const outcome = point.model.trial!(point.params, random, point.setup, timeline);
  if (isPromise(outcome)) return Promise.resolve(outcome).then((awaited) => finishPath(walk, awaited));
  return finishPath(walk, outcome);
}

function finishPath(walk: Walk, outcome: unknown): Outcome {
  walk.endPath();
  return checkOutcome(outcome);
}

function enterObserved(ledger: Ledger, name: string, slot: number, value: number, probability: number): void {
  checkObserved(name, slot, value);
  const step = curveStepIn(ledger, name, slot);
  step.paths++;
  addMass(step.mass, probability);
  addMass(step.total, probability * value);
}

export const drawText = (draw: string, value: unknown): string => `${draw} = ${inspect(value, ONE_LINE)}`;

/** Plays the current path again, and describes its draws. */
async function storyOf(point: Point, walk: Walk): Promise<string[]> {
  const story: string[] = [];
  walk.tell = (draw, value) => story.push(drawText(draw, value));
  try {
    await playPath(point, walk);
  } catch {
    // The story of a path that throws ends where it threw.
  }
  walk.tell = undefined;
  return story;
}

async function guarded(point: Point, walk: Walk, work: () => unknown): Promise<Stop | undefined> {
  interceptMathRandom();
  try {
    await work();
    return undefined;
  } catch (error) {
    if (walk.refusal) return { isRefusal: true, message: walk.refusal.message, frames: userFrames(walk.refusal) };
    return faultOf(error, await storyOf(point, walk));
  } finally {
    seedMathRandom(undefined);
  }
}

export function faultOf(error: unknown, draws: string[]): Stop {
  const { message, frames, isRefusal } = describeFault(error, 0, 0);
  if (isRefusal) throw error;
  return { isRefusal: false, message, frames: [...frames, `after the draws: ${draws.join(', ') || 'none'}`] };
}
