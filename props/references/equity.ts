import type { Card } from '../../sim/poker/cards.ts';
import { combinations } from '../../sim/poker/combinations.ts';
import type { Combo } from '../../sim/poker/equity/range.ts';
import { evaluate } from '../../sim/poker/evaluate.ts';
import { deckCards, type Rules } from '../../sim/poker/rules.ts';

/** Each player's share of the pot, by playing out every deal of the ranges on every board. */
export function plainEquities(ranges: Combo[][], board: Card[], rules: Rules): number[] {
  const pots = ranges.map(() => 0);
  let allWeight = 0;

  function seat(hands: Card[][], weight: number): void {
    const used = [...board, ...hands.flat()];
    if (new Set(used).size < used.length) return;
    if (hands.length < ranges.length) {
      for (const combo of ranges[hands.length]!) seat([...hands, combo.cards], weight * combo.weight);
      return;
    }
    const left = deckCards(rules).filter((card) => !used.includes(card));
    for (const rest of combinations(left, 5 - board.length)) {
      const strengths = hands.map((hand) => bestStrength(hand, [...board, ...rest], rules));
      const winners = [...strengths.keys()].filter((player) => strengths[player] === Math.max(...strengths));
      for (const player of winners) pots[player]! += weight / winners.length;
      allWeight += weight;
    }
  }

  seat([], 1);
  return pots.map((pot) => pot / allWeight);
}

function bestStrength(hole: Card[], board: Card[], rules: Rules): number {
  if (hole.length === 2) return evaluate([...hole, ...board], rules);
  const fives = combinations(hole, 2).flatMap((two) => combinations(board, 3).map((three) => [...two, ...three]));
  return Math.max(...fives.map((five) => evaluate(five, rules)));
}
