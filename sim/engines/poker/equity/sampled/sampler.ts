import { InputError } from '../../../../core/input/errors.ts';
import { createRandom, type Random } from '../../../../core/random/random.ts';
import type { Card } from '../../cards/cards.ts';
import { seedKernel } from '../../seed-kernel.ts';
import { credit, PART_FIELDS, partsOf } from '../breakdown.ts';
import { type CardSet, cardSet, listCards } from '../card-set.ts';
import { alikeSuits } from '../exact/boards.ts';
import { SCORE_TIERS } from '../score-tables.ts';
import { RECORD_BYTES, RECORD_WORDS, ShowdownKernel } from '../showdown-kernel.ts';
import type { Hand, Player, Situation } from '../situation.ts';
import { byPlayer, SPLIT_SHARES, splitOf, type Totals, winnerSets } from '../totals.ts';
import { type Group, joinedGroups, joinRanges, putGroups, separateGroups } from './alias-tables.ts';
import { joinAll, putWholeTable } from './whole-table.ts';

/** Credits the showdowns of the kernel's latest batch to the parts of a breakdown. */
class SampledParts {
  readonly #kernel: ShowdownKernel;
  readonly #byCard: boolean;
  readonly #knownBoard: CardSet;
  /** For each seat, the index of each part by the key of its cards. */
  readonly #places: Map<number, number>[];

  constructor(kernel: ShowdownKernel, situation: Situation, seated: readonly number[]) {
    this.#kernel = kernel;
    this.#byCard = situation.by === 'card';
    this.#knownBoard = cardSet(situation.board);
    this.#places = seated.map((player) => {
      const sets = partsOf(situation.players[player]!, situation).map(cardSet);
      return new Map(sets.map(({ minors, majors }, part) => [keyOf(minors, majors), part]));
    });
  }

  /** For each seat. */
  emptyParts(): Float64Array[] {
    return this.#places.map(({ size }) => new Float64Array(PART_FIELDS * size));
  }

  addBatch(bySeat: Float64Array[], count: number): void {
    const { BOARDS, WINNERS, BATCH_SHOWDOWNS } = this.#kernel.wasm;
    const columnWords = BATCH_SHOWDOWNS * RECORD_WORDS;
    const columns = this.#kernel.words(BOARDS, (1 + bySeat.length) * columnWords);
    const winners = this.#kernel.words(WINNERS, count);
    bySeat.forEach((parts, seat) => {
      const places = this.#places[seat]!;
      for (let showdown = 0; showdown < count && places.size > 0; showdown++) {
        const share = SPLIT_SHARES[splitOf(winners[showdown]!, seat, bySeat.length)]!;
        const at = showdown * RECORD_WORDS + (this.#byCard ? 0 : (1 + seat) * columnWords);
        if (!this.#byCard) {
          credit(parts, places.get(keyOf(columns[at]!, columns[at + 1]!))!, 1, share);
          continue;
        }
        // Any of the cards that came could have been the first of them.
        const { minors, majors } = this.#knownBoard;
        for (let rest = columns[at]! ^ minors; rest !== 0; rest &= rest - 1) {
          credit(parts, places.get(keyOf(rest & -rest, 0))!, 1, share);
        }
        for (let rest = columns[at + 1]! ^ majors; rest !== 0; rest &= rest - 1) {
          credit(parts, places.get(keyOf(0, rest & -rest))!, 1, share);
        }
      }
    });
  }
}

/** The places of a few cards in their mask, as the digits of one number. */
function keyOf(minors: number, majors: number): number {
  let key = 0;
  for (let rest = minors; rest !== 0; rest &= rest - 1) key = 65 * key + 32 - Math.clz32(rest & -rest);
  for (let rest = majors; rest !== 0; rest &= rest - 1) key = 65 * key + 64 - Math.clz32(rest & -rest);
  return key;
}

/** The version of the equity model: it changes with what a seed deals. */
export const SAMPLER_VERSION = '4';
/** The one before it, which had no whole table. */
export const GROUPS_ONLY_VERSION = '3';
/** Each block of showdowns has a stream of its own. */
export const BLOCK_SHOWDOWNS = 16_384;

// Ranges are joined once a deal takes more attempts than this, and refused past the second figure.
const MOST_PLAIN_ATTEMPTS = 8;
const MOST_ATTEMPTS = 200_000;
const PILOT_FITS = 50;
const PILOT_ROUND = 1000;

/** Samples showdowns on kernel/sample/sample.ts. One stream gives the same showdowns to both methods. */
export class Sampler {
  readonly situation: Situation;
  /** About how often the ranges are drawn for each showdown. */
  readonly attempts: number;
  readonly #kernel: ShowdownKernel;
  /** The player in each seat. */
  readonly #seated: number[];
  readonly #winnerCounts: number;
  readonly #parts: SampledParts | undefined;

