import { defineGame } from '../../../../sim/game/define-game.ts';

const ITEMS = ['rope', 'lamp', 'axe'] as const;
const TYPES = ['buy', 'sell', 'drop'] as const;
const MOVES = [...TYPES.flatMap((type) => ITEMS.map((item) => ({ type, item }))), { type: 'rob' as const, item: null }];
const STACK = 9;

/** It has no `observe`. With full stacks of rope and lamps, a sold axe stays in the bag. */
export default defineGame({
  name: 'shop',
  maxSteps: 60,
  start: () => ({ gold: 50, lost: 0, bag: { rope: 0, lamp: 0, axe: 0 } }),
  moves: () => MOVES,
  step(state, { type, item }) {
    const { bag } = state;
    if (item === null) {
      state.lost += bag.rope + bag.lamp + bag.axe;
      state.bag = { rope: 0, lamp: 0, axe: 0 };
    } else if (type === 'buy' && bag[item] < STACK && state.gold > 0) {
      [state.gold, bag[item]] = [state.gold - 1, bag[item] + 1];
    } else if (type === 'drop') {
      [state.lost, bag[item]] = [state.lost + bag[item], 0];
    } else if (type === 'sell' && bag[item] > 0) {
      state.gold++;
      if (item !== 'axe' || bag.rope + bag.lamp < 2 * STACK) bag[item]--;
    }
  },
  invariants: {
    'nothing comes from nothing': ({ gold, lost, bag }) => gold + lost + bag.rope + bag.lamp + bag.axe === 50,
  },
});
