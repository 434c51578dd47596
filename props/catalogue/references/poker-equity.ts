// Equity by playing out every deal and every board, one at a time.
import { CARD_COUNT, type Card, formatCard, formatCards } from '../../../sim/engines/poker/cards/cards.ts';
import { combinations } from '../../../sim/engines/poker/cards/combinations.ts';
import { isRandom, rangeCombos } from '../../../sim/engines/poker/equity/ranges/range.ts';
import type { Situation } from '../../../sim/engines/poker/equity/situation.ts';
import { evaluate } from '../../../sim/engines/poker/evaluate/evaluate.ts';
import { categoryOf } from '../../../sim/engines/poker/evaluate/strength.ts';
import { deckCards } from '../../../sim/engines/poker/variants/rules.ts';
import { referenceLow } from './poker.ts';

/** Each figure is a share of all showdowns. `parts` has, for each hand and next card, its weight and its pots. */
interface ReferenceShares {
  equity: number;
  /** `win`, `tie`, `winsHigh`, `winsLow`, `quartered` and the categories of high hands. */
  events: Record<string, number>;
  parts: Record<string, { weight: number; pots: number }>;
}

type Deal = { holes: Card[][]; rest: Card[]; weight: number };

const CARD_NAMES = Array.from({ length: CARD_COUNT }, (_, card) => formatCard(card));

export function referenceEquity(situation: Situation): ReferenceShares[] {
  const deals = everyDeal(situation);
  const whole = deals.reduce((total, { weight }) => total + weight, 0);
  const players = situation.players.map((): ReferenceShares => ({ equity: 0, events: {}, parts: {} }));
  for (const { holes, rest, weight } of deals) {
    const hands = holes.map((hole) => judge(hole, [...situation.board, ...rest], situation));
    const highs = sharesOfPot(hands.map(({ high }) => high));
    const lows = sharesOfPot(hands.map(({ low }) => low));
    const pots = [highs, lows].filter((pot) => pot.some((share) => share > 0));
    players.forEach((own, player) => {
      const share = pots.reduce((total, pot) => total + pot[player]! / pots.length, 0);
      const { high } = hands[player]!;
      const chance = weight / whole;
      own.equity += share * chance;
      count(own, 'win', share === 1, chance);
      count(own, 'tie', share > 0 && share < 1, chance);
      count(own, 'quartered', share === 0.25, chance);
      count(own, 'winsHigh', highs[player]! > 0, chance);
      count(own, 'winsLow', lows[player]! > 0, chance);
      if (high !== undefined) count(own, categoryOf(high), true, chance);
      for (const name of [formatCards(holes[player]!), ...rest.map((card) => CARD_NAMES[card]!)]) {
        own.parts[name] ??= { weight: 0, pots: 0 };
        own.parts[name].weight += chance;
        own.parts[name].pots += share * chance;
      }
    });
  }
  return players;
}

function count({ events }: ReferenceShares, name: string, holds: boolean, chance: number): void {
  events[name] = (events[name] ?? 0) + (holds ? chance : 0);
}

function everyDeal({ players, board, dead, rules, variant, holeCards }: Situation): Deal[] {
  const ranges = players.map(({ range }) =>
    isRandom(range) ? [{ cards: [], weight: 1 }] : rangeCombos(range, rules, variant),
  );
  const deck = deckCards(rules).filter((card) => !board.includes(card) && !dead.includes(card));
  const left = (held: Card[]) => deck.filter((card) => !held.includes(card));
  let deals: Deal[] = [{ holes: [], rest: [], weight: 1 }];
  for (const range of ranges) {
    deals = deals.flatMap(({ holes, weight }) => {
      const free = left(holes.flat());
      const fitting = range.filter(({ cards }) => cards.every((card) => free.includes(card)));
      return fitting.map((combo) => ({ holes: [...holes, combo.cards], rest: [], weight: weight * combo.weight }));
    });
  }
  for (const player of players.keys()) {
    deals = deals.flatMap((deal) => {
      const hole = deal.holes[player]!;
      const endings = combinations(left(deal.holes.flat()), holeCards - hole.length);
      return endings.map((more) => ({
        ...deal,
        holes: deal.holes.with(
          player,
          [...hole, ...more].sort((a, b) => b - a),
        ),
      }));
    });
  }
  const toCome = variant.boardCards - board.length;
  return deals.flatMap((deal) => combinations(left(deal.holes.flat()), toCome).map((rest) => ({ ...deal, rest })));
}

/** The greater number wins. The rules come from the game's name, and not from its description. */
function judge(
  hole: Card[],
  board: Card[],
  { game, rules }: Situation,
): { high: number | undefined; low: number | undefined } {
  const choices = game.startsWith('omaha')
    ? combinations(hole, 2).flatMap((two) => combinations(board, 3).map((three) => [...two, ...three]))
    : [[...hole, ...board]];
  const lows = game === 'razz' || game.endsWith('hilo') ? choices.map(referenceLow) : [];
  const counted = lows.filter(({ isEightOrBetter }) => isEightOrBetter || game === 'razz');
  return {
    high: game === 'razz' ? undefined : Math.max(...choices.map((cards) => evaluate(cards, rules))),
    low: counted.length === 0 ? undefined : Math.max(...counted.map(({ score }) => -score)),
  };
}

function sharesOfPot(strengths: (number | undefined)[]): number[] {
  const best = Math.max(...strengths.filter((strength) => strength !== undefined));
  const ways = strengths.filter((strength) => strength === best).length;
  return strengths.map((strength) => (strength === best ? 1 / ways : 0));
}