  constructor(situation: Situation, version = SAMPLER_VERSION) {
    const { players, live, variant } = situation;
    const kernel = new ShowdownKernel(situation);
    const playersWith = (fits: (player: Player) => boolean) =>
      [...players.keys()].filter((player) => fits(players[player]!));
    // A range that the board narrows to one hand is still dealt as a range, since its cards are among the live ones.
    const fromRanges = playersWith(({ hands, combos }) => hands !== undefined && combos > 1).sort(
      (a, b) => players[a]!.liveCombos - players[b]!.liveCombos,
    );
    const random = playersWith(({ hands }) => hands === undefined);
    const known = playersWith(({ combos }) => combos === 1);
    this.situation = situation;
    this.#kernel = kernel;
    this.#seated = [...fromRanges, ...random, ...known];

    this.#winnerCounts = kernel.allocate(4 * winnerSets(situation));
    this.#parts = situation.by && new SampledParts(kernel, situation, this.#seated);

    const { SEATS, SEAT_STARTS, DECK, BATCH_SHOWDOWNS } = kernel.wasm;
    kernel.wasm.setTable(players.length, this.#winnerCounts);
    this.#seated.forEach((player, seat) => {
      const { hands, missingCards } = players[player]!;
      kernel.wasm.setSeat(seat, seat < fromRanges.length ? hands![0]!.cards.length : 0, missingCards);
      if (!known.includes(player)) return;
      kernel.putRecords(hands!, SEAT_STARTS + seat * RECORD_BYTES);
      kernel.putRecords(Array(BATCH_SHOWDOWNS).fill(hands![0]), SEATS + seat * BATCH_SHOWDOWNS * RECORD_BYTES);
    });
    const board = cardSet(situation.board);
    kernel.putRecords(
      live.map((card) => cardSet([card])),
      DECK,
    );
    kernel.wasm.setDeck(board.minors, board.majors, variant.boardCards - situation.board.length, live.length);

    const attempts = this.#putRanges(
      fromRanges.map((player) => players[player]!.hands!),
      version,
    );
    if (!attempts) {
      throw new InputError('these ranges fit together too rarely to be sampled: widen some, or name some exact hands');
    }
    this.attempts = attempts;
  }

  /** The totals of the stream's first `count` showdowns. */
  play(random: Random, count: number): Totals {
    this.#restart(random);
    const { TIER_COUNTS, BATCH_SHOWDOWNS, playBatch } = this.#kernel.wasm;
    const winners = this.#kernel.words(this.#winnerCounts, winnerSets(this.situation)).fill(0);
    const parts = this.#parts?.emptyParts() ?? [];
    for (let left = count; left > 0; left -= BATCH_SHOWDOWNS) {
      playBatch(Math.min(left, BATCH_SHOWDOWNS));
      this.#parts?.addBatch(parts, Math.min(left, BATCH_SHOWDOWNS));
    }
    const tiers = this.#kernel.words(
      TIER_COUNTS,
      this.#seated.length * this.situation.variant.pots.length * SCORE_TIERS,
    );
    return byPlayer(winners, tiers, this.#seated, parts);
  }

  /** The cards of the stream's first `count` showdowns. */
  *deals(random: Random, count: number): Generator<{ board: Card[]; hands: Card[][] }> {
    const { BOARDS, BATCH_SHOWDOWNS, playBatch } = this.#kernel.wasm;
    const columns = this.#kernel.words(BOARDS, (1 + this.#seated.length) * BATCH_SHOWDOWNS * RECORD_WORDS);
    this.#restart(random);
    // All are dealt before the first is handed out, since the kernel may be used again in between.
    const batches = Array.from({ length: Math.ceil(count / BATCH_SHOWDOWNS) }, () => {
      playBatch(0);
      return columns.slice();
    });
    const known = this.situation.board;
    for (let showdown = 0; showdown < count; showdown++) {
      const words = batches[Math.floor(showdown / BATCH_SHOWDOWNS)]!;
      const cardsIn = (column: number) => {
        const at = (column * BATCH_SHOWDOWNS + (showdown % BATCH_SHOWDOWNS)) * RECORD_WORDS;
        return listCards({ minors: words[at]!, majors: words[at + 1]! });
      };
      const board = [...known, ...cardsIn(0).filter((card) => !known.includes(card))];
      yield { board, hands: this.#seated.map((_, player) => cardsIn(1 + this.#seated.indexOf(player))) };
    }
  }

  /** Takes the first way to draw the ranges that serves, and returns its attempts. Undefined if none does. */
  #putRanges(ranges: Hand[][], version: string): number | undefined {
    const use = (groups: Group[], mostAttempts: number) => {
      putGroups(this.#kernel, groups);
      return this.#measureAttempts(mostAttempts);
    };
    const plainAttempts = use(separateGroups(ranges), MOST_PLAIN_ATTEMPTS);
    if (plainAttempts) return plainAttempts;
    const { group, table } =
      version === GROUPS_ONLY_VERSION ? { group: joinRanges(ranges) } : joinAll(ranges, alikeSuits(this.situation));
    if (!table) return use(group ? [group] : joinedGroups(ranges), MOST_ATTEMPTS);
    putWholeTable(this.#kernel, table);
    return 1;
  }

  #restart(random: Random): void {
    seedKernel(this.#kernel.wasm, random);
    this.#kernel.wasm.restart();
  }

  /** From a fixed seed, so that every worker comes to the same decision. Undefined when it is above `most`. */
  #measureAttempts(most: number): number | undefined {
    this.#restart(createRandom('pilot'));
    let fits = 0;
    for (let attempts = PILOT_ROUND; attempts < most * PILOT_FITS + PILOT_ROUND; attempts += PILOT_ROUND) {
      fits += this.#kernel.wasm.countFits(PILOT_ROUND);
      if (fits >= PILOT_FITS) return attempts / fits <= most ? attempts / fits : undefined;
    }
    return undefined;
  }
}
