import * as fc from 'fast-check';
import { parseAmount } from '../../../sim/core/input/amount.ts';
import { checkOptions } from '../../../sim/core/input/check-options.ts';
import {
  type Card,
  formatCard,
  isJoker,
  MOST_JOKERS,
  RANK_COUNT,
  RANK_LETTERS,
  rankOf,
  SUIT_LETTERS,
  suitOf,
} from '../../../sim/engines/poker/cards/cards.ts';
import { FEWEST_CARDS, MOST_CARDS } from '../../../sim/engines/poker/evaluate/evaluate.ts';
import {
  type Deck,
  deckCards,
  parseRules,
  type RuleOptions,
  type Rules,
} from '../../../sim/engines/poker/variants/rules.ts';

/** What `parseRules`, `countHands` and the `poker` model take. */
export interface WildRules {
  /** Such as `2,Jh`; empty when no card is wild. */
  wild: string;
  jokers: number;
  deck: Deck;
}

export interface Hand extends WildRules {
  cards: string[];
}

export interface CardsOptions extends Pick<RuleOptions, 'deck' | 'jokers'> {
  /** Default: 5. */
  minLength?: number;
  /** Default: 7, or `minLength` if that is more. */
  maxLength?: number;
}

interface Draw {
  picks: number[];
  /** The part of the deck to draw from first: a run of ranks and of suits, which `shift` moves round the deck. */
  pool: { shift: number; ranks: number; suits: number };
}

// Fair deals are nearly all pairs and high cards. Narrow pools make flushes, straights and quads common too.
const anyPool = fc.oneof(
  { withCrossShrink: true },
  fc.constant({ shift: 0, ranks: RANK_COUNT, suits: 4 }),
  fc.record({ shift: fc.nat(RANK_COUNT - 1), ranks: fc.integer({ min: 2, max: 6 }), suits: fc.constantFrom(4, 2) }),
  fc.record({ shift: fc.nat(RANK_COUNT - 1), ranks: fc.integer({ min: 5, max: 9 }), suits: fc.constantFrom(1, 2) }),
);

/** One card, such as `Ah`. Default: of a standard deck with no jokers. */
export function anyCard(options: Pick<CardsOptions, 'deck' | 'jokers'> = {}): fc.Arbitrary<string> {
  checkOptions('anyCard', options, 'deck jokers');
  return fc.constantFrom(...deckCards(parseRules(options)).map(formatCard));
}

/** Different cards of one deck, such as `['Ah', 'Td', …]`. Rare hands come up far more often than in a fair deal. */
export function anyCards(options: CardsOptions = {}): fc.Arbitrary<string[]> {
  checkOptions('anyCards', options, 'minLength maxLength deck jokers');
  const rules = parseRules(options);
  const deckSize = deckCards(rules).length;
  const fewest = Math.min(FEWEST_CARDS, options.maxLength ?? Infinity);
  const minLength = parseAmount('minLength', options.minLength ?? fewest, 0, deckSize);
  const maxLength = parseAmount('maxLength', options.maxLength ?? Math.max(MOST_CARDS, minLength), minLength, deckSize);
  return anyDraw(minLength, maxLength).map((draw) => drawCards(draw, rules));
}

/** A deck, with up to three wild ranks or cards and up to four jokers. */
export function anyRules(): fc.Arbitrary<WildRules> {
  const wildWord = fc.tuple(fc.nat(RANK_COUNT - 1), fc.constantFrom('', ...SUIT_LETTERS));
  const jokers = fc.oneof(fc.constant(0), fc.nat(MOST_JOKERS));
  return fc
    .tuple(fc.array(wildWord, { maxLength: 3 }), jokers, fc.constantFrom<Deck>('standard', 'short'))
    .map(([words, jokers, deck]) => {
      const ranks = RANK_LETTERS.slice(parseRules({ deck }).lowestRank);
      const wild = words.map(([rank, suit]) => ranks[rank % ranks.length] + suit).join(',');
      return { wild, jokers, deck };
    });
}

/** Five to seven cards with the rules that they are played under: `pokerValue(hand.cards, hand.wild, hand)`. */
export function anyHand(): fc.Arbitrary<Hand> {
  return anyDeal(FEWEST_CARDS, MOST_CARDS);
}

export function anyDeal(minLength: number, maxLength: number): fc.Arbitrary<Hand> {
  return fc
    .tuple(anyRules(), anyDraw(minLength, maxLength))
    .map(([rules, draw]) => ({ cards: drawCards(draw, parseRules(rules)), ...rules }));
}

/** A hold'em range of a standard deck, such as `QQ+,A5s-A2s,JTo:0.25`. */
export function anyRange(): fc.Arbitrary<string> {
  const ranks = (count: number) => fc.subarray([...RANK_LETTERS].reverse(), { minLength: count, maxLength: count });
  const suited = fc.constantFrom('', 's', 'o');
  const plus = fc.constantFrom('', '+');
  const term = fc.oneof(
    { withCrossShrink: true },
    anyCards({ minLength: 2, maxLength: 2 }).map((cards) => cards.join('')),
    fc.tuple(ranks(1), plus).map(([[rank], plus]) => `${rank}${rank}${plus}`),
    ranks(2).map(([high, low]) => `${high}${high}-${low}${low}`),
    fc.tuple(ranks(2), suited, plus).map(([[high, low], suited, plus]) => `${high}${low}${suited}${plus}`),
    fc.tuple(ranks(3), suited).map(([[top, high, low], suited]) => `${top}${high}${suited}-${top}${low}${suited}`),
  );
  const weighted = fc.tuple(term, fc.constantFrom('', ':0.5', ':0.25')).map((parts) => parts.join(''));
  return fc.array(weighted, { minLength: 1, maxLength: 3 }).map((terms) => terms.join(','));
}

function anyDraw(minLength: number, maxLength: number): fc.Arbitrary<Draw> {
  return fc.record({ picks: fc.array(fc.nat(255), { minLength, maxLength, size: 'max' }), pool: anyPool });
}

function drawCards({ picks, pool }: Draw, rules: Rules): string[] {
  const deckRanks = RANK_COUNT - rules.lowestRank;
  const isInPool = (card: Card) =>
    isJoker(card) ||
    ((rankOf(card) + pool.shift) % deckRanks < pool.ranks && (suitOf(card) + pool.shift) % 4 < pool.suits);
  const preferred = deckCards(rules).filter(isInPool);
  const others = deckCards(rules).filter((card) => !isInPool(card));
  return picks.map((pick) => {
    const from = preferred.length > 0 ? preferred : others;
    return formatCard(from.splice(pick % from.length, 1)[0]!);
  });
}
