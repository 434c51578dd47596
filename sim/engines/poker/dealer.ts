import { type Kernel, loadKernel } from '../../core/load-kernel.ts';
import type { Random } from '../../core/random/random.ts';
import { ACE, type Card, cardOf } from './cards/cards.ts';
import { combinations } from './cards/combinations.ts';
import { FLUSH, SHORT_DECK_FLUSH, TIER_COUNT } from './evaluate/categories.ts';
import { MOST_CARDS } from './evaluate/evaluate.ts';
import { wasmBase64 } from './generated/deal.ts';
import { seedKernel } from './seed-kernel.ts';
import { deckCards, hasWilds, type Rules } from './variants/rules.ts';

interface DealExports {
  BATCH_DEALS: number;
  CARDS: number;
  DRAW_PLAN: number;
  HIGH_PLACES: number;
  LOW_PLACES: number;
  TIER_TOTALS: number;
  TIERS: number;
  WILD_SUITS: number;
  configure(cards: number, deckSize: number, flushTier: number, withWilds: boolean): void;
  dealBatch(): void;
  countDeals(deals: number): void;
}

const SPARE_ROW = MOST_CARDS;

/** Deals independent, exactly uniform hands on kernel/deal.entry.ts. One stream gives the same deals to both methods. */
export class Dealer {
  readonly rules: Rules;
  readonly #cards: number;
  readonly #kernel: Kernel<DealExports>;

  constructor(cards: number, rules: Rules) {
    const kernel = loadKernel<DealExports>(wasmBase64);
    const bytes = new Uint8Array(kernel.memory.buffer);
    const deckSize = deckCards(rules).length;
    for (let rank = rules.lowestRank; rank <= ACE; rank++) {
      const places = (2 << rank) | (rank === ACE ? 1 << rules.lowestRank : 0);
      bytes[kernel.LOW_PLACES + rank - rules.lowestRank] = places & 0xff;
      bytes[kernel.HIGH_PLACES + rank - rules.lowestRank] = places >> 8;
    }
    bytes.set(rules.wildSuits.slice(rules.lowestRank), kernel.WILD_SUITS);
    bytes.set(planDraws(cards, deckSize), kernel.DRAW_PLAN);
    kernel.configure(cards, deckSize, rules.deck === 'short' ? SHORT_DECK_FLUSH : FLUSH, hasWilds(rules));
    this.rules = rules;
    this.#cards = cards;
    this.#kernel = kernel;
  }

  /** How many of the stream's first `count` deals reach each tier. */
  countTiers(random: Random, count: number): Int32Array {
    const kernel = this.#kernel;
    seedKernel(kernel, random);
    kernel.countDeals(count);
    return new Int32Array(kernel.memory.buffer, kernel.TIER_TOTALS, TIER_COUNT).slice();
  }

  /** The stream's first `count` deals, each with the tier that the kernel gave it. */
  *deals(random: Random, count: number): Generator<{ cards: Card[]; tier: number }> {
    const firstCard = cardOf(this.rules.lowestRank, 0);
    // All are dealt before the first is handed out, since the kernel may be used again in between.
    for (const { rows, tiers, lanes } of this.#dealBatches(random, count)) {
      for (const lane of lanes) {
        const cards = Array.from({ length: this.#cards }, (_, row) => firstCard + rows[row * tiers.length + lane]!);
        yield { cards, tier: tiers[lane]! };
      }
    }
  }

  #dealBatches(random: Random, count: number) {
    const kernel = this.#kernel;
    const bytes = new Uint8Array(kernel.memory.buffer);
    const batches = [];
    seedKernel(kernel, random);
    for (let missing = count; missing > 0; ) {
      kernel.dealBatch();
      const rows = bytes.slice(kernel.CARDS, kernel.CARDS + this.#cards * kernel.BATCH_DEALS);
      const tiers = bytes.slice(kernel.TIERS, kernel.TIERS + kernel.BATCH_DEALS);
      const lanes = [...tiers.keys()].filter((lane) => tiers[lane]! < TIER_COUNT).slice(0, missing);
      batches.push({ rows, tiers, lanes });
      missing -= lanes.length;
    }
    return batches;
  }
}

/** Pairs up the cards' rows so that few deals are dropped: each pair drops 65,536 mod the product of its ranges. */
function planDraws(cards: number, deckSize: number): number[] {
  const rangeOf = (row: number) => deckSize - cards + 1 + row;
  const dropped = ([first, second]: number[]) => 0x1_0000 % (rangeOf(first!) * rangeOf(second!));
  const plan: number[] = [];
  let rows = Array.from({ length: cards }, (_, row) => row);
  while (rows.length > 1) {
    const best = combinations(rows, 2).reduce((best, pair) => (dropped(pair) < dropped(best) ? pair : best));
    plan.push(...best);
    rows = rows.filter((row) => !best.includes(row));
  }
  return [...plan, ...rows, SPARE_ROW];
}
