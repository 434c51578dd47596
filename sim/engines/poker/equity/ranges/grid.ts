import { type Card, isJoker, RANK_LETTERS, rankOf, suitOf } from '../../cards/cards.ts';

/** The ranks along each side of the grid. */
export const GRID_RANKS: readonly string[] = [...RANK_LETTERS].reverse();

/** The 169 classes of two cards as players lay them out: pairs on the diagonal, with the suited hands above it. */
export const GRID: readonly string[][] = GRID_RANKS.map((first, row) =>
  GRID_RANKS.map((second, column) => {
    if (row === column) return first + second;
    return row < column ? `${first}${second}s` : `${second}${first}o`;
  }),
);

/** Of two cards, the higher first. A hand with a joker is `X`, which has no cell. */
export function classOf([high, low]: Card[]): string {
  if (isJoker(high!)) return 'X';
  const ranks = RANK_LETTERS[rankOf(high!)]! + RANK_LETTERS[rankOf(low!)]!;
  return rankOf(high!) === rankOf(low!) ? ranks : ranks + (suitOf(high!) === suitOf(low!) ? 's' : 'o');
}
