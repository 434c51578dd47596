// Soft-locks: states from which a goal is out of reach, while play can go on for ever or jam.
import type { Stride } from './check.ts';
import { CUT_OFF, NO_MOVES, OVER, START, type StateGraph } from './graph.ts';

/**
 * A shortest way into a soft-lock that does not pass the goal. What lies past `maxSteps` is unknown, and is taken to
 * lead to the goal. Without `canJam`, a lack of moves is the game's way of ending.
 */
export function findTrap(graph: StateGraph, isGoal: (state: number) => boolean, canJam: boolean): Stride[] | undefined {
  const { ends } = graph;
  const leadingTo = backwards(graph);
  const hopeful = leadingTo('some move', (state) => isGoal(state) || ends[state] === CUT_OFF);
  // A player who can only put the end off by luck is sure to meet it: that is defeat, and no soft-lock.
  const mayEnd = leadingTo('every move', (state) => ends[state] === OVER || (ends[state] === NO_MOVES && !canJam));
  const endless = leadingTo('some move', (state) => !mayEnd[state]);
  return shortestRoute(graph, (state) => !hopeful[state] && endless[state] === 1, isGoal);
}

/** Marks the states that are sought, and those from which some move, or every move, may lead to a marked one. */
function backwards({ states, firstMove, firstEdge, targets }: StateGraph) {
  const owners = new Int32Array(firstEdge.length);
  // The edges into a state are a linked list: `latestInto[state]`, then `earlier[edge]`.
  const latestInto = new Int32Array(states).fill(-1);
  const [earlier, moveOf] = [new Int32Array(targets.length), new Int32Array(targets.length)];
  for (let state = 0; state < states; state++) {
    for (let move = firstMove[state]!; move < firstMove[state + 1]!; move++) {
      owners[move] = state;
      for (let edge = firstEdge[move]!; edge < firstEdge[move + 1]!; edge++) {
        moveOf[edge] = move;
        earlier[edge] = latestInto[targets[edge]!]!;
        latestInto[targets[edge]!] = edge;
      }
    }
  }
  return (needs: 'some move' | 'every move', isSought: (state: number) => boolean): Uint8Array => {
    const marked = new Uint8Array(states).map((_, state) => Number(isSought(state)));
    const lacking = firstMove.map((first, state) => (needs === 'some move' ? 1 : firstMove[state + 1]! - first));
    const counted = new Uint8Array(owners.length);
    const queue = [...marked.keys()].filter((state) => marked[state]);
    for (const state of queue) {
      for (let edge = latestInto[state]!; edge >= 0; edge = earlier[edge]!) {
        const move = moveOf[edge]!;
        const owner = owners[move]!;
        if (counted[move] || marked[owner]) continue;
        counted[move] = 1;
        if (--lacking[owner]! > 0) continue;
        marked[owner] = 1;
        queue.push(owner);
      }
    }
    return marked;
  };
}

function shortestRoute(
  graph: StateGraph,
  isSought: (state: number) => boolean,
  isBarred: (state: number) => boolean,
): Stride[] | undefined {
  const { states, firstMove, firstEdge, targets } = graph;
  const [parents, picks] = [new Int32Array(states), new Int32Array(states)];
  const edges = new Int32Array(states).fill(-1);
  const queue: number[] = [];
  function follow(from: number, move: number, pick: number): void {
    for (let edge = firstEdge[move]!; edge < firstEdge[move + 1]!; edge++) {
      const target = targets[edge]!;
      if (edges[target]! >= 0 || isBarred(target)) continue;
      [parents[target], picks[target], edges[target]] = [from, pick, edge];
      queue.push(target);
    }
  }
  follow(-1, START, 0);
  for (const state of queue) {
    if (isSought(state)) {
      const route: Stride[] = [];
      for (let at = state; at >= 0; at = parents[at]!)
        route.push({ pick: picks[at]!, choices: graph.choicesOf(edges[at]!) });
      return route.reverse();
    }
    for (let move = firstMove[state]!; move < firstMove[state + 1]!; move++)
      follow(state, move, move - firstMove[state]!);
  }
  return undefined;
}
