// What an audit counts, found by listing in words all that happens in each deal.

import { spellOut } from '../../../sim/core/text/numbers.ts';
import { deckCards, type Rules } from '../../../sim/engines/poker/variants/rules.ts';
import { referenceHand } from './poker.ts';

/** Every event of the deals, as often as it happens. A card is its index in the deck. */
export function referenceEvents(deals: number[][], names: string[], rules: Rules): string[] {
  const deck = deckCards(rules);
  const step = (from: number, to: number): string => {
    const ahead = (to - from + deck.length) % deck.length;
    return `the next card lay ${ahead <= deck.length / 2 ? `${ahead} later` : `${deck.length - ahead} earlier`}`;
  };
  return deals.flatMap((deal, index) => {
    const last = deals[index - 1] ?? [];
    const events = deal.flatMap((card, position) => {
      const [next, before] = [deal[position + 1], `the last deal's card ${last.indexOf(card) + 1}`];
      return [
        `${names[card]} is dealt`,
        `${names[card]} in position ${position + 1}`,
        ...deal.filter((other) => other > card).map((other) => `${names[card]} with ${names[other]}`),
        ...(last.includes(card) ? [`${before} is dealt`, `${before} in position ${position + 1}`] : []),
        ...(next === undefined ? [] : [`${names[card]} then ${names[next]}`, `${step(card, next)} in a fresh deck`]),
        ...(next === undefined || index === 0
          ? []
          : [`${step(last.indexOf(card), last.indexOf(next))} in the last deal`]),
      ];
    });
    const hand = deal.slice(0, 7).map((card) => deck[card]!);
    if (hand.length >= 5) events.push(`${spellOut(referenceHand(hand, rules).category)} in ${hand.length} cards`);
    return events;
  });
}

/** How many deals start with the nine cards of an earlier one, or without an order, hold the same cards. */
export function referenceRepeats(deals: number[][], ordered: boolean): number {
  return deals.length - new Set(deals.map((deal) => String(ordered ? deal.slice(0, 9) : deal.toSorted()))).size;
}
