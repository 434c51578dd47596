import { InputError, quote } from '../../../../core/input/errors.ts';
import { ACE, type Card, cardOf, isJoker, rankOf, SUIT_LETTERS, SUITS, suitOf } from '../../cards/cards.ts';
import { readCards, readRank } from '../../cards/parse-cards.ts';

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
