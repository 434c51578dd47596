// Every game is one description here. `hand`, the ranges, both methods of equity and the reports read it.

import { InputError } from '../../../core/input/errors.ts';
import type { Card } from '../cards/cards.ts';
import { combinations } from '../cards/combinations.ts';
import { categoriesOf, TIER_CATEGORIES } from '../evaluate/categories.ts';
import { evaluate } from '../evaluate/evaluate.ts';
import { type HandValue, handValue } from '../evaluate/hand-value.ts';
import {
  aceToFive,
  eightOrBetter,
  LOW_TIERS,
  type LowStrength,
  lowOfCards,
  lowValue,
} from '../evaluate/low-strength.ts';
import { rankStrength, suitStrength } from '../evaluate/strength.ts';
import { type Deck, hasWilds, parseChoice, type Rules } from './rules.ts';

/** An order of hands. The greater strength always wins, and 0 is a hand that does not qualify. */
export interface Ranking {
  /** Of the best five in five to seven cards. */
  strength(cards: readonly Card[], rules: Rules): number;
  value(cards: readonly Card[], rules: Rules): HandValue;
  /** The two parts of a strength, from which the kernel's tables are filled. */
  ofRanks: typeof rankStrength;
  ofSuit: typeof suitStrength;
  /** The category of each tier, and those that can occur, from the best down. */
  tiers: readonly string[];
  categories(deck: Deck): string[];
}

export const HIGH: Ranking = {
  strength: evaluate,
  value: handValue,
  ofRanks: rankStrength,
  ofSuit: suitStrength,
  tiers: TIER_CATEGORIES,
  categories: categoriesOf,
};

const BEST_LOWS_FIRST = LOW_TIERS.toReversed();

export const ACE_TO_FIVE: Ranking = lowRanking(aceToFive, BEST_LOWS_FIRST.slice(0, -1));
export const EIGHT_OR_BETTER: Ranking = lowRanking(eightOrBetter, [...BEST_LOWS_FIRST.slice(0, 4), 'noLow']);

function lowRanking(ofRanks: LowStrength, categories: string[]): Ranking {
  return {
    strength: (cards) => lowOfCards(cards, ofRanks),
    value: lowValue,
    ofRanks,
    ofSuit: () => 0,
    tiers: LOW_TIERS,
    categories: () => categories,
  };
}

export interface Variant {
  title: string;
  /** How many cards a player may be given in a question. */
  givenCards: { fewest: number; most: number };
  /** How many a player ends with, the rest being still to come. Absent where all are given. */
  finalCards?: number;
  boardCards: number;
  /** Whether exactly two hole cards play with three of the board, in place of any five. */
  playsTwo: boolean;
  /** What wins the pot, or each half of it. If nobody qualifies for the second half, the first takes all. */
  pots: readonly [Ranking] | readonly [Ranking, Ranking];
}

export const BOARD_CARDS = 5;

const HOLDEM = { givenCards: { fewest: 2, most: 2 }, boardCards: BOARD_CARDS, playsTwo: false };
const OMAHA = { givenCards: { fewest: 4, most: 6 }, boardCards: BOARD_CARDS, playsTwo: true };
const STUD = { givenCards: { fewest: 1, most: 7 }, finalCards: 7, boardCards: 0, playsTwo: false };

export const GAMES = ['holdem', 'omaha', 'holdem-hilo', 'omaha-hilo', 'stud', 'stud-hilo', 'razz'] as const;
export type Game = (typeof GAMES)[number];

export const VARIANTS: Record<Game, Variant> = {
  holdem: { title: "hold'em", ...HOLDEM, pots: [HIGH] },
  omaha: { title: 'Omaha', ...OMAHA, pots: [HIGH] },
  'holdem-hilo': { title: "hold'em hi-lo", ...HOLDEM, pots: [HIGH, EIGHT_OR_BETTER] },
  'omaha-hilo': { title: 'Omaha hi-lo', ...OMAHA, pots: [HIGH, EIGHT_OR_BETTER] },
  stud: { title: 'stud', ...STUD, pots: [HIGH] },
  'stud-hilo': { title: 'stud hi-lo', ...STUD, pots: [HIGH, EIGHT_OR_BETTER] },
  razz: { title: 'razz', ...STUD, pots: [ACE_TO_FIVE] },
};

export function parseGame(game: string | undefined): Game {
  return parseChoice('game', game, GAMES);
}

/** Houses differ on what a wild card or a short deck does to a low, so no answer would be right for all. */
export function checkRulesFit({ title, pots }: Variant, rules: Rules): void {
  if (pots.every((ranking) => ranking === HIGH)) return;
  const extra = hasWilds(rules) ? 'wild cards or jokers' : rules.deck === 'short' && 'the short deck';
  if (extra) throw new InputError(`${title} cannot be played with ${extra}: lows then have no settled rule`);
}

export function takesCards({ givenCards: { fewest, most } }: Variant, count: number): boolean {
  return count >= fewest && count <= most;
}

/** `2`, or `4 to 6`. */
export function describeGivenCards({ givenCards: { fewest, most } }: Variant): string {
  return fewest === most ? String(most) : `${fewest} to ${most}`;
}

/** The cards from which a player's best hand is taken: all of them, or the best five that may be combined. */
export function playingCards(hole: Card[], board: Card[], variant: Variant, ranking: Ranking, rules: Rules): Card[] {
  if (!variant.playsTwo) return [...hole, ...board];
  const fives = combinations(hole, 2).flatMap((two) => combinations(board, 3).map((three) => [...two, ...three]));
  const strengths = fives.map((five) => ranking.strength(five, rules));
  return fives[strengths.indexOf(Math.max(...strengths))]!;
}
