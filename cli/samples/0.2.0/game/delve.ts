import { defineGame, z } from 'shufflekit';

export default defineGame({
  name: 'delve',
  params: z.object({ trap: z.int().default(30), danger: z.number().default(0.3) }),
  maxSteps: 12,
  start: (_, random) => ({ health: 100, gold: random.int(0, 2), left: false }),
  moves: () => ['dig', 'rest', 'leave'],
  step(state, move, random, { trap, danger }) {
    if (move === 'dig' && random.chance(danger)) state.health -= trap;
    else if (move === 'dig') state.gold += Math.random() < 0.1 ? 5 : 1;
    state.left = move === 'leave';
  },
  isOver: ({ health, left }) => left || health <= 0,
  invariants: { 'health is never below zero': ({ health }) => health >= 0 },
  observe: ({ health, gold }) => ({ health, gold }),
  outcome: ({ gold, left }) => ({ gold: left ? gold : 0, left }),
  bots: { careful: ({ health, gold }) => (health > 40 && gold < 6 ? 'dig' : 'leave') },
});
