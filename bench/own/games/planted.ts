// Games with one bug each, on which the search is measured.

import * as fc from 'fast-check';
import { createRandom, type Random } from '../../../sim/core/random/random.ts';
import type { Game } from '../../../sim/game/game.ts';
import combination from './planted/combination.ts';
import forge from './planted/forge.ts';
import maze from './planted/maze.ts';
import poison from './planted/poison.ts';
import shop from './planted/shop.ts';
import towers from './planted/towers.ts';
import undo from './planted/undo.ts';

// What the search is compared with. These call a game's functions themselves, and share no code with it.

/** One play. */
class PlainPlay {
  state: unknown;
  hasFailed = false;
  steps = 0;
  readonly #game: Game;
  readonly #random: Random;

  constructor(game: Game, random: Random) {
    this.#game = game;
    this.#random = random;
    this.state = game.start({}, random, undefined);
  }

  legal(): readonly unknown[] {
    const game = this.#game;
    const isOver = this.hasFailed || this.steps === game.maxSteps || game.isOver?.(this.state, {});
    return isOver ? [] : (game.moves(this.state, {}) as unknown[]);
  }

  make(move: unknown): void {
    this.steps++;
    try {
      this.state = this.#game.step(this.state, move, this.#random, {}) ?? this.state;
      this.hasFailed = this.#game.invariants.some(({ holds }) => !holds(this.state, {}));
    } catch {
      this.hasFailed = true;
    }
  }
}

const isAmong = (legal: readonly unknown[], move: unknown) =>
  legal.includes(move) || legal.some((other) => JSON.stringify(other) === JSON.stringify(move));

/** Whether each move is legal at its turn, and the last of them shows the bug. */
export function showsBug(game: Game, moves: readonly unknown[], random: Random): boolean {
  const play = new PlainPlay(game, random);
  for (const move of moves) {
    if (!isAmong(play.legal(), move)) return false;
    play.make(move);
  }
  return play.hasFailed;
}

/** The fewest moves that show the bug with the best of luck, by breadth-first search. Also every move that it met. */
export function breadthFirst({ model: { game }, keyOf }: Planted): { shortest: number; moves: unknown[] } {
  const lucky = { chance: () => true } as unknown as Random;
  const [seen, met] = [new Set<string>(), new Map<string, unknown>()];
  const queue: unknown[][] = [[]];
  for (const moves of queue) {
    const play = new PlainPlay(game, lucky);
    for (const move of moves) play.make(move);
    if (play.hasFailed) return { shortest: moves.length, moves: [...met.values()] };
    if (seen.has(keyOf(play.state))) continue;
    seen.add(keyOf(play.state));
    for (const move of play.legal()) {
      met.set(JSON.stringify(move), move);
      queue.push([...moves, move]);
    }
  }
  throw new Error('the game has no bug');
}

/** How many of so many plays, with every legal move equally likely, show the bug. */
export function uniformFinds(game: Game, plays: number): number {
  const random = createRandom('uniform');
  let finds = 0;
  for (let left = plays; left > 0; left--) {
    const play = new PlainPlay(game, random);
    for (let legal = play.legal(); legal.length > 0; legal = play.legal()) play.make(random.pick(legal));
    if (play.hasFailed) finds++;
  }
  return finds;
}

/** The length of the shrunk list, if `fc.commands` finds the bug. Its lists may be as long as the game allows. */
export function commandsFind(game: Game, moves: unknown[], seed: number, numRuns: number): number | undefined {
  const commandOf = (move: unknown): fc.Command<PlainPlay, null> => ({
    check: (play) => isAmong(play.legal(), move),
    run: (play) => play.make(move),
  });
  const commands = fc.commands([fc.constantFrom(...moves.map(commandOf))], { maxCommands: game.maxSteps, size: 'max' });
  let length = 0;
  const property = fc.property(commands, fc.noShrink(fc.nat()), (list, trial) => {
    const play = new PlainPlay(game, createRandom('commands', trial));
    fc.modelRun(() => ({ model: play, real: null }), list);
    if (play.hasFailed) length = play.steps;
    return !play.hasFailed;
  });
  return fc.check(property, { seed, numRuns }).failed ? length : undefined;
}

export interface Planted {
  /** Its file in planted/ has its name. */
  model: { name: string; game: Game };
  about: string;
  /** All of a state that has a bearing on the bug, for the breadth-first search. */
  // biome-ignore lint/suspicious/noExplicitAny: each game has a state of its own
  keyOf(state: any): string;
}

export const PLANTED: Planted[] = [
  { model: maze, about: 'A key, a door and pits', keyOf: ({ x, y, hasKey }) => `${x} ${y} ${hasKey}` },
  { model: combination, about: '20 right buttons of 6', keyOf: ({ right }) => `${right}` },
  { model: forge, about: 'Needs luck, 8 times in a row', keyOf: ({ level, isHot }) => `${level} ${isHot}` },
  { model: shop, about: 'No `observe`', keyOf: ({ bag }) => JSON.stringify(bag) },
  { model: towers, about: 'A class, which throws', keyOf: String },
  { model: undo, about: 'A private state and no `observe`', keyOf: String },
  { model: poison, about: 'Shallow, among 14 moves', keyOf: JSON.stringify },
];
