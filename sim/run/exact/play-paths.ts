// The two things that a worker does: guess how large the tree is, and play a branch of it.

import { userFrames } from '../../host/user-code/import-bundle.ts';
import { readBroken } from '../../models/invariant.ts';
import type { Outcome } from '../../models/model.ts';
import type { Timeline } from '../../models/timeline.ts';
import { interceptMathRandom, seedMathRandom } from '../../random/math-random.ts';
import { createRandom } from '../../random/random.ts';
import { checkMagnitude, typeOfOutcome } from '../../stats/record/column.ts';
import { Curves, checkObserved } from '../../stats/record/curves.ts';
import { flatOutcome } from '../../stats/record/flat-outcome.ts';
import { describeFault } from '../execute/compute-chunk.ts';
import { checkOutcome, isPromise, type Point } from '../execute/point.ts';
import { BranchingRandom } from './branching-random.ts';
import { addMass, curveStepIn, emptyLedger, type Ledger, noMass, outcomeIn, weigh } from './ledger.ts';
import { type Branch, Walk, WHOLE_TREE } from './walk.ts';

export const MOST_PATHS = 1e8;
export const TOO_MANY_PATHS = 'there are over 100 million paths. Make fewer or narrower draws, or leave out --exact';
const PROBES = 100;
/** The guess is unbiased but rough, so it refuses only well past the limit. The count itself settles the rest. */
const GUESS_MARGIN = 4;

export interface Stop {
  /** The model cannot be walked, as against one that is at fault. */
  isRefusal: boolean;
  message: string;
  frames: string[];
}

export type Played = { ledger: Ledger; rest: Branch[] };
export type Surveyed = { paths: number };

/** Knuth's estimate: the mean, over random paths, of the product of their widths. */
export async function survey(point: Point): Promise<Surveyed | Stop> {
  const random = createRandom('survey');
  let sum = 0;
  for (let probe = 0; probe < PROBES; probe++) {
    let [product, passedAt] = [1, undefined as Error | undefined];
    const walk: Walk = new Walk(WHOLE_TREE, (width) => {
      product *= width;
      if (product > MOST_PATHS) passedAt ??= new Error(TOO_MANY_PATHS);
      if (sum + product <= PROBES * GUESS_MARGIN * MOST_PATHS) return random.int(0, width - 1);
      walk.refusal = passedAt;
      return walk.refuse(TOO_MANY_PATHS);
    });
    const stop = await guarded(point, walk, () => playPath(point, walk));
    if (stop) return stop;
    sum += product;
  }
  return { paths: sum / PROBES };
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
      for (const [name, holds] of invariants) {
        const value = holds(outcome, point.params);
        if (value === true) continue;
        const broken = readBroken(name, value);
        const breach = ledger.violations.get(name) ?? { count: 0, mass: noMass(), firstPath: ledger.paths, draws: [] };
        ledger.violations.set(name, breach);
        addMass(breach.mass, probability);
        if (breach.count++ === 0) Object.assign(breach, broken, { draws: await storyOf(point, walk) });
      }
      enter(ledger, outcome, probability);
      timeline.endTrial();
      for (const [name, slot, value] of observed) enterObserved(ledger, name, slot, value, probability);
      observed.length = 0;
    }
  });
  return stop ?? { ledger, rest: hasMore ? walk.rest() : [] };
}

/** Stays synchronous for as long as the model does. */
function playPath(
  point: Point,
  walk: Walk,
  random = new BranchingRandom(walk),
  timeline?: Timeline,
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

function enter(ledger: Ledger, outcome: Outcome, probability: number): void {
  const flat = flatOutcome(outcome);
  for (const name in flat) {
    const value = flat[name];
    if (value === null || value === undefined) {
      if (!ledger.outcomes.has(name)) ledger.outcomes.set(name, null);
      continue;
    }
    const weighted = outcomeIn(ledger, name, typeOfOutcome(name, value));
    if (typeof value === 'number') checkMagnitude(name, value);
    weighted.paths++;
    if (typeof value === 'object') for (const item of value) weigh(weighted, item, probability);
    else weigh(weighted, typeof value === 'string' ? value : +value + 0, probability);
  }
  ledger.paths++;
  addMass(ledger.mass, probability);
}

function enterObserved(ledger: Ledger, name: string, slot: number, value: number, probability: number): void {
  checkObserved(name, slot, value);
  const step = curveStepIn(ledger, name, slot);
  step.paths++;
  addMass(step.mass, probability);
  addMass(step.total, probability * value);
}

/** Plays the current path again, and describes its draws. */
async function storyOf(point: Point, walk: Walk): Promise<string[]> {
  const story: string[] = [];
  walk.story = story;
  try {
    await playPath(point, walk);
  } catch {
    // The story of a path that throws ends where it threw.
  }
  walk.story = undefined;
  return story;
}

async function guarded(point: Point, walk: Walk, work: () => unknown): Promise<Stop | undefined> {
  interceptMathRandom();
  try {
    await work();
    return undefined;
  } catch (error) {
    if (walk.refusal) return { isRefusal: true, message: walk.refusal.message, frames: userFrames(walk.refusal) };
    const { message, frames } = describeFault(error, 0, 0);
    const draws = await storyOf(point, walk);
    return { isRefusal: false, message, frames: [...frames, `after the draws: ${draws.join(', ') || 'none'}`] };
  } finally {
    seedMathRandom(undefined);
  }
}
