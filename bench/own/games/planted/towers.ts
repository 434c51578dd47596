import { defineGame } from '../../../../sim/game/define-game.ts';

const DISKS = 5;
const PEGS = [0, 1, 2];

/** The Tower of Hanoi. All its state is private, and the last move throws. */
class Towers {
  readonly #pegs = [Array.from({ length: DISKS }, (_, index) => DISKS - index), [], []];

  legalMoves(): [number, number][] {
    const topOf = (peg: number) => this.#pegs[peg]!.at(-1) ?? Infinity;
    return PEGS.flatMap((from) =>
      PEGS.filter((to) => topOf(from) < topOf(to)).map((to): [number, number] => [from, to]),
    );
  }

  move(from: number, to: number): void {
    this.#pegs[to]!.push(this.#pegs[from]!.pop()!);
    if (this.#pegs[2]!.length === DISKS) throw new RangeError('there is no victory screen');
  }

  toString(): string {
    return this.#pegs.map((disks) => disks.join('')).join('|');
  }
}

export default defineGame({
  name: 'towers',
  maxSteps: 60,
  start: () => new Towers(),
  moves: (towers) => towers.legalMoves(),
  step: (towers, [from, to]) => towers.move(from, to),
  observe: (towers) => ({ pegs: String(towers) }),
});
