// Poker as the rule book states it, with no thought for speed: score five cards, try every five, try every stand-in.
import { ACE, type Card, cardOf, rankOf, SUITS, suitOf } from '../../../sim/engines/poker/cards/cards.ts';
import { combinations } from '../../../sim/engines/poker/cards/combinations.ts';
import { CATEGORIES, type Category } from '../../../sim/engines/poker/evaluate/categories.ts';
import { isWild, type Rules } from '../../../sim/engines/poker/variants/rules.ts';

interface ReferenceHand {
  category: Category;
  /** Orders hands, on a scale of its own. */
  score: number;
  /** Five natural cards that make the hand. */
  five: Card[];
}

const SHAPES: Record<string, Category> = {
  '5': 'fiveOfAKind',
  '41': 'fourOfAKind',
  '32': 'fullHouse',
  '311': 'threeOfAKind',
  '221': 'twoPair',
  '2111': 'pair',
};
const SHORT_DECK_PLACES: Partial<Record<Category, Category>> = { flush: 'fullHouse', fullHouse: 'flush' };

/** Scores five cards at face value. */
export function scoreFive(five: Card[], rules: Rules): ReferenceHand {
  const copies = (rank: number) => five.filter((card) => rankOf(card) === rank).length;
  let ranks = [...new Set(five.map(rankOf))].sort((a, b) => copies(b) - copies(a) || b - a);
  let category = SHAPES[ranks.map(copies).join('')];
  if (!category) {
    if (ranks[0] === ACE && ranks[1] === rules.lowestRank + 3) ranks = [...ranks.slice(1), rules.lowestRank - 1];
    const straight = ranks[0]! - ranks[4]! === 4;
    const flush = new Set(five.map(suitOf)).size === 1;
    if (straight && flush) category = ranks[0] === ACE ? 'royalFlush' : 'straightFlush';
    else category = flush ? 'flush' : straight ? 'straight' : 'highCard';
  }
  const place = (rules.deck === 'short' && SHORT_DECK_PLACES[category]) || category;
  const digits = [CATEGORIES.length - CATEGORIES.indexOf(place), ...[0, 1, 2, 3, 4].map((at) => (ranks[at] ?? 0) + 1)];
  return { category, score: digits.reduce((score, digit) => 16 * score + digit), five };
}

/** The best of every five of the cards, with every stand-in for the wild ones. */
export function referenceHand(cards: readonly Card[], rules: Rules): ReferenceHand {
  return bestOf(combinations(cards, 5).map((five) => bestStandIns(five, rules)));
}

/** The ace-to-five low: of every five, the one with the least `score`. Only pairs and ranks count, the ace as a one. */
export function referenceLow(cards: readonly Card[]): ReferenceHand & { isEightOrBetter: boolean } {
  const lows = combinations(cards, 5).map((five) => {
    const pips = five.map((card) => (rankOf(card) === ACE ? 1 : rankOf(card) + 2));
    const copies = (pip: number) => pips.filter((other) => other === pip).length;
    const ordered = pips.toSorted((a, b) => copies(b) - copies(a) || b - a);
    const category = SHAPES[[...new Set(ordered)].map(copies).join('')] ?? 'highCard';
    const score = [CATEGORIES.length - CATEGORIES.indexOf(category), ...ordered].reduce(
      (all, digit) => 16 * all + digit,
    );
    return { category, score, five, isEightOrBetter: category === 'highCard' && ordered[0]! <= 8 };
  });
  return lows.reduce((best, low) => (low.score < best.score ? low : best));
}

function bestOf(hands: ReferenceHand[]): ReferenceHand {
  return hands.reduce((best, hand) => (hand.score > best.score ? hand : best));
}

// Every rank is tried for every wild card. Suits matter only for a flush, so a stand-in takes the suit of the first
// card if that card is free, or else any free suit; only the fifth of a kind finds none, and repeats a card.
function bestStandIns(five: Card[], rules: Rules): ReferenceHand {
  function complete(held: Card[], fromRank: number): ReferenceHand {
    if (held.length === 5) return scoreFive(held, rules);
    const hands: ReferenceHand[] = [];
    for (let rank = fromRank; rank <= ACE; rank++) {
      const choices = [suitOf(held[0] ?? 0), ...SUITS].map((suit) => cardOf(rank, suit));
      hands.push(complete([...held, choices.find((card) => !held.includes(card)) ?? choices[0]!], rank));
    }
    return bestOf(hands);
  }
  const naturals = five.filter((card) => !isWild(card, rules));
  return complete(naturals, rules.lowestRank);
}
