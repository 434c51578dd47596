import * as fc from 'fast-check';
import { defineGame } from '../../sim/game/define-game.ts';
import type { Stride } from '../../sim/game/graph/check.ts';
import { buildGraph } from '../../sim/game/graph/graph.ts';
import { findTrap } from '../../sim/game/graph/traps.ts';
import { defineProps } from '../define-props.ts';
import { ensure, ensureEqual } from './ensure.ts';
import { distances, type Room, stepsToTrap } from './references/state-graph.ts';

const anyTable = fc.integer({ min: 1, max: 9 }).chain((count) => {
  const places = fc.array(fc.nat(count - 1), { minLength: 1, maxLength: 3 });
  const seldom = fc.nat(4).map((draw) => draw === 4);
  const room = fc.record({ moves: fc.array(places, { maxLength: 3 }), isOver: seldom, isGoal: seldom });
  return fc.record({ first: places, rooms: fc.array(room, { minLength: count, maxLength: count }) });
});

/** Its graph, and the room of each state. */
function graphOf({ first, rooms }: { first: number[]; rooms: Room[] }) {
  const { game } = defineGame({
    name: 'table',
    maxSteps: 20,
    start: (_, random) => ({ at: new Map([['room', [random.pick(first)]]]) }),
    moves: ({ at }) => rooms[at.get('room')![0]!]!.moves.map((_, move) => move),
    step({ at }, move, random) {
      const place = at.get('room')!;
      place[0] = random.pick(rooms[place[0]!]!.moves[move]!);
    },
    isOver: ({ at }) => rooms[at.get('room')![0]!]!.isOver,
  });
  const places: number[] = [];
  const visit = (_: number, place: number) => places.push(place);
  const graph = buildGraph({ game, params: {}, setup: undefined, read: ({ state }) => state.at.get('room')[0], visit });
  ensureEqual('gap', graph.gap, undefined);
  /** The rooms that a route passes, by the table itself. */
  const follow = ([start, ...strides]: Stride[]): number[] => {
    const passed = [first[start!.choices[0] ?? 0]!];
    for (const { pick, choices } of strides) passed.push(rooms[passed.at(-1)!]!.moves[pick]![choices[0] ?? 0]!);
    return passed;
  };
  return { graph, places, follow };
}

export const gameProperties = defineProps({
  'games: the graph has the reachable states, their odds and their shortest routes': fc.property(anyTable, (table) => {
    const { graph, places, follow } = graphOf(table);
    const steps = distances(table.rooms, table.first);
    ensureEqual('rooms', places.toSorted(), [...steps.keys()].sort());
    for (const [state, place] of places.entries()) {
      const passed = follow(graph.routeTo(state));
      ensureEqual('route', [passed.length - 1, passed.at(-1)], [steps.get(place), place]);
      const { moves, isOver } = table.rooms[place]!;
      ensureEqual('moves', graph.firstMove[state + 1]! - graph.firstMove[state]!, isOver ? 0 : moves.length);
      for (const [pick, outcomes] of (isOver ? [] : moves).entries()) {
        const [from, to] = graph.firstEdge.subarray(graph.firstMove[state]! + pick);
        const drawn = [...graph.targets.subarray(from, to)].flatMap((target, edge) =>
          new Array(Math.round(graph.probabilities[from! + edge]! * outcomes.length)).fill(places[target]),
        );
        ensureEqual('outcomes', drawn.sort(), outcomes.toSorted());
      }
    }
  }),

  'games: a soft-lock is found where there is one, by a shortest way': fc.property(anyTable, (table) => {
    const { graph, places, follow } = graphOf(table);
    const route = findTrap(graph, (state) => table.rooms[places[state]!]!.isGoal, true);
    ensureEqual('steps', route ? route.length - 1 : Infinity, stepsToTrap(table.rooms, table.first));
    const passed = route ? follow(route) : [];
    ensure(!passed.some((place) => table.rooms[place]!.isGoal), () => `the way ${passed} passes the goal`);
    if (route) ensureEqual('steps from its end', stepsToTrap(table.rooms, passed.slice(-1)), 0);
  }),
});
