// Perfect play on a graph of states. Seat 0 makes the value high and seat 1 makes it low, and endless play is worth 0.
//
// States are solved from the end of the game backwards, one loop (a strongly connected component) at a time. In a loop,
// values rise from below until they settle. That leaves two things open, and one more quantity settles both: a state's
// haste, which is 1 at an ending and fades with each step before it, over only those moves that keep the value.
//   - Going round may tie with getting on, so among equal moves whoever is not behind takes the hastiest.
//   - A value below 0 with no haste is one that seat 1 can never collect. It is raised, and the loop is solved again.
import type { StateGraph } from './graph.ts';

/** Shares of a value: a smaller rise is rounding, and a smaller gap between two moves is a tie. */
const [SETTLED, TIED] = [1e-15, 1e-13];
/** In transitions followed: some minutes. */
const MOST_WORK = 2e10;

/**
 * The place of the best move in each state, or nothing if the values do not settle. `values` comes with those of the
 * endings, and 0 elsewhere, and is filled in.
 */
export function solve(
  graph: StateGraph,
  seats: Uint8Array,
  values: Float64Array,
  maxSteps: number,
): Uint32Array | undefined {
  const { states, firstMove, firstEdge, targets, probabilities } = graph;
  const floor = values.reduce((least, value) => Math.min(least, value), 0);
  const [haste, picks] = [new Float64Array(states), new Uint32Array(states)];
  const isTied = new Uint8Array(firstMove[states]!);
  const fade = 1 / (maxSteps + 1);
  let work = 0;

  /** What a move adds to a quantity, on average. A move among equals adds exactly 0, however its odds were rounded. */
  function gainOf(quantity: Float64Array, state: number, move: number): number {
    const here = quantity[state]!;
    let sum = 0;
    for (let edge = firstEdge[move]!, end = firstEdge[move + 1]!; edge < end; edge++)
      sum += probabilities[edge]! * (quantity[targets[edge]!]! - here);
    return sum;
  }

  const scaleOf = (state: number): number => Math.abs(values[state]!) - floor;
  const forMover = (state: number, amount: number): number => (seats[state] === 0 ? amount : -amount);

  function bestGain(state: number): number {
    let best = -Infinity;
    for (let move = firstMove[state]!; move < firstMove[state + 1]!; move++)
      best = Math.max(best, forMover(state, gainOf(values, state, move)));
    return best;
  }

  function raiseValue(state: number): boolean {
    const rise = forMover(state, bestGain(state));
    if (rise > 0) values[state]! += rise;
    return rise > SETTLED * scaleOf(state);
  }

  function markTies(state: number): void {
    const least = bestGain(state) - TIED * scaleOf(state);
    for (let move = firstMove[state]!; move < firstMove[state + 1]!; move++)
      isTied[move] = Number(forMover(state, gainOf(values, state, move)) >= least);
    haste[state] = 0;
  }

  function raiseHaste(state: number): boolean {
    const isBehind = forMover(state, values[state]!) < -TIED * scaleOf(state);
    let chosen = isBehind ? Infinity : -Infinity;
    for (let move = firstMove[state]!; move < firstMove[state + 1]!; move++) {
      if (!isTied[move]) continue;
      const next = (1 - fade) * (haste[state]! + gainOf(haste, state, move));
      if (isBehind ? next >= chosen : next <= chosen) continue;
      chosen = next;
      picks[state] = move - firstMove[state]!;
    }
    const rise = chosen - haste[state]!;
    haste[state] = chosen;
    return rise > 0.1 * fade * chosen;
  }

  /** Where seat 0 can stall, it gets endless play, or what seat 1 must give up to leave. */
  function raiseStalled(loop: Int32Array): boolean {
    const stalled = loop.filter((state) => haste[state] === 0);
    let worth = 0;
    for (const state of stalled) {
      for (let move = firstMove[state]!; seats[state] === 1 && move < firstMove[state + 1]!; move++)
        if (!isTied[move]) worth = Math.min(worth, values[state]! + gainOf(values, state, move));
    }
    const low = stalled.filter((state) => values[state]! < worth - SETTLED * scaleOf(state));
    for (const state of low) values[state] = worth;
    return low.length > 0;
  }

  for (const loop of loopsOf(graph)) {
    const edges = loop.reduce(
      (sum, state) => sum + firstEdge[firstMove[state + 1]!]! - firstEdge[firstMove[state]!]!,
      0,
    );
    if (edges === 0) {
      haste[loop[0]!] = 1;
      continue;
    }
    for (const state of loop) values[state] = floor;
    do {
      do work += edges;
      while (sweep(loop, raiseValue) && work < MOST_WORK);
      loop.forEach(markTies);
      do work += edges;
      while (sweep(loop, raiseHaste) && work < MOST_WORK);
      if (work >= MOST_WORK) return undefined;
    } while (floor < 0 && raiseStalled(loop));
  }
  return picks;
}

function sweep(loop: Int32Array, raise: (state: number) => boolean): boolean {
  let hasRisen = false;
  for (let index = loop.length - 1; index >= 0; index--) if (raise(loop[index]!)) hasRisen = true;
  return hasRisen;
}

export function hasLoop(graph: StateGraph): boolean {
  const { firstMove, firstEdge, targets } = graph;
  for (const loop of loopsOf(graph)) {
    const next = targets.subarray(firstEdge[firstMove[loop[0]!]!], firstEdge[firstMove[loop[0]! + 1]!]);
    if (loop.length > 1 || next.includes(loop[0]!)) return true;
  }
  return false;
}

/** The strongly connected components, each after all that it leads to: Tarjan's algorithm, without recursion. */
function* loopsOf({ states, firstMove, firstEdge, targets }: StateGraph): Generator<Int32Array> {
  const [open, path, nextEdge] = [new Int32Array(states), new Int32Array(states), new Int32Array(states)];
  // A state's place in `open`, from 1, and the least that it leads to. A finished state is past every place.
  const [place, least] = [new Int32Array(states), new Int32Array(states)];
  let [opened, depth] = [0, 0];
  function enter(state: number): void {
    open[opened++] = path[depth++] = state;
    place[state] = least[state] = opened;
    nextEdge[state] = firstEdge[firstMove[state]!]!;
  }
  for (let root = 0; root < states; root++) {
    if (place[root] === 0) enter(root);
    while (depth > 0) {
      const state = path[depth - 1]!;
      if (nextEdge[state]! < firstEdge[firstMove[state + 1]!]!) {
        const next = targets[nextEdge[state]!]!;
        if (place[next] === 0) enter(next);
        else {
          least[state] = Math.min(least[state]!, least[next]!);
          nextEdge[state]!++;
        }
        continue;
      }
      depth--;
      if (least[state] !== place[state]) continue;
      const loop = open.subarray(place[state]! - 1, opened);
      opened -= loop.length;
      for (const member of loop) least[member] = states + 1;
      yield loop;
    }
  }
}
