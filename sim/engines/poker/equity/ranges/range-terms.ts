import { InputError, quote } from '../../../../core/input/errors.ts';
import { ACE, type Card, cardOf, isJoker, rankOf, SUIT_LETTERS, SUITS, suitOf } from '../../cards/cards.ts';
import { readCards, readRank } from '../../cards/parse-cards.ts';
import { VARIANTS, type Variant } from '../../variants/games.ts';
import { hasWilds, type Rules } from '../../variants/rules.ts';

/** The classes of hold'em hands by their exact equity against one random hand before the flop, the best first. */
export const HAND_ORDER: readonly string[] = `
  AA KK QQ JJ TT 99 88 AKs 77 AQs AJs AKo ATs AQo AJo KQs 66 A9s ATo KJs A8s KTs KQo A7s A9o KJo
  55 QJs K9s A5s A6s A8o KTo QTs A4s A7o K8s A3s QJo K9o A5o A6o Q9s K7s JTs A2s QTo 44 A4o K6s K8o Q8s
  A3o K5s J9s Q9o JTo K7o A2o K4s Q7s K6o K3s T9s J8s 33 Q6s Q8o K5o J9o K2s Q5s T8s K4o J7s Q4s Q7o T9o
  J8o K3o Q6o Q3s 98s T7s J6s K2o 22 Q2s Q5o J5s T8o J7o Q4o 97s J4s T6s J3s Q3o 98o 87s T7o J6o 96s J2s
  Q2o T5s J5o T4s 97o 86s J4o T6o 95s T3s 76s J3o 87o T2s 85s 96o J2o T5o 94s 75s T4o 93s 86o 65s 84s 95o
  T3o 92s 76o 74s T2o 54s 85o 64s 83s 94o 75o 82s 73s 93o 65o 53s 63s 84o 92o 43s 74o 72s 54o 64o 52s 62s
  83o 42s 82o 73o 53o 63o 32s 43o 72o 52o 62o 42o 32o
`
  .trim()
  .split(/\s+/);

const PERCENTAGES = /^(?:(\d+(?:\.\d+)?)%?-)?(\d+(?:\.\d+)?)%$/;
const ALL_HANDS = 1326;

/** The hands of `15%` or `5%-15%`, in whole classes; undefined when it is no such term. */
export function expandPercentage(term: string, variant: Variant, rules: Rules): Card[][] | undefined {
  const [, from = '0', to] = PERCENTAGES.exec(term) ?? [];
  if (to === undefined) return undefined;
  if (variant !== VARIANTS.holdem || rules.deck !== 'standard' || hasWilds(rules)) {
    throw new InputError(
      `${quote(term)} needs an order of hands, and there is one only for plain hold'em: list the hands`,
    );
  }
  if (Number(from) >= Number(to) || Number(to) > 100) {
    throw new InputError(`${quote(term)} must rise from 0% to at most 100%, as in 15% or 5%-15%`);
  }
  let better = 0;
  const hands = HAND_ORDER.map((name) => expandTerm(name)!).filter(({ length }) => {
    // A class is in when its middle is, which gives the nearest size to the one asked for.
    const middle = (100 * (better + length / 2)) / ALL_HANDS;
    better += length;
    return middle > Number(from) && middle <= Number(to);
  });
  if (hands.length === 0) throw new InputError(`${quote(term)} is too narrow to hold a class of hands`);
  return hands.flat();
}

/** Two ranks, and their suits: the same (`s`), different (`o`), either (empty), or named (`hh`, `sd`). */
interface HandClass {
  high: number;
  low: number;
  suits: string;
}

const HAND_CLASS = /^(10|[2-9tjqka])(10|[2-9tjqka])([so]?)$/i;
const ANY_KICKER = /^(10|[3-9tjqka])([cdhs]?)x([cdhso]?)$/i;

/** The hands of a term such as `QQ+`, `99-22`, `Axs`, `A5s-A2s` or `AhKh-AhTh`; undefined when it is no such term. */
export function expandTerm(given: string): Card[][] | undefined {
  const term = given.replace(ANY_KICKER, (_, rank, suit, kickerSuit) => `${rank}${suit}2${kickerSuit}+`);
  const ends = term.replace(/\+$/, '').split('-').map(readClass);
  const [first, second] = ends;
  if (!first || ends.length > (term.endsWith('+') ? 1 : 2) || ends.includes(undefined)) return undefined;
  const top = first.high === first.low ? { ...first, high: ACE, low: ACE } : { ...first, low: first.high - 1 };
  return classesBetween(first, second ?? (term.endsWith('+') ? top : first), term).flatMap(handsOf);
}

function readClass(text: string): HandClass | undefined {
  const [, first, second, suits = ''] = HAND_CLASS.exec(text) ?? [];
  if (!first || !second) return readNamedSuits(text);
  const ranks = [readRank(first)!, readRank(second)!];
  if (ranks[0] === ranks[1] && suits) throw new InputError(`${quote(text)} is a pair, which takes no s or o`);
  return { high: Math.max(...ranks), low: Math.min(...ranks), suits: suits.toLowerCase() };
}

function readNamedSuits(text: string): HandClass | undefined {
  const [high, low, ...more] = readCards(text)?.sort((a, b) => b - a) ?? [];
  if (low === undefined || more.length > 0 || high === low || isJoker(high!)) return undefined;
  return { high: rankOf(high!), low: rankOf(low), suits: SUIT_LETTERS[suitOf(high!)]! + SUIT_LETTERS[suitOf(low)]! };
}

function classesBetween(first: HandClass, second: HandClass, term: string): HandClass[] {
  const [from, to] = first.low <= second.low ? [first, second] : [second, first];
  const sameGap = from.high - from.low === to.high - to.low;
  const sameHigh = from.high === to.high && to.low < to.high;
  if (from.suits !== to.suits || !(sameGap || sameHigh)) {
    throw new InputError(
      `the ends of ${quote(term)} do not match; write them as in 99-22, A5s-A2s, T9s-65s or AhKh-AhTh`,
    );
  }
  return Array.from({ length: to.low - from.low + 1 }, (_, step) => ({
    high: sameGap ? from.high + step : from.high,
    low: from.low + step,
    suits: from.suits,
  }));
}

function handsOf({ high, low, suits }: HandClass): Card[][] {
  function allowed(highSuit: number, lowSuit: number): boolean {
    if (suits.length === 2) return suits === SUIT_LETTERS[highSuit]! + SUIT_LETTERS[lowSuit]!;
    return high === low ? highSuit > lowSuit : suits === '' || (suits === 's') === (highSuit === lowSuit);
  }
  return SUITS.flatMap((highSuit) =>
    SUITS.filter((lowSuit) => allowed(highSuit, lowSuit)).map((lowSuit) => [
      cardOf(high, highSuit),
      cardOf(low, lowSuit),
    ]),
  );
}
