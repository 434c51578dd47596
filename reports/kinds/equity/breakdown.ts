import { intervalTitle } from '../../../sim/core/text/estimates.ts';
import { formatCount, formatPercent } from '../../../sim/core/text/numbers.ts';
import type { EquityDocument } from '../../../sim/engines/poker/documents.ts';
import { GRID_RANKS } from '../../../sim/engines/poker/equity/ranges/grid.ts';
import type { Block, Cell, Column } from '../../render/outline.ts';
import { type Part, type TileRow, tileCaption, tilesOf, wholePercent } from './tiles.ts';

const TILE_CHARACTERS = 4;
const LISTED_AT_EACH_END = 6;

export function breakdownBlocks(document: EquityDocument, names: string[]): Block[] {
  const { by, players } = document;
  const blocks = players.flatMap((player, index): Block[] => {
    const { hands = [] } = player;
    if (hands.length < 2) return [];
    const rows = tilesOf(player, by);
    // A cell of the grid averages hands that a board can set far apart.
    const isListed = by === 'hand' && (!rows || document.params.board !== '');
    const title = `Player ${index + 1} (${names[index]}) by ${by === 'card' ? 'next card' : 'hand'}`;
    return [
      ...(rows ? [tileBlock(title, rows, document)] : []),
      ...(isListed ? listBlocks(title, hands, document) : []),
    ];
  });
  const nothing: Block = { type: 'text', text: 'No player has a list of hands to tell apart.', tone: 'warning' };
  return by && blocks.length === 0 ? [nothing] : blocks;
}

/** One block in a fixed-width font, which a page replaces by its chart. */
function tileBlock(title: string, rows: TileRow[], document: EquityDocument): Block {
  const line = (label: string, cells: readonly string[]) =>
    label + cells.map((cell) => cell.padStart(TILE_CHARACTERS)).join('');
  const lines = rows.map(({ label, tiles }) =>
    line(
      label,
      tiles.map(({ part }) => (part ? wholePercent(part.equity) : '·')),
    ),
  );
  return { type: 'verbatim', lines: [title, line(' ', GRID_RANKS), ...lines, ...tileCaption(rows, document)] };
}

function listBlocks(title: string, hands: Part[], { method, confidence = 0.95 }: EquityDocument): Block[] {
  const ranked = hands.toSorted((a, b) => b.equity - a.equity);
  const leftOut = ranked.splice(LISTED_AT_EACH_END, ranked.length - 2 * LISTED_AT_EACH_END).length;
  const columns: Column[] = [
    { title: 'Hand' },
    { title: 'Equity', align: 'right' },
    { title: method === 'exact' ? '' : intervalTitle(confidence), align: 'right' },
    { title: '', optional: true },
  ];
  const rows = ranked.map(({ cards, equity, low, high }): Cell[] => [
    cards,
    formatPercent(equity, 2),
    method === 'exact' ? '' : `${formatPercent(low, 2)} to ${formatPercent(high, 2)}`,
    { bar: equity },
  ]);
  const heading = leftOut > 0 ? `${title}: the best and the worst of ${formatCount(hands.length, 'hand')}` : title;
  return [
    { type: 'heading', text: heading },
    { type: 'table', columns, rows },
  ];
}
