import { defineGame } from '../../../../sim/game/define-game.ts';

const CODE = [3, 0, 5, 5, 1, 4, 2, 0, 3, 1, 5, 2, 4, 4, 0, 1, 3, 2, 5, 0];
const BUTTONS = [0, 1, 2, 3, 4, 5];

/** A safe that opens to twenty right buttons in a row. */
export default defineGame({
  name: 'combination',
  maxSteps: 100,
  start: () => ({ right: 0, mistakes: 0 }),
  moves: () => BUTTONS,
  step: ({ right, mistakes }, button) =>
    button === CODE[right] ? { right: right + 1, mistakes } : { right: 0, mistakes: mistakes + 1 },
  invariants: { 'the safe stays shut': ({ right }) => right < CODE.length },
  observe: (state) => state,
});
