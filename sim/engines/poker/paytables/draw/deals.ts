import { type Card, SUITS, suitOf } from '../../cards/cards.ts';
import { choose, combinations } from '../../cards/combinations.ts';
import { naturalRanks } from '../../count-classes.ts';
import { deckCards, isWild, type Rules } from '../../variants/rules.ts';

export const HAND_SIZE = 5;

/** The deck in the order that the draw's tables use: by rank, and last the wild cards. An index in it is a place. */
export function orderedDeck(rules: Rules): Card[] {
  return deckCards(rules).sort((a, b) => Number(isWild(a, rules)) - Number(isWild(b, rules)));
}

/** Sorts as it copies. For five items this is several times faster than `sort`. */
export function sortInto(sorted: Uint8Array, places: Uint8Array): void {
  for (let card = 0; card < HAND_SIZE; card++) {
    let lower = 0;
    for (let other = 0; other < HAND_SIZE; other++) lower += (places[other]! - places[card]!) >>> 31;
    sorted[lower] = places[card]!;
  }
}

/**
 * Visits one deal of each set that must play alike, as places, with the size of the set. Wild cards are all alike, and
 * so are suits that offer the same natural ranks: without wild cards, 134,459 deals stand for 2,598,960.
 */
export function forEachDistinctDeal(rules: Rules, visit: (places: Uint8Array, likeDeals: number) => void): void {
  const deck = orderedDeck(rules);
  const naturals = [...deck.keys()].filter((place) => !isWild(deck[place]!, rules));
  const sizes = [...Array(HAND_SIZE + 1).keys()];
  // For each suit, every set of up to five of its cards, the smallest first.
  const holdings = SUITS.map((suit) => {
    const suited = naturals.filter((place) => suitOf(deck[place]!) === suit);
    return sizes.flatMap((size) => combinations(suited, size));
  });
  const wildChoices = sizes.map((held) => choose(deck.length - naturals.length, HAND_SIZE - held));
  // A suit's twin is the last like suit before it, and its holding never comes later in the list than the twin's.
  const twins = naturalRanks(rules).map((ranks, suit, offered) => offered.slice(0, suit).lastIndexOf(ranks));
  const chosen = new Int32Array(SUITS.length);
  // How many suits so far are like this one, and how many have its very holding. The ratios multiply to a multinomial.
  const [alike, equal] = [new Int32Array(SUITS.length), new Int32Array(SUITS.length)];
  const places = new Uint8Array(HAND_SIZE);

  function fill(suit: number, held: number, likeDeals: number): void {
    if (suit === SUITS.length) {
      for (let wild = 0; held + wild < HAND_SIZE; wild++) places[held + wild] = naturals.length + wild;
      if (wildChoices[held]! > 0) visit(places, likeDeals * wildChoices[held]!);
      return;
    }
    const twin = twins[suit]!;
    const last = twin < 0 ? holdings[suit]!.length - 1 : chosen[twin]!;
    alike[suit] = twin < 0 ? 1 : alike[twin]! + 1;
    for (let index = 0; index <= last; index++) {
      const holding = holdings[suit]![index]!;
      if (held + holding.length > HAND_SIZE) break;
      for (let card = 0; card < holding.length; card++) places[held + card] = holding[card]!;
      chosen[suit] = index;
      equal[suit] = twin >= 0 && index === last ? equal[twin]! + 1 : 1;
      fill(suit + 1, held + holding.length, (likeDeals * alike[suit]!) / equal[suit]!);
    }
  }
  fill(0, 0, 1);
}
