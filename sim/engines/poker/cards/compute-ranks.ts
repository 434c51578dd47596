import { InputError, quote } from '../../../core/input/errors.ts';
import { isJoker, RANK_LETTERS, rankOf } from './cards.ts';
import { type CardsText, readCards, readRank, splitWords } from './parse-cards.ts';

const COUNT_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');

/**
 * Spells out how often each rank occurs, in order of first appearance. It reads bare ranks, which keep their first
 * spelling, or whole cards.
 * @example computeRanks('q 3 4 3 4') // 'one q two 3 two 4'
 */
export function computeRanks(ranks: CardsText): string {
  const seen = new Map<number, { spelling: string; count: number }>();
  for (const [rank, spelling] of splitWords(ranks).flatMap(ranksIn)) {
    const entry = seen.get(rank) ?? { spelling, count: 0 };
    entry.count++;
    seen.set(rank, entry);
  }
  return [...seen.values()].map(({ spelling, count }) => `${COUNT_WORDS[count] ?? count} ${spelling}`).join(' ');
}

function ranksIn(word: string): [rank: number, spelling: string][] {
  const rank = readRank(word);
  if (rank !== undefined) return [[rank, word]];
  const cards = readCards(word);
  if (!cards) throw new InputError(`unknown rank ${quote(word)}: write 2-9, T or 10, J, Q, K or A`);
  return cards.map((card) => {
    const letter = isJoker(card) ? 'joker' : RANK_LETTERS[rankOf(card)]!.toLowerCase();
    return [rankOf(card), letter === 't' ? '10' : letter];
  });
}
