import { type Card, cardOf, isJoker, rankOf, SUITS, suitOf } from '../../cards/cards.ts';
import { combinations } from '../../cards/combinations.ts';
import { ALL_RANKS } from '../../evaluate/rank-sets.ts';
import { deckCards, isWild } from '../../variants/rules.ts';
import type { Situation } from '../situation.ts';

/** Classes of suits that nothing in the situation tells apart. */
export function alikeSuits({ rules, board, dead, players }: Situation): number[][] {
  const deck = deckCards(rules);
  const lists = [board, dead, deck.filter((card) => isWild(card, rules))];
  const ranges = players.flatMap(({ hands }) => (hands ? [hands] : []));
  const nameOf = (cards: Card[]) => cards.toSorted((a, b) => a - b).join();
  const weights = ranges.map((hands) => new Map(hands.map(({ cards, weight }) => [nameOf(cards), weight])));

  function alike(first: number, second: number): boolean {
    const swapped = (suit: number) => (suit === first ? second : suit === second ? first : suit);
    const swap = (cards: Card[]) =>
      cards.map((card) => (isJoker(card) ? card : cardOf(rankOf(card), swapped(suitOf(card)))));
    return (
      lists.every((cards) => nameOf(swap(cards)) === nameOf(cards)) &&
      ranges.every((hands, index) =>
        hands.every(({ cards, weight }) => weights[index]!.get(nameOf(swap(cards))) === weight),
      )
    );
  }
  const leaders = SUITS.map((suit) => SUITS.find((other) => other === suit || alike(other, suit))!);
  return [...new Set(leaders)].map((leader) => SUITS.filter((suit) => leaders[suit] === leader));
}

/** The ways to start the rest of the board, as indexes into the live cards. Slices share these out. */
export function boardStarts({ variant, board, live }: Situation): number[][] {
  return combinations([...live.keys()], Math.min(variant.boardCards - board.length, 2));
}

/**
 * Visits the full boards with this start. Of boards that differ only by swapping alike suits it visits one, the one
 * whose sets of ranks go down within each class, and says how many it stands for.
 */
export function forEachBoard(
  { variant, board, live }: Situation,
  classes: number[][],
  start: number[],
  visit: (minors: number, majors: number, copies: number) => void,
): void {
  const ranks = new Int32Array(SUITS.length);
  const toggle = (card: Card) => {
    ranks[suitOf(card)]! ^= 1 << rankOf(card);
  };
  function extend(from: number, missing: number): void {
    if (missing === 0) {
      const copies = copiesOf(ranks, classes);
      if (copies > 0) visit(ranks[0]! | (ranks[1]! << 16), ranks[2]! | (ranks[3]! << 16), copies);
      return;
    }
    for (let index = from; index < live.length; index++) {
      toggle(live[index]!);
      extend(index + 1, missing - 1);
      toggle(live[index]!);
    }
  }
  for (const card of [...board, ...start.map((index) => live[index]!)]) toggle(card);
  extend((start.at(-1) ?? -1) + 1, variant.boardCards - board.length - start.length);
}

/** The number of distinct orders of the sets of ranks within each class; 0 unless they are in falling order. */
export function copiesOf(ranks: Int32Array, classes: number[][]): number {
  let copies = 1;
  for (const suits of classes) {
    for (let index = 1, equalRun = 1; index < suits.length; index++) {
      // Jokers borrow a suit's spare bit, but do not move when suits are swapped.
      const step = (ranks[suits[index - 1]!]! & ALL_RANKS) - (ranks[suits[index]!]! & ALL_RANKS);
      if (step < 0) return 0;
      equalRun = step === 0 ? equalRun + 1 : 1;
      copies = (copies * (index + 1)) / equalRun;
    }
  }
  return copies;
}
