// A game's exact answer from the graph of its states under its bots. The probability of each state is carried forward
// one step at a time, which needs no solver, stops at `maxSteps` as a sampled play does, and gives the curves as well.
import { quote } from '../../core/input/errors.ts';
import type { FlatOutcome } from '../../core/model/model.ts';
import { SAMPLED_STEPS } from '../../core/model/timeline.ts';
import { createRandom } from '../../core/random/random.ts';
import { Curves, checkObserved } from '../../core/stats/record/curves.ts';
import { flatOutcome } from '../../core/stats/record/flat-outcome.ts';
import { solutionOf } from '../../game/best.ts';
import { type Decider, deciderOf, seatedBots } from '../../game/bots.ts';
import { type Game, NEVER_JAMS, playersOf } from '../../game/game.ts';
import type { Stride } from '../../game/graph/check.ts';
import { buildGraph, type StateGraph } from '../../game/graph/graph.ts';
import { hasLoop } from '../../game/graph/solve.ts';
import { Gap, type GraphPlan, Stepper } from '../../game/graph/stepper.ts';
import { Column } from '../../game/graph/tables.ts';
import { type BrokenAt, GameThrew, type Play } from '../../game/play.ts';
import { outcomeOf } from '../../game/trial.ts';
import { watchOuterVariables } from '../../host/user-code/outer-variables.ts';
import type { Point } from '../run/execute/point.ts';
import {
  addMass,
  amountOf,
  type BrokenPaths,
  curveStepIn,
  emptyLedger,
  enter,
  type Ledger,
  type Mass,
  MOST_VALUES,
  noMass,
  outcomeIn,
  weigh,
} from './ledger.ts';
import { drawText, faultOf, type Stop } from './play-paths.ts';
import { Spread } from './spread.ts';

/** A loop is left once the plays still in it are this share of the rarest ending, and so cannot change a digit. */
const NEGLIGIBLE = 1e-17;
const LEAST_MASS = 1e-300;
/** A million times what a graph takes, since the estimate is rough. */
const HOPELESS_WAYS = 1e12;
/** In states visited, which comes to some minutes. A step costs as much as a hundred. */
const WORK = { most: 5e9, ofStep: 100 };

/** With a `gap`, the states cannot be merged, and only the paths are left. */
export type Merged = { ledger: Ledger } | { gap: string };

interface Tally {
  mass: Mass;
  paths: number;
}

/** What is kept of each state. */
interface Chain {
  graph: StateGraph;
  /** States that end alike share one. */
  endings: Map<string, Tally & { outcome: FlatOutcome }>;
  endingAt: (Tally | undefined)[];
  curves: string[];
  /** A state's observed values run from `firstSeen[state]`, each after the number of its curve. */
  firstSeen: Int32Array;
  seen: Float64Array;
  broken: Map<string, { first: BrokenAt; states: number[] }>;
}

export function mergeStates({ model, params, setup }: Point): Merged | Stop {
  const game = model.game as Game;
  const names = seatedBots(game, params, playersOf(game, params));
  const builtIn = names.filter((name) => !Object.hasOwn(game.bots, name));
  if (builtIn.some((name) => name.toLowerCase() !== 'best')) return { gap: 'a bot that searches makes too many draws' };
  const draws: string[] = [];
  try {
    const solution = builtIn.length > 0 ? solutionOf(game, params, setup) : undefined;
    const deciders = names.map((name): Decider => (builtIn.includes(name) ? solution!.choose : deciderOf(game, name)));
    const bot: Decider = (play, random) => deciders[play.seat()]!(play, random);
    const plan = { game, params, setup, bot, countsSteps: solution?.countsSteps };
    if (!game.close && waysToStart(plan) > HOPELESS_WAYS)
      return { gap: 'start() has too many possible results. Draw each card when it is needed' };
    const chain = chainOf(plan);
    const { gap, thrown, routeTo } = chain.graph;
    if (thrown) playAlong(plan, thrown.route, draws);
    if (gap) return { gap };
    const ledger = carry(plan, chain);
    for (const [name, { states }] of chain.broken) {
      const { broken } = playAlong(plan, routeTo(states[0]!), ledger.violations.get(name)!.draws);
      if (!broken?.has(name)) return { gap: `only copies of a state break the invariant ${quote(name)}` };
    }
    return { ledger };
  } catch (error) {
    return error instanceof Gap ? { gap: error.message } : faultOf(error, draws);
  }
}

