import { choose, sum } from '../../cards/combinations.ts';
import { countHandsOf, type Situation } from '../situation.ts';
import { alikeSuits, boardStarts } from './boards.ts';

/** How to go through every board and every deal. It depends on the situation alone, never on the workers. */
export interface EnumerationPlan {
  /** The player in each seat, with the widest range last. */
  seated: number[];
  suitClasses: number[][];
  /** Whether the last range is weighed through its sums, in place of hand by hand. */
  sumsLastRange: boolean;
  /** A slice takes one share of the boards, and one share of the hands in the last seat but one. */
  boardShares: number;
  handShares: number;
  /** The work, in steps of about one comparison of two hands. Infinite if the hands are too many to list. */
  steps: number;
}

const STEPS_PER_SLICE = 2e7;
const MOST_SLICES = 20_000;
const MOST_LISTED_HANDS = 1_000_000;
const FOUR_CARD_SCORE_STEPS = 50;
const SUMMING_STEPS = 6000;
// Subtracting sums would lose the lighter hands of a range in the rounding of the heavier ones.
const LEAST_SUMMED_WEIGHT = 1e-4;

/** The steps that it takes to score one hand on one board. */
export function scoringSteps({ variant, holeCards }: Situation): number {
  return variant.pots.length * (variant.playsTwo ? (FOUR_CARD_SCORE_STEPS * choose(holeCards, 2)) / choose(4, 2) : 1);
}

export function planEnumeration(situation: Situation): EnumerationPlan {
  const { players, variant, live, board } = situation;
  const counts = players.map((player) => countHandsOf(player, situation));
  const seated = [...players.keys()].sort((a, b) => counts[a]! - counts[b]!);
  const sizes = seated.map((player) => counts[player]!);
  const suitClasses = alikeSuits(situation);
  const orders = (suits: number[]) => suits.reduce((product, _, index) => product * (index + 1), 1);
  const allBoards = choose(live.length, variant.boardCards - board.length);
  const boards = Math.ceil(suitClasses.reduce((left, suits) => left / orders(suits), allBoards));

  const { handByHand, summed } = seatingSteps(situation, sizes);
  const sumsLastRange = canSum(situation) && summed < handByHand;
  const stepsPerBoard = 20 + sum(sizes) * scoringSteps(situation) + (sumsLastRange ? summed : handByHand);
  const steps = sum(sizes) > MOST_LISTED_HANDS ? Infinity : 4 * allBoards + boards * stepsPerBoard;

  const slices = Math.min(Math.ceil(steps / STEPS_PER_SLICE), MOST_SLICES);
  const boardShares = Math.min(slices, boardStarts(situation).length);
  const handShares = Math.min(Math.floor(slices / boardShares), sizes.at(-2)!);
  return { seated, suitClasses, sumsLastRange, boardShares, handShares, steps };
}

export function canSum({ players, variant, holeCards }: Situation): boolean {
  const isHeavy = players.every(({ hands = [] }) => hands.every(({ weight }) => weight >= LEAST_SUMMED_WEIGHT));
  return holeCards === 2 && variant.pots.length === 1 && isHeavy;
}

/** The steps that it takes to seat the players in every way on one board, by either method. */
function seatingSteps({ holeCards, by }: Situation, sizes: number[]): { handByHand: number; summed: number } {
  const deals = sizes.slice(0, -1).reduce((product, size) => product * size, 1);
  const heldCards = holeCards * (sizes.length - 1);
  const creditSteps = by ? sizes.length : 0;
  const summing = (count: number) => SUMMING_STEPS + count * (10 + heldCards ** 2 + 3 * creditSteps);
  return {
    handByHand: deals * (sizes.at(-1)! * (1 + creditSteps) + heldCards),
    summed: summing(deals) + (by === 'hand' ? summing((deals / sizes.at(-2)!) * sizes.at(-1)!) : 0),
  };
}
