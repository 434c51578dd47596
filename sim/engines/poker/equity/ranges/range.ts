import { checkOptions } from '../../../../core/input/check-options.ts';
import { InputError, quote } from '../../../../core/input/errors.ts';
import { type Card, formatCards, isJoker, rankOf } from '../../cards/cards.ts';
import { combinations, sum } from '../../cards/combinations.ts';
import { splitWords } from '../../cards/parse-cards.ts';
import { type Game, parseGame, VARIANTS, type Variant } from '../../variants/games.ts';
import { checkInDeck, deckCards, parseRules, type RuleOptions, type Rules } from '../../variants/rules.ts';
import { type CardSet, cardSet, keyWithin, listCards, overlap, union } from '../card-set.ts';
import { expandPercentage, expandTerm } from './range-terms.ts';
import { readTerms, refuseTerm, takesPairs } from './read-terms.ts';

const MOST_TESTS = 20_000_000;

/** The cards that some hand of these ranges holds. */
export function cardsOfRanges(ranges: readonly CardSet[][]): CardSet {
  return ranges.flat().reduce(union, cardSet([]));
}

/** Searches for one way to give every range a hand, narrowest range first. */
export function checkRangesFit(given: CardSet[][]): void {
  const ranges = given.toSorted((a, b) => a.length - b.length);
  const wanted = ranges.map((_, seat) => cardsOfRanges(ranges.slice(seat)));
  const deadEnds = ranges.map(() => new Set<string>());
  let tests = 0;

  function fits(seat: number, used: CardSet): boolean {
    if (seat === ranges.length) return true;
    const key = keyWithin(used, wanted[seat]!);
    if (deadEnds[seat]!.has(key)) return false;
    tests += ranges[seat]!.length;
    if (tests > MOST_TESTS) {
      throw new InputError('these ranges cannot be dealt together, or so rarely that a long search found no way');
    }
    if (ranges[seat]!.some((hand) => !overlap(hand, used) && fits(seat + 1, union(used, hand)))) return true;
    deadEnds[seat]!.add(key);
    return false;
  }

  const needed = sum(ranges.map((hands) => listCards(hands[0]!).length));
  if (needed > listCards(cardsOfRanges(ranges)).length || !fits(0, cardSet([]))) {
    throw new InputError('these ranges cannot be dealt together: some card would always be in two hands');
  }
}

/** One hand of a range. */
export interface Combo {
  /** From the highest card down. */
  cards: Card[];
  /** Above 0 and at most 1. */
  weight: number;
}

const RANDOM = /^(random|any)$/i;

/**
 * The hands of a range such as `QQ+,AKs,JTo:0.25`, `15%`, `AcQc` or `random`. A later term sets the weight of a hand
 * that an earlier one named, and a weight of 0 takes it out. `game` is `holdem` by default.
 * @throws InputError for any term that does not parse.
 */
export function parseRange(range: string, options: RuleOptions & { game?: Game } = {}): Combo[] {
  checkOptions('parseRange', options, 'wild jokers deck game');
  return rangeCombos(range, parseRules(options), VARIANTS[parseGame(options.game)]);
}

export function isRandom(range: string): boolean {
  return RANDOM.test(splitWords(range).join(' '));
}

/** The most jokers that one hand of the range holds. */
export function jokersIn(range: string, variant: Variant): number {
  const jokers = readTerms(range, variant).map(({ body }) =>
    typeof body === 'string' ? 0 : body.filter(isJoker).length,
  );
  return jokers.reduce((most, count) => Math.max(most, count), 0);
}

export function rangeCombos(range: string, rules: Rules, variant: Variant): Combo[] {
  const combos = new Map<string, Combo>();
  // Only the last mention of a term matters, so each is expanded once however often it is repeated.
  const lastTerms = new Map(
    readTerms(range, variant).map((term, index) => [String(term.body).toLowerCase(), { ...term, index }]),
  );
  for (const { body, weight } of [...lastTerms.values()].sort((a, b) => a.index - b.index)) {
    for (const hand of typeof body === 'string' ? expandWord(body, rules, variant) : expandJokers(body, rules)) {
      const cards = hand.toSorted((a, b) => b - a);
      combos.set(cards.join(), { cards, weight });
    }
  }
  const weighted = [...combos.values()].filter((combo) => combo.weight > 0);
  if (weighted.length === 0) throw new InputError('the range holds no hand');
  checkSameSize([...combos.values()], 'the hands of a range');
  return weighted;
}

export function checkSameSize(hands: Combo[], what: string): void {
  const other = hands.find(({ cards }) => cards.length !== hands[0]!.cards.length);
  if (!other) return;
  const [first, second] = [hands[0]!, other].map(({ cards }) => quote(formatCards(cards)));
  throw new InputError(`${what} must have the same number of cards, which ${first} and ${second} do not`);
}

function expandWord(word: string, rules: Rules, variant: Variant): Card[][] {
  if (RANDOM.test(word) && !variant.finalCards) return combinations(deckCards(rules), variant.givenCards.fewest);
  const hands =
    expandPercentage(word, variant, rules) || (takesPairs(variant) && expandTerm(word)) || refuseTerm(word, variant);
  const inDeck = hands.filter((hand) => hand.every((card) => rankOf(card) >= rules.lowestRank));
  if (inDeck.length === 0) throw new InputError(`${quote(word)} has no hand in the short deck (sixes to aces)`);
  return inDeck;
}

/** Jokers are all alike, so a hand with one stands for a hand with each joker of the deck. */
function expandJokers(hand: Card[], rules: Rules): Card[][] {
  checkInDeck(hand, rules);
  const others = hand.filter((card) => !isJoker(card));
  const choices = combinations(deckCards(rules).filter(isJoker), hand.length - others.length);
  if (choices.length === 0) throw new InputError(`the deck has too few jokers for ${formatCards(hand)}`);
  return choices.map((jokers) => [...others, ...jokers]);
}