/** Knuth's estimate, from one random path. It spares a game that shuffles a deck a million starts before its refusal. */
function waysToStart(plan: GraphPlan): number {
  const [stepper, random] = [new Stepper(plan), createRandom('ways')];
  stepper.choose = (width) => random.int(0, width - 1);
  try {
    stepper.start();
  } catch {
    // The graph meets the same, and says what it is.
  }
  return stepper.walk.path.widths.reduce((product, width) => product * width, 1);
}

function chainOf(plan: GraphPlan): Chain {
  const [endings, broken]: [Chain['endings'], Chain['broken']] = [new Map(), new Map()];
  const [endingAt, curves]: [Chain['endingAt'], string[]] = [[], []];
  const [firstSeen, seen] = [new Column(Int32Array), new Column(Float64Array)];
  let observed: number[] = [];
  const timeline = new Curves((name) => {
    const curve = curves.push(name) - 1;
    return { name, add: (_: number, value: number) => void observed.push(curve, value) };
  }, false);
  const graph = buildGraph({
    ...plan,
    watchOutside: watchOuterVariables,
    read(play): [number[], FlatOutcome | undefined] {
      observed = [];
      timeline.record(0, play.observe(), !play.end);
      timeline.endTrial();
      return [observed, play.end && endingOf(play)];
    },
    visit(state, [values, outcome], play) {
      firstSeen.push(seen.length);
      for (const value of values) seen.push(value);
      // JSON would take a NaN, which must be refused, for a null.
      const key =
        outcome && JSON.stringify(outcome, (_, value) => (typeof value === 'number' ? [[String(value)]] : value));
      if (key && !endings.has(key)) endings.set(key, { outcome, mass: noMass(), paths: 0 });
      endingAt.push(key ? endings.get(key) : undefined);
      for (const [name, first] of play.broken ?? []) {
        // As in a sampled run, a jam is an ending.
        if (name === NEVER_JAMS) continue;
        if (!broken.has(name)) broken.set(name, { first, states: [] });
        broken.get(name)!.states.push(state);
      }
    },
  });
  firstSeen.push(seen.length);
  return { graph, endings, endingAt, curves, broken, firstSeen: firstSeen.used, seen: seen.used };
}

/** One state may be reached at many steps, so those are counted apart. */
function endingOf(play: Play): FlatOutcome {
  const entries = Object.entries(flatOutcome(outcomeOf(play)));
  return { ...Object.fromEntries(entries.map(([name, it]) => [name, Array.isArray(it) ? [...it] : it])), steps: null };
}

