import { defineGame } from 'shufflekit';

const MOVES = ['dig', 'rest', 'wait'] as const;

/** As light as a game gets, so that what is measured is the runner. */
export const rules = {
  maxSteps: 200,
  start: () => ({ health: 100, gold: 0 }),
  moves: () => MOVES,
  step(state: { health: number; gold: number }, move: string, random: { chance(probability: number): boolean }): void {
    if (move === 'rest') state.health = Math.min(state.health + 5, 100);
    if (move !== 'dig') return;
    if (random.chance(0.1)) state.health = Math.max(state.health - 30, 0);
    else state.gold++;
  },
};

export default defineGame({
  name: 'light',
  ...rules,
  isOver: ({ health }) => health === 0,
  invariants: {
    'health is from 0 to 100': ({ health }) => health >= 0 && health <= 100,
    'no debt': ({ gold }) => gold >= 0,
  },
  observe: ({ health, gold }) => ({ health, gold }),
  outcome: ({ gold }) => ({ gold }),
});
