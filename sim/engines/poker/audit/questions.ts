// What the audit asks of a tally. A question is a family of counts whose distribution under a fair dealer is known.

import { chiSquareTail } from '../../../core/stats/estimate/distributions.ts';
import type { Fit } from '../../../core/stats/estimate/fit.ts';
import { spellOut } from '../../../core/text/numbers.ts';
import { choose, sum } from '../cards/combinations.ts';
import { countHands } from '../count-hands.ts';
import type { TestName } from '../documents.ts';
import { byCategory, type Category } from '../evaluate/categories.ts';
import { MOST_KEY_CARDS, type Placings, type Tally } from './tally.ts';

const LEAST_EXPECTED = 5;

/**
 * Tests all counts of cards by position at once, which finds small biases that are spread over many. Pearson's sum
 * would be too large, because a card that is in one position is in no other. The covariance has two parts, which are
 * scaled apart: how a card's counts differ between positions, and their total, which a whole deck fixes.
 */
function fitGrid(counts: readonly (readonly number[])[], deals: number): Fit | undefined {
  const [positions, deckSize] = [counts.length, counts[0]!.length];
  const expected = deals / deckSize;
  if (expected < LEAST_EXPECTED) return undefined;
  const undealtShare = 1 - positions / deckSize;
  let squares = 0;
  for (let card = 0; card < deckSize; card++) {
    const mean = counts.reduce((total, row) => total + row[card]!, 0) / positions;
    for (const row of counts) squares += (row[card]! - mean) * (row[card]! - mean);
    if (undealtShare > 0) squares += (positions * (mean - expected) * (mean - expected)) / undealtShare;
  }
  const chiSquare = (squares * (deckSize - 1)) / deals;
  const degreesOfFreedom = Math.min(positions, deckSize - 1) * (deckSize - 1);
  return { chiSquare, degreesOfFreedom, pValue: chiSquareTail(chiSquare, degreesOfFreedom) };
}

/** Something that happened `observed` times in a question's `trials`. */
export interface Cell {
  what: string;
  observed: number;
  probability: number;
}

export interface Question {
  name: TestName;
  trials: number;
  cells: Cell[];
  /** A test of all the cells at once. */
  fit?: Fit | undefined;
  /** Only too many is a fault. */
  oneSided?: true;
  /** By position, then card. */
  grid?: number[][];
}

/** Past this share of the possible deals, repeats no longer come at the rate that the test assumes. */
const MOST_SHARE_DEALT = 0.02;

const upTo = (count: number): number[] => [...Array(count).keys()];

/** Those that apply to deals of this shape. `names` are those of the deck's cards. */
export function questionsOf(tally: Tally, names: readonly string[]): Question[] {
  const { shape, placings, moves } = tally;
  const { ordered, cards } = shape;
  const isWhole = cards === names.length;
  const lastNames = upTo(cards).map((position) => `the last deal's card ${position + 1}`);
  const questions = [
    !isWhole && dealt('cards', placings, names, tally),
    !isWhole && cards > 1 && together(tally, names),
    ordered && positions('positions', placings, names, tally),
    ordered && cards > 1 && neighbours(tally, names),
    ordered && cards > 1 && steps('steps', placings, 'a fresh deck', tally),
    tally.handCards > 0 && categories(tally),
    !isWhole && dealt('lastCards', moves, lastNames, tally),
    ordered && positions('lastPositions', moves, lastNames, tally),
    ordered && isWhole && steps('lastSteps', moves, 'the last deal', tally),
    repeats(tally),
  ];
  return questions.filter((question): question is Question => question !== false && question.trials > 0);
}

function gridOf({ positions }: Placings, { shape, deck }: Tally): number[][] {
  return upTo(shape.cards).map((row) => [...positions.subarray(row * deck.length, (row + 1) * deck.length)]);
}

