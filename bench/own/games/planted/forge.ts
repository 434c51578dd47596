import { defineGame } from '../../../../sim/game/define-game.ts';

const MOVES = ['heat', 'hammer', 'quench', 'polish', 'sell'] as const;
const PRICES = [1, 2, 4, 8, 16, 32, 64, 128];

/** Hammering a hot blade raises its level, half of the time, and else ruins it. The prices stop one level short. */
export default defineGame({
  name: 'forge',
  maxSteps: 100,
  start: () => ({ level: 0, isHot: false, gold: 0 }),
  moves: () => MOVES,
  step(state, move, random) {
    if (move === 'hammer') state.level = state.isHot && random.chance(0.5) ? Math.min(state.level + 1, 8) : 0;
    if (move === 'sell') [state.gold, state.level] = [state.gold + PRICES[state.level]!, 0];
    state.isHot = move === 'heat';
  },
  invariants: { 'gold is a number': ({ gold }) => !Number.isNaN(gold) },
  observe: ({ level, isHot, gold }) => ({ level, isHot, gold }),
});
