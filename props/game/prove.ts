// The graph of a game's states, read for its properties. Whatever it shows is then played from the start.
import { quote } from '../../sim/core/input/errors.ts';
import { formatCount, formatFixed } from '../../sim/core/text/numbers.ts';
import { seedWithChances } from '../../sim/game/chosen-luck.ts';
import { DEFAULT_STEPS } from '../../sim/game/game.ts';
import { adviceFor, type Stride } from '../../sim/game/graph/check.ts';
import { CUT_OFF, graphing, type StateGraph } from '../../sim/game/graph/graph.ts';
import type { Work as Effort, GraphPlan } from '../../sim/game/graph/stepper.ts';
import { findTrap } from '../../sim/game/graph/traps.ts';
import { watchOuterVariables } from '../../sim/host/user-code/outer-variables.ts';
import { DoesNotReplay, Driver } from './play/driver.ts';
import { playMoves } from './play/finds.ts';
import { MOST_SEARCHED_STEPS } from './play/tracks.ts';
import { STRETCH_SECONDS, thrownIn, type Work } from './play/work.ts';
import { type GameTask, type Lead, NEVER_THROWS, type Proof, staysReachable } from './tasks.ts';

type Orders = GameTask & { type: 'prove' };

/** So many bytes of a key cost about as much, to copy and to write, as the rest of a step. */
const STEP_BYTES = 50;
const LEAST_FOR_FORESIGHT = 100;
/** How hard to look for a trial that has a story's luck, before that is written into the seed. */
const ORDINARY_LUCK = { trials: 2000, steps: 50_000, ms: 1000 };

export function* prove(driver: Driver, orders: Orders): Work<Proof> {
  const { game, params, setup, tracks, cursor } = driver.table;
  const goals = game.goals.map((goal) => ({ ...goal, culprit: `the goal ${quote(goal.name)}`, at: new Set<number>() }));
  /** The first state at which each invariant broke, or each goal was reached. */
  const firsts = new Map<string, number>();
  let [cost, isChecking, isLate] = [0, false, false];
  const foresee = forecaster();
  const plan: GraphPlan<boolean[]> = {
    game: { ...game, maxSteps: Math.min(game.maxSteps, MOST_SEARCHED_STEPS) },
    params,
    setup,
    pauses: true,
    watchOutside: watchOuterVariables,
    read(play) {
      // Asked only so that a throw in them is seen.
      play.observe();
      if (game.progress) play.call('progress()', game.progress, play.state, params);
      if (play.end || play.step >= game.maxSteps) play.outcome();
      return goals.map(({ culprit, isReached }) => Boolean(play.call(culprit, isReached, play.state, params)));
    },
    visit(state, reached, { broken }) {
      for (const name of broken?.keys() ?? []) if (!firsts.has(name)) firsts.set(name, state);
      for (const { name, at } of goals.filter((_, index) => reached[index])) {
        if (!firsts.has(name)) firsts.set(name, state);
        if (game.alwaysReachable.includes(name)) at.add(state);
      }
    },
    watch(effort) {
      cursor.beat();
      tracks.plays = effort.steps;
      isChecking = effort.isChecking;
      if (!isChecking) cost = Math.max(cost, foresee(effort));
      return orders.loss?.step === effort.steps ? orders.loss.why : overBudget(orders, effort, cost, isLate);
    },
  };
  const [building, startMs, startCpu] = [graphing(plan), performance.now(), process.cpuUsage()];
  let step = building.next();
  for (let pauseMs = 0; !step.done; step = building.next()) {
    if (performance.now() < pauseMs) continue;
    pauseMs = performance.now() + 1000 * STRETCH_SECONDS;
    // Time on the processor, so that a busy machine does not cost the proof. The check may take as long again.
    const [seconds, share] = [(performance.now() - startMs) / 1000, isChecking ? 2 : 1];
    const busySeconds = Math.min(seconds, process.cpuUsage(startCpu).user / 1e6);
    isLate = busySeconds > share * orders.budget.busySeconds || seconds > share * orders.budget.seconds;
    yield STRETCH_SECONDS;
  }
  const graph = step.value;
  const routes = new Map([...firsts].map(([name, state]) => [name, graph.routeTo(state)]));
  if (graph.thrown) routes.set(NEVER_THROWS, graph.thrown.route);
  const proof: Proof = {
    ...verdictOn(graph, game.maxSteps),
    visited: graph.states,
    cost,
    leads: [],
    seen: [...routes.keys()],
  };
  for (const [name, route] of [...routes].filter(([name]) => orders.wanted.includes(name))) {
    const lead = yield* confirm(driver, name, route);
    if (lead) proof.leads.push(lead);
    else {
      const failed = name === NEVER_THROWS ? 'a throw' : quote(name);
      proof.noProof = `copies of the state led to ${failed}, and the same moves from the start did not. ${adviceFor(plan)}`;
    }
  }
  if (orders.loss && graph.stoppedAt) {
    // The draws that the step had yet to make took their first options.
    graph.stoppedAt.at(-1)!.choices.push(...new Array(8).fill(0));
    proof.lost = yield* playOf(driver, graph.stoppedAt);
  }
  for (const { name, at } of goals.filter(({ name }) => orders.wanted.includes(staysReachable(name)))) {
    if (proof.noProof) break;
    yield graph.targets.length / 1e6;
    const route = findTrap(graph, (state) => at.has(state), game.isOver !== undefined);
    const play = route && (yield* playOf(driver, route));
    const message = `A soft-lock: from here ${quote(name)} is out of reach, whatever the moves and the random draws, yet play can jam or go on for ever`;
    if (play) proof.leads.push({ name: staysReachable(name), message, frames: [], ...play });
    else if (route) proof.noProof = `the way into a soft-lock could not be played from the start. ${adviceFor(plan)}`;
  }
  return proof;
}