function dealt(name: TestName, placings: Placings, names: readonly string[], tally: Tally): Question {
  const [grid, probability] = [gridOf(placings, tally), tally.shape.cards / tally.deck.length];
  const cells = names.map((card, index) => {
    return { what: `${card} is dealt`, observed: sum(grid.map((row) => row[index]!)), probability };
  });
  return { name, trials: placings.deals, cells };
}

function positions(name: TestName, placings: Placings, names: readonly string[], tally: Tally): Question {
  const [grid, probability] = [gridOf(placings, tally), 1 / tally.deck.length];
  const cells = grid.flatMap((row, position) =>
    names.map((card, index) => ({ what: `${card} in position ${position + 1}`, observed: row[index]!, probability })),
  );
  return { name, trials: placings.deals, cells, grid, fit: fitGrid(grid, placings.deals) };
}

function together({ together, placings, shape }: Tally, names: readonly string[]): Question {
  const probability = choose(shape.cards, 2) / choose(names.length, 2);
  const cells = names.flatMap((card, higher) =>
    upTo(higher).map((lower) => {
      return { what: `${names[lower]} with ${card}`, observed: together[lower * names.length + higher]!, probability };
    }),
  );
  return { name: 'together', trials: placings.deals, cells };
}

function neighbours({ placings, shape }: Tally, names: readonly string[]): Question {
  const probability = (shape.cards - 1) / (names.length * (names.length - 1));
  const cells = [...placings.neighbours.entries()].flatMap(([index, observed]) => {
    const [first, second] = [names[Math.floor(index / names.length)], names[index % names.length]];
    return first === second ? [] : { what: `${first} then ${second}`, observed, probability };
  });
  return { name: 'neighbours', trials: placings.deals, cells };
}

/**
 * Neighbours, pooled by how far apart they lay before, counting round the deck. Such a count has the factorial moments
 * of a Poisson count or less, so it is given the binomial of so many trials that it is Poisson too.
 */
function steps(name: TestName, placings: Placings, before: string, { shape, deck }: Tally): Question {
  const size = deck.length;
  const cells = upTo(size)
    .slice(1)
    .map((step) => ({
      what: `the next card lay ${step <= size / 2 ? `${step} later` : `${size - step} earlier`} in ${before}`,
      observed: sum(upTo(size).map((card) => placings.neighbours[card * size + ((card + step) % size)]!)),
      probability: 1 / (size * (size - 1)),
    }));
  return { name, trials: placings.deals * (shape.cards - 1) * size, cells };
}

function categories({ shape: { rules }, handCards, tiers, placings }: Tally): Question {
  const { total, counts } = countHands({ deck: rules.deck, jokers: rules.jokers, cards: handCards });
  const seen = byCategory(tiers, rules.deck);
  const cells = Object.entries(counts)
    .filter(([, hands]) => hands > 0)
    .map(([category, hands]) => ({
      what: `${spellOut(category)} in ${handCards} cards`,
      observed: seen[category as Category],
      probability: hands / total,
    }));
  return { name: 'categories', trials: placings.deals, cells };
}

/** A deal repeats one of the i before it with a chance of at most i in all deals; a binomial of their mean bounds it. */
function repeats(tally: Tally): Question | false {
  const { shape, deck, placings } = tally;
  const compared = shape.ordered ? Math.min(shape.cards, MOST_KEY_CARDS) : shape.cards;
  const orders = shape.ordered ? upTo(compared).reduce((product, card) => product * (card + 1), 1) : 1;
  const possible = choose(deck.length, compared) * orders;
  if (placings.deals < 2 || placings.deals > MOST_SHARE_DEALT * possible) return false;
  const what = compared < shape.cards ? `the first ${compared} cards of an earlier deal` : 'an earlier deal again';
  const cell = { what, observed: tally.countRepeats(), probability: (placings.deals - 1) / (2 * possible) };
  return { name: 'repeats', trials: placings.deals, cells: [cell], oneSided: true };
}
