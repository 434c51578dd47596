import { defineGame } from '../../../../sim/game/define-game.ts';

const IDLE = ['look', 'wait', 'hum', 'pace', 'read', 'nap', 'count', 'sing'] as const;
const MOVES = [...IDLE, 'poison', 'cure', 'bless', 'heal', 'fall', 'revive'] as const;

/** A shallow bug among many moves: reviving while poisoned takes off the health that a blessing had added. */
export default defineGame({
  name: 'poison',
  maxSteps: 30,
  start: () => ({ health: 100, extra: 0, isPoisoned: false, isBlessed: false }),
  moves: () => MOVES,
  step(state, move) {
    if (state.health === 0) {
      if (move === 'revive') [state.health, state.extra] = [state.isPoisoned ? 50 - state.extra : 50, 0];
    } else if (move === 'poison' || move === 'cure') state.isPoisoned = move === 'poison';
    else if (move === 'bless') state.isBlessed = true;
    else if (move === 'heal' && state.isBlessed) state.extra = Math.min(state.extra + 30, 60);
    else if (move === 'fall') state.health = 0;
  },
  invariants: { 'health is never below zero': ({ health }) => health >= 0 },
  observe: ({ health, isPoisoned }) => ({ health, isPoisoned }),
});
