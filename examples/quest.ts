// A quest with keys and doors. Any key opens any door, and is used up.
//   shufflekit props examples/quest.ts
//   shufflekit props examples/quest.ts --set bug=true --out quest.html
import { defineGame, type Shape, z } from 'shufflekit';

// @ the hero, k a key, D a door, $ the treasure, ^ spikes, > the exit. The bug turns ? from a wall into a door.
const LEVEL = `
#############
#@..#..^.#k$#
#.#.D..#.D..#
#k#.#..#k####
#####.###...#
#>..D...?...#
#############`
  .trim()
  .split('\n');
const STEPS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] } as const;
const DIRECTIONS = Object.keys(STEPS) as (keyof typeof STEPS)[];
const COLORS: Record<string, string> = {
  '#': 'gray',
  D: 'saddlebrown',
  k: 'gold',
  $: 'orchid',
  '^': 'crimson',
  '>': 'seagreen',
};

export default defineGame({
  name: 'quest',
  params: z.object({ bug: z.boolean().default(false).describe('Adds a door that leads nowhere') }),

  start({ bug }) {
    const tiles = LEVEL.map((row) => [...row.replace('@', '.').replace('?', bug ? 'D' : '#')]);
    return { tiles, x: 1, y: 1, keys: 0, health: 3, treasure: false };
  },

  moves: ({ tiles, x, y, keys }) =>
    DIRECTIONS.filter((direction) => {
      const tile = tiles[y + STEPS[direction][1]]![x + STEPS[direction][0]];
      return tile !== '#' && (tile !== 'D' || keys > 0);
    }),

  step(state, direction, random) {
    state.x += STEPS[direction][0];
    state.y += STEPS[direction][1];
    const row = state.tiles[state.y]!;
    const tile = row[state.x]!;
    if (tile === 'k') state.keys++;
    if (tile === 'D') state.keys--;
    if (tile === '$') state.treasure = true;
    if (tile === '^' && random.chance(0.5)) state.health--;
    if ('kD$'.includes(tile)) row[state.x] = '.';
  },

  isOver: ({ tiles, x, y, health }) => health === 0 || tiles[y]![x] === '>',

  invariants: { 'keys are never owed': ({ keys }) => keys >= 0 },
  goals: {
    'the exit': ({ tiles, x, y }) => tiles[y]![x] === '>',
    'the exit, with the treasure': ({ tiles, x, y, treasure }) => tiles[y]![x] === '>' && treasure,
  },
  alwaysReachable: ['the exit'],

  observe: ({ x, y, keys, health, treasure }) => ({ x, y, keys, health, treasure }),

  draw: ({ tiles, x, y }) => [
    ...tiles.flatMap((row, y) =>
      row.flatMap((tile, x): Shape[] =>
        tile === '.' ? [] : [{ type: 'rect', x, y, width: 1, height: 1, color: COLORS[tile] }],
      ),
    ),
    { type: 'circle', x: x + 0.5, y: y + 0.5, radius: 0.4, color: 'royalblue' },
  ],
});