function carry(plan: GraphPlan, chain: Chain): Ledger {
  const { graph, endings, endingAt } = chain;
  const { maxSteps } = plan.game;
  const ledger: Ledger = { ...emptyLedger(), states: graph.states };
  const all = new Spread(graph).start();
  // A play goes on after it breaks an invariant, so those that have are followed apart.
  const breaches = [...chain.broken].map(([name, { first, states }]) => {
    const breach: BrokenPaths = { ...first, count: 0, mass: noMass(), firstPath: 0, draws: [] };
    const isBroken = new Uint8Array(graph.states);
    for (const state of states) isBroken[state] = 1;
    ledger.violations.set(name, breach);
    return { breach, isBroken, spread: new Spread(graph) };
  });
  const rarest = () =>
    [...endings.values(), ...ledger.violations.values()].reduce((least, { mass }) => Math.min(least, mass.sum), 1);
  const deepest = hasLoop(graph) ? graph.depths.at(-1)! : Infinity;
  const lengths = new Map<number, Mass>();
  for (let step = 0, slot = 0, work = 0; all.low < all.high; step++) {
    for (const { spread, isBroken } of breaches) spread.adopt(all, isBroken);
    if (step === SAMPLED_STEPS[slot]) observe(ledger, chain, all, slot++);
    let playing = 0;
    for (let state = all.low; state < all.high; state++) {
      if (all.pathsAt(state) === 0) continue;
      const [ending, mass] = [endingAt[state], all.massAt(state)];
      if (!ending && step < maxSteps) {
        playing += mass;
        continue;
      }
      if (ending) Object.assign(ending, { mass: addMass(ending.mass, mass), paths: ending.paths + all.pathsAt(state) });
      lengths.set(step, addMass(lengths.get(step) ?? noMass(), mass));
      for (const { breach, spread } of breaches) {
        breach.count += spread.pathsAt(state);
        addMass(breach.mass, spread.massAt(state));
      }
    }
    if (step === maxSteps) enterCutOff(ledger, plan, chain, all);
    else if (step > deepest && playing < NEGLIGIBLE) ledger.isEndless = playing < NEGLIGIBLE * rarest() + LEAST_MASS;
    if (step === maxSteps || ledger.isEndless) break;
    work += all.high - all.low + WORK.ofStep;
    if (work > WORK.most || lengths.size > MOST_VALUES)
      throw new Gap('its plays last too long to follow. Lower maxSteps');
    for (const spread of [all, ...breaches.map(({ spread }) => spread)]) spread.advance();
  }
  for (const { outcome, mass, paths } of endings.values()) enter(ledger, outcome, amountOf(mass), paths);
  const steps = Object.assign(outcomeIn(ledger, 'steps', 'number'), { paths: ledger.paths });
  for (const [length, mass] of lengths) weigh(steps, length, amountOf(mass));
  return ledger;
}

function observe(ledger: Ledger, { curves, firstSeen, seen }: Chain, all: Spread, slot: number): void {
  const sums = curves.map((name) => curveStepIn(ledger, name, slot));
  for (let state = all.low; state < all.high; state++) {
    const mass = all.massAt(state);
    for (let at = firstSeen[state]!; mass > 0 && at < firstSeen[state + 1]!; at += 2) {
      const sum = sums[seen[at]!]!;
      checkObserved(curves[seen[at]!]!, slot, seen[at + 1]!);
      sum.paths += all.pathsAt(state);
      addMass(sum.mass, mass);
      addMass(sum.total, mass * seen[at + 1]!);
    }
  }
}

/** Most states are never cut off, and `outcome` need not make sense of them. So it is read only now, in a second pass. */
function enterCutOff(ledger: Ledger, plan: GraphPlan, { graph, endingAt }: Chain, all: Spread): void {
  const isCutOff = (state: number) => !endingAt[state] && all.pathsAt(state) > 0;
  if (!graph.ends.some((_, state) => isCutOff(state))) return;
  function ifCutOff(play: Play): FlatOutcome | undefined {
    if (play.end) return undefined;
    play.end = 'cutOff';
    try {
      return endingOf(play);
    } catch (error) {
      if (!(error instanceof GameThrew)) throw error;
    } finally {
      play.end = undefined;
    }
  }
  const { gap, states } = buildGraph({
    ...plan,
    read: ifCutOff,
    visit(state, outcome, play) {
      if (state < graph.states && isCutOff(state))
        enter(ledger, outcome ?? endingOf(play), all.massAt(state), all.pathsAt(state));
    },
  });
  if (gap || states !== graph.states) throw new Gap(gap ?? 'its states were not the same a second time');
}

/** Plays from the start, with no copy, and notes the draws. */
function playAlong(plan: GraphPlan, route: Stride[], draws: string[]): Play {
  const stepper = new Stepper({ ...plan, read: (play) => [void play.observe(), play.end && endingOf(play)] });
  // The choice among one move is no draw.
  stepper.walk.tell = (draw, value) => draw === 'int(0, 0)' || draws.push(drawText(draw, value));
  try {
    for (const [step, { choices }] of route.entries()) {
      stepper.choose = (width) => (choices.shift() ?? 0) % width;
      stepper.walk.forget();
      stepper.begin();
      if (step === 0) stepper.start();
      else stepper.make(undefined);
      stepper.look();
    }
    return stepper.play;
  } finally {
    stepper.close();
  }
}
