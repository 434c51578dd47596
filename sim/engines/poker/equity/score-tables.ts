// Fills the tables of kernel/score.ts from the evaluator. A score is a strength squeezed into 16 bits.
import { CARD_COUNT, RANK_COUNT, rankOf, suitOf } from '../cards/cards.ts';
import { FEWEST_CARDS, MOST_CARDS } from '../evaluate/evaluate.ts';
import { ALL_RANKS, sizeOf } from '../evaluate/rank-sets.ts';
import { kickerRanks, madeRanks, tierOf } from '../evaluate/strength.ts';
import type { Ranking, Variant } from '../variants/games.ts';
import { hasWilds, isWild, type Rules } from '../variants/rules.ts';
import { bitOf } from './card-set.ts';

export interface TableAddresses {
  CARD_KEYS: number;
  FLUSH_SCORES: number;
  HIGH_OFFSETS: number;
  LOW_OFFSETS: number;
  RANK_SCORES: number;
  LOW_POT_SCORES: number;
}

/** Some cards from one half of the ranks. `held[n]` is the set of ranks held more than `n` times. */
interface Holding {
  key: number;
  size: number;
  wilds: number;
  held: number[];
}

export const SCORE_TIER_SHIFT = 12;
export const SCORE_TIERS = 16;

// Each half of a key counts its ranks in base 5. Wild cards are the top digit of the low half.
const LOW_RANKS = 7;
const WILD_KEY = 5 ** LOW_RANKS;
const SCORE_BYTES = 2;
const MOST_FLUSH_WILDS = 3;

const keyOfRank = (rank: number): number => 5 ** (rank < LOW_RANKS ? rank : rank - LOW_RANKS);

export function fillScoreTables(memory: ArrayBuffer, addresses: TableAddresses, variant: Variant, rules: Rules): void {
  const size = variant.playsTwo ? FEWEST_CARDS : MOST_CARDS;
  const [ranking, lowRanking] = variant.pots;
  const scoreOf = createScoreOf();
  const keys = new BigUint64Array(memory, addresses.CARD_KEYS, 64);
  for (let card = 0; card < CARD_COUNT; card++) {
    const wild = isWild(card, rules);
    const count = BigInt(wild ? WILD_KEY : keyOfRank(rankOf(card)));
    const ranks = wild || rankOf(card) < LOW_RANKS ? (4n * count) << 32n : (2n * count) << 16n;
    keys[bitOf(card)] = ranks | BigInt(wild ? 0x1111 : 1 << (4 * suitOf(card)));
  }

  const flushScores = new Uint16Array(memory, addresses.FLUSH_SCORES);
  for (let wilds = 0; wilds <= (hasWilds(rules) ? MOST_FLUSH_WILDS : 0); wilds++) {
    for (let ranks = 0; ranks <= ALL_RANKS; ranks++) {
      flushScores[(wilds << RANK_COUNT) | ranks] = scoreOf(ranking.ofSuit(ranks, wilds, rules.lowestRank));
    }
  }

  const lowOffsets = new Uint32Array(memory, addresses.LOW_OFFSETS);
  const highOffsets = new Uint16Array(memory, addresses.HIGH_OFFSETS);
  const rankScores = new Uint16Array(memory, addresses.RANK_SCORES);
  const lowPotScores = new Uint16Array(memory, addresses.LOW_POT_SCORES);
  const highsBySize = Array.from({ length: size + 1 }, (): Holding[] => []);
  for (const high of holdings(LOW_RANKS, RANK_COUNT, size, 0)) {
    highOffsets[high.key] = SCORE_BYTES * (highsBySize[high.size]!.push(high) - 1);
  }
  let filled = 0;
  for (const low of holdings(rules.lowestRank, LOW_RANKS, size, hasWilds(rules) ? size : 0)) {
    lowOffsets[low.key] = SCORE_BYTES * filled;
    for (const high of highsBySize[size - low.size]!) {
      if (lowRanking) lowPotScores[filled] = scoreOf(joinedStrength(low, high, lowRanking, rules));
      rankScores[filled++] = scoreOf(joinedStrength(low, high, ranking, rules));
    }
  }
}

function joinedStrength(
  { held: low, wilds }: Holding,
  { held: high }: Holding,
  { ofRanks }: Ranking,
  { lowestRank }: Rules,
): number {
  return ofRanks(low[0]! | high[0]!, low[1]! | high[1]!, low[2]! | high[2]!, low[3]! | high[3]!, wilds, lowestRank);
}

function holdings(fromRank: number, toRank: number, mostCards: number, mostWilds: number): Holding[] {
  const found = Array.from({ length: mostWilds + 1 }, (_, wilds): Holding => {
    return { key: wilds * WILD_KEY, size: wilds, wilds, held: [0, 0, 0, 0] };
  });
  for (let rank = fromRank; rank < toRank; rank++) {
    for (const { key, size, wilds, held } of [...found]) {
      for (let copies = 1; copies <= Math.min(held.length, mostCards - size); copies++) {
        const more = held.map((ranks, times) => (times < copies ? ranks | (1 << rank) : ranks));
        found.push({ key: key + copies * keyOfRank(rank), size: size + copies, wilds, held: more });
      }
    }
  }
  return found;
}

/** Replaces each set of ranks in a strength by its place among the sets of its size, which keeps the order. */
function createScoreOf(): (strength: number) => number {
  const places = new Uint16Array(ALL_RANKS + 1);
  const setsOfSize = new Uint16Array(RANK_COUNT + 1);
  for (let ranks = 0; ranks <= ALL_RANKS; ranks++) places[ranks] = setsOfSize[sizeOf(ranks)]!++;
  return (strength) => {
    const kickers = kickerRanks(strength);
    const place = places[madeRanks(strength)]! * setsOfSize[sizeOf(kickers)]! + places[kickers]!;
    return (tierOf(strength) << SCORE_TIER_SHIFT) | place;
  };
}
