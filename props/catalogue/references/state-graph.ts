// A game that is a table, and the plainest way to ask of it what the graph of states answers.

/** A room has moves, and a move has outcomes that are equally likely: rooms, by their place. */
export interface Room {
  moves: number[][];
  isOver: boolean;
  isGoal: boolean;
}

const nextOf = (room: Room): number[] => (room.isOver ? [] : room.moves.flat());

/** The fewest steps to each room that can be reached from `first`, without going on from one that `stops`. */
export function distances(rooms: Room[], first: number[], stops = (_: Room) => false): Map<number, number> {
  const steps = new Map(first.map((place) => [place, 0]));
  for (const [place, count] of steps) {
    if (stops(rooms[place]!)) continue;
    for (const next of nextOf(rooms[place]!)) if (!steps.has(next)) steps.set(next, count + 1);
  }
  return steps;
}

/** The fewest steps into a soft-lock, or Infinity. */
export function stepsToTrap(rooms: Room[], first: number[]): number {
  // Those in which the player can stay for ever, whatever the luck, or is stuck.
  let lasting = [...rooms.keys()].filter((place) => !rooms[place]!.isOver);
  for (const _ of rooms) {
    const canStay = ({ moves }: Room) =>
      moves.length === 0 || moves.some((move) => move.every((to) => lasting.includes(to)));
    lasting = lasting.filter((place) => canStay(rooms[place]!));
  }
  const isTrap = (place: number) => {
    const ahead = [...distances(rooms, [place]).keys()];
    return !ahead.some((to) => rooms[to]!.isGoal) && ahead.some((to) => lasting.includes(to));
  };
  const before = [...distances(rooms, first, (room) => room.isGoal)];
  return Math.min(...before.filter(([place]) => isTrap(place)).map(([, steps]) => steps));
}
