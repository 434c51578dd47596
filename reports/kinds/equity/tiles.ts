import { intervalTitle } from '../../../sim/core/text/estimates.ts';
import { SUIT_LETTERS } from '../../../sim/engines/poker/cards/cards.ts';
import type { EquityDocument } from '../../../sim/engines/poker/documents.ts';
import { GRID, GRID_RANKS } from '../../../sim/engines/poker/equity/ranges/grid.ts';

type Player = EquityDocument['players'][number];
export type Part = NonNullable<Player['hands']>[number];

/** A breakdown as a table with a column for each rank. A tile has no `part` where its cards cannot come. */
export type TileRow = { label: string; tiles: { name: string; part: Part | undefined }[] };

/** Undefined for a player with one hand, or with hands that have no grid. */
export function tilesOf({ hands = [], grid }: Player, by: EquityDocument['by']): TileRow[] | undefined {
  const row = (label: string, names: readonly string[], parts: Part[]) => {
    return { label, tiles: names.map((name) => ({ name, part: parts.find(({ cards }) => cards === name) })) };
  };
  if (by === 'card') {
    return [...SUIT_LETTERS].reverse().map((suit) =>
      row(
        suit,
        GRID_RANKS.map((rank) => rank + suit),
        hands,
      ),
    );
  }
  return grid && grid.length > 1 ? GRID.map((names, index) => row(GRID_RANKS[index]!, names, grid)) : undefined;
}

/** Never 0 or 100 for a share that is neither. */
export function wholePercent(share: number): string {
  const percent = Math.round(100 * share);
  return percent === 0 && share > 0 ? '<1' : percent === 100 && share < 1 ? '>99' : String(percent);
}

/** Sentences on what the figures in the tiles mean, and for a sample how far they may be out. */
export function tileCaption(rows: TileRow[], { by, method, confidence = 0.95 }: EquityDocument): string[] {
  const meaning =
    by === 'card' ? 'Equity in % if this card comes next.' : 'Equity in %, with suited hands above the diagonal.';
  if (method === 'exact') return [meaning];
  const margins = rows.flatMap(({ tiles }) =>
    tiles.map(({ part }) => (part ? Math.max(part.high - part.equity, part.equity - part.low) : 0)),
  );
  const widest = Math.ceil(1000 * Math.max(...margins)) / 10;
  return [meaning, `The widest ${intervalTitle(confidence)} is ± ${widest} points.`];
}
