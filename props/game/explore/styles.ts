// Ways to choose moves. Uniform play mixes every move evenly, so it seldom does one thing for long or leaves one out.
// Each play of a search therefore has a style of its own.

import { RunError } from '../../../sim/core/input/errors.ts';
import type { Random } from '../../../sim/core/random/random.ts';
import { after, attempt, lastly, type Soon } from '../../../sim/core/soon.ts';
import { indexOfMove, showMove } from '../../../sim/game/moves.ts';
import { GameThrew } from '../../../sim/game/play.ts';
import { type Driver, REMEMBERED_MOVES } from '../play/driver.ts';
import { thrownMessage } from '../play/finds.ts';
import { hashValue } from '../play/sight.ts';
import { type Coverage, MOST_COUNTED_MOVES } from './coverage.ts';

/** Gives the place of a move among those that are legal now. */
export type Style = () => Soon<number>;

const SHARES = { bot: 0.15, subset: 0.6, habit: 0.35 };
const SUBSET_SHARES = [0.2, 0.5, 0.5, 0.8];
const MOST_REJECTIONS = 40;
const HABIT_LENGTHS = [1, 1, 1, 2, 2, 2, 3, 3, 4, 5, REMEMBERED_MOVES];
const HABIT_STRENGTHS = [0.5, 0.8, 0.95, 0.999];
const BOT_STRENGTHS = [0.5, 0.9, 0.98];

export function anyStyle(driver: Driver, random: Random, hold: number): Style {
  const uniform = () => random.int(0, driver.legal.length - 1);
  const basic = random.chance(SHARES.subset) ? subsetStyle(driver, random, uniform) : uniform;
  const bots = Object.keys(driver.table.game.bots).length - 1;
  if (bots > 0 && random.chance(SHARES.bot)) return waywardBotStyle(driver, random, random.int(1, bots), basic);
  if (hold > 1) return holdingStyle(driver, random, hold, basic);
  return random.chance(SHARES.habit) ? habitStyle(driver, random, basic) : basic;
}

/** Swarm testing: keeps to a random subset of the moves, or of their kinds, whenever one of those is legal. */
function subsetStyle(driver: Driver, random: Random, uniform: () => number): Style {
  const share = random.pick(SUBSET_SHARES);
  const classOf = random.chance(0.5) ? kindOf : keyOf;
  const allowed = new Map<unknown, boolean>();
  return () => {
    let pick = 0;
    for (let tries = Math.min(8 * driver.legal.length, MOST_REJECTIONS); tries > 0; tries--) {
      pick = uniform();
      const key = classOf(driver.legal[pick]);
      if (!allowed.has(key)) allowed.set(key, random.chance(share));
      if (allowed.get(key)) break;
    }
    return pick;
  };
}

/** `buy` for `{ type: 'buy', item: 3 }` and `['buy', 3]`. */
function kindOf(move: unknown): unknown {
  if (typeof move === 'object')
    for (const key in move) if (typeof move[key as never] === 'string') return move[key as never];
  return keyOf(move);
}

/** Tends to repeat its last few moves, as in buy, sell, buy, sell. After a return, those are what led to the place. */
function habitStyle(driver: Driver, random: Random, otherwise: Style): Style {
  const [length, strength] = [random.pick(HABIT_LENGTHS), random.pick(HABIT_STRENGTHS)];
  return () => {
    const again = random.chance(strength) ? indexOfMove(driver.legal, driver.moveAgo(length)) : -1;
    return again >= 0 ? again : otherwise();
  };
}

/** Keeps each move up for about so many steps, as a player holds a key. */
function holdingStyle(driver: Driver, random: Random, steps: number, otherwise: Style): Style {
  let left = 0;
  return () => {
    const again = left-- > 0 ? indexOfMove(driver.legal, driver.moveAgo(1)) : -1;
    if (again >= 0) return again;
    left = random.int(0, 2 * steps - 2);
    return otherwise();
  };
}

/** A bot on its own, as in a run. `place` is among the game's bots. */
export function botStyle(driver: Driver, random: Random, place: number): Style {
  const { game, tracks } = driver.table;
  const [name, bot] = Object.entries(game.bots)[place]!;
  function ask(): Soon<number> {
    tracks.bot = place;
    // A copy, since a bot that sorted the list would change what each pick means.
    const shown = [...driver.legal];
    return after(driver.play.ask(name, bot, shown, random), (pick) => driver.legal.indexOf(shown[pick]));
  }
  function refuse(error: unknown): never {
    if (!(error instanceof GameThrew)) throw error;
    // No list of moves can show it, so it is not a finding.
    const { message, frames } = thrownMessage(error);
    throw new RunError(message, frames);
  }
  return () =>
    lastly(
      () => attempt(ask, refuse),
      () => (tracks.bot = 0),
    );
}

/** A bot with lapses. It meets states that it would never reach, so it is forgiven when it has no answer to them. */
function waywardBotStyle(driver: Driver, random: Random, place: number, otherwise: Style): Style {
  const bot = botStyle(driver, random, place);
  let strength = random.pick(BOT_STRENGTHS);
  function lapse(): number {
    strength = 0;
    return -1;
  }
  return () => after(random.chance(strength) ? attempt(bot, lapse) : -1, (pick) => (pick >= 0 ? pick : otherwise()));
}

/** Of a longer list of legal moves, only so many are looked through. */
const MOST_SCANNED_MOVES = 256;

function keyOf(move: unknown): unknown {
  return typeof move === 'object' && move !== null ? hashValue(move) : move;
}

/** Counts how often each move was played, and knows those that were legal and never were. */
export class MoveLedger {
  readonly #entries: Coverage['moves'];
  readonly #driver: Driver;

  constructor(driver: Driver, entries: Coverage['moves']) {
    this.#driver = driver;
    this.#entries = entries;
  }

  /** Enters the moves that are legal now. Gives the place of one that has never been played, or else -1. */
  offer(): number {
    const { legal } = this.#driver;
    let unplayed = -1;
    for (let pick = Math.min(legal.length, MOST_SCANNED_MOVES) - 1; pick >= 0; pick--) {
      if (this.#entryOf(legal[pick])?.played === 0) unplayed = pick;
    }
    return unplayed;
  }

  count(move: unknown): void {
    const entry = this.#entryOf(move);
    if (entry) entry.played++;
  }

  #entryOf(move: unknown): { played: number } | undefined {
    const key = keyOf(move);
    const known = this.#entries.get(key);
    if (known || this.#entries.size >= MOST_COUNTED_MOVES) return known;
    this.#driver.play.checkPlain(move);
    return this.#entries.set(key, { move: showMove(move), played: 0 }).get(key);
  }
}
