import { defineGame } from '../../../../sim/game/define-game.ts';

// P is the start, K the key and D the door. A pit, o, ends the game. The bug is on the treasure, T.
const ROWS = [
  '#################',
  '#P....#...o....K#',
  '#.##o.#.#...##o.#',
  '#..#....#o#.....#',
  '#o.####.#...#o#.#',
  '#.....o...#.....#',
  '###D#############',
  '#o...#.....o....#',
  '#.##.#.#o#...##.#',
  '#......#...#o...#',
  '#.o#...#o#....oT#',
  '#################',
];

const STEPS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] } as const;
const MOVES = Object.keys(STEPS) as (keyof typeof STEPS)[];

/** The torch burns down at every step, so no two steps of a play are observed alike. */
export default defineGame({
  name: 'maze',
  maxSteps: 300,
  start: () => ({ x: 1, y: 1, hasKey: false, torch: 300, gold: 0 }),
  moves: () => MOVES,
  step(state, move) {
    const [x, y] = [state.x + STEPS[move][0], state.y + STEPS[move][1]];
    const tile = ROWS[y]![x];
    state.torch--;
    if (tile === '#' || (tile === 'D' && !state.hasKey)) return;
    [state.x, state.y] = [x, y];
    if (tile === 'K') state.hasKey = true;
    if (tile === 'T') state.gold -= 100;
  },
  isOver: ({ x, y }) => ROWS[y]![x] === 'o',
  invariants: { 'gold is never below zero': ({ gold }) => gold >= 0 },
  observe: ({ x, y, hasKey, torch }) => ({ x, y, hasKey, torch }),
});
