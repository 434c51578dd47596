import { defineGame } from '../../../../sim/game/define-game.ts';

const MOVES = ['build', 'paint', 'undo', 'save', 'load', 'look'] as const;
const ROOM = 32;

/** An editor whose list of steps to undo has no check for being full. */
class History {
  #depth = 0;

  apply(move: (typeof MOVES)[number]): void {
    if (move === 'build' || move === 'paint') this.#depth++;
    if (move === 'undo') this.#depth = Math.max(0, this.#depth - 1);
    if (move === 'save' || move === 'load') this.#depth = 0;
  }

  toString(): string {
    return String(this.#depth);
  }
}

/** It has no `observe` and a private state, so the search sees nothing at all. */
export default defineGame({
  name: 'undo',
  maxSteps: 100,
  start: () => new History(),
  moves: () => MOVES,
  step: (history, move) => history.apply(move),
  invariants: { 'the history fits': (history) => Number(String(history)) <= ROOM },
});