/** The least that the graph will cost, so that a hopeless game is given up early. */
function forecaster(): (effort: Effort) => number {
  let ofStart = 0;
  return ({ steps, keyBytes, expanded, waiting }) => {
    const spent = steps + keyBytes / STEP_BYTES;
    if (expanded === 0) ofStart = spent;
    // A state that waits is taken to cost half of what the others did.
    return expanded < LEAST_FOR_FORESIGHT ? spent : spent + (waiting * (spent - ofStart)) / expanded / 2;
  };
}

function overBudget({ budget }: Orders, { states }: Effort, cost: number, isLate: boolean): string | undefined {
  if (states > budget.states) return `the game has over ${formatCount(budget.states, 'state')}, which --states allows`;
  if (!isLate && cost <= budget.steps) return undefined;
  return `the game is too large for the budget, with over ${formatCount(states, 'state')}. --states 5M allows the most`;
}

function verdictOn({ gap, ends }: StateGraph, maxSteps: number): Pick<Proof, 'noProof' | 'within'> {
  if (gap || !ends.includes(CUT_OFF)) return { noProof: gap };
  // A limit that the game chose is one of its rules. The default only keeps plays from going on for ever.
  if (maxSteps !== DEFAULT_STEPS && maxSteps <= MOST_SEARCHED_STEPS) return { within: maxSteps };
  const steps = formatFixed(Math.min(maxSteps, MOST_SEARCHED_STEPS));
  return { noProof: `new states still come after ${steps} steps. Another maxSteps, of up to 100,000, bounds a proof` };
}

/** A route as moves, with its chances in the seed. Its last move is not made. */
function* playOf(driver: Driver, route: Stride[]): Work<Pick<Lead, 'seed' | 'trial' | 'moves'> | undefined> {
  const choices = route.flatMap((stride) => stride.choices);
  const { table } = driver;
  const seed = choices.length > 0 ? seedWithChances(table.seed, choices) : table.seed;
  const chosen = new Driver({ ...table, seed });
  let moves: unknown[] | undefined;
  function* follow(): Work {
    moves = yield* chosen.movesOf({ trial: 0, picks: Int32Array.from(route.slice(1), ({ pick }) => pick) });
  }
  try {
    yield* thrownIn(follow());
  } catch (error) {
    if (!(error instanceof DoesNotReplay)) throw error;
  }
  yield* chosen.close();
  return moves && { seed, trial: 0, moves };
}

/** The route as a play from the start that fails the property, or reaches the goal, at its last step. */
function* confirm(driver: Driver, name: string, route: Stride[]): Work<Lead | undefined> {
  const play = yield* playOf(driver, route);
  if (!play) return undefined;
  const { moves } = play;
  function* attempt(by: Driver, trial: number): Work<Lead | undefined> {
    const { finds } = yield* playMoves(by, { trial, moves });
    yield* by.close();
    const find = finds.find((it) => it.name === name && it.route.picks.length === moves.length);
    return find && { name, message: find.message, frames: find.frames, seed: by.table.seed, trial, moves };
  }
  const lead = yield* attempt(new Driver({ ...driver.table, seed: play.seed }), 0);
  if (!lead || play.seed === driver.table.seed) return lead;
  const [trials, stopMs] = [ORDINARY_LUCK.steps / moves.length, performance.now() + ORDINARY_LUCK.ms];
  for (let trial = 0; trial < Math.min(trials, ORDINARY_LUCK.trials) && performance.now() < stopMs; trial++) {
    const ordinary = yield* attempt(driver, trial);
    if (ordinary) return ordinary;
  }
  return lead;
}
