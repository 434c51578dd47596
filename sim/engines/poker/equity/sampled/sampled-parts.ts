import { credit, PART_FIELDS, partsOf } from '../breakdown.ts';
import { type CardSet, cardSet } from '../card-set.ts';
import { RECORD_WORDS, type ShowdownKernel } from '../showdown-kernel.ts';
import type { Situation } from '../situation.ts';
import { SPLIT_SHARES, splitOf } from '../totals.ts';

/** Credits the showdowns of the kernel's latest batch to the parts of a breakdown. */
export class SampledParts {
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
