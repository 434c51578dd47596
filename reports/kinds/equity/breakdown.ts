import { intervalTitle } from '../../../sim/core/text/estimates.ts';
import { formatCount, formatPercent } from '../../../sim/core/text/numbers.ts';
import { SUIT_LETTERS } from '../../../sim/engines/poker/cards/cards.ts';
import type { EquityDocument } from '../../../sim/engines/poker/documents.ts';
import { GRID, GRID_RANKS } from '../../../sim/engines/poker/equity/ranges/grid.ts';
import * as block from '../../render/block.ts';
import { BAR_COLUMN, type Block, type Cell, right } from '../../render/outline.ts';

type Player = EquityDocument['players'][number];
type Part = NonNullable<Player['hands']>[number];

/** A breakdown as a table with a column for each rank. A tile has no `part` where its cards cannot come. */
type TileRow = { label: string; tiles: { name: string; part: Part | undefined }[] };

const TILE_CHARACTERS = 4;
const LISTED_AT_EACH_END = 10;

export function breakdownBlocks(document: EquityDocument, names: string[]): Block[] {
  const { by, players } = document;
  const blocks = players.flatMap((player, index): Block[] => {
    const { hands = [], grid = [] } = player;
    if (hands.length < 2) return [];
    const rows = tilesOf(player, by);
    // A cell of the grid averages hands that a board can set far apart.
    const listed = rows && document.params.board === '' ? grid : hands;
    const title = `Player ${index + 1} (${names[index]}) by ${by === 'card' ? 'next card' : 'hand'}`;
    return block.all(rows && tileBlock(title, rows, document), by === 'hand' && listBlocks(title, listed, document));
  });
  const nothing: Block = block.text('No player has a list of hands to tell apart.', 'warning');
  return by && blocks.length === 0 ? [nothing] : blocks;
}

/** One block in a fixed-width font, which a page replaces by its chart. */
function tileBlock(title: string, rows: TileRow[], document: EquityDocument): Block {
  const line = (label: string, cells: readonly string[]) =>
    label + cells.map((cell) => cell.padStart(TILE_CHARACTERS)).join('');
  const textOf = ({ part }: TileRow['tiles'][number]) => (part ? wholePercent(part.equity) : '·');
  const lines = rows.map(({ label, tiles }) => line(label, tiles.map(textOf)));
  return block.verbatim([title, line(' ', GRID_RANKS), ...lines, ...tileCaption(rows, document)]);
}

function listBlocks(title: string, hands: Part[], { method, confidence = 0.95 }: EquityDocument): Block[] {
  const ranked = hands.toSorted((a, b) => b.equity - a.equity);
  const equities = ranked.map(({ equity }) => formatPercent(equity, 2));
  const leftOut = ranked.splice(LISTED_AT_EACH_END, ranked.length - 2 * LISTED_AT_EACH_END).length;
  const columns = [
    right(''),
    'Hand',
    right('Equity'),
    right(method === 'exact' ? '' : intervalTitle(confidence)),
    BAR_COLUMN,
  ];
  const rows = ranked.map(({ cards, equity, low, high }): Cell[] => [
    String(equities.indexOf(formatPercent(equity, 2)) + 1),
    cards,
    formatPercent(equity, 2),
    method === 'exact' ? '' : `${formatPercent(low, 2)} to ${formatPercent(high, 2)}`,
    { bar: equity },
  ]);
  const heading =
    leftOut > 0
      ? `${title}: the best and the worst of ${formatCount(hands.length, 'hand')}`
      : `${title}, the best first`;
  return [block.heading(heading), block.table(columns, rows)];
}

/** Undefined for a player with one hand, or with hands that have no grid. */
export function tilesOf({ hands = [], grid }: Player, by: EquityDocument['by']): TileRow[] | undefined {
  const row = (label: string, names: readonly string[], parts: Part[]) => {
    return { label, tiles: names.map((name) => ({ name, part: parts.find(({ cards }) => cards === name) })) };
  };
  if (by === 'card') {
    const cardsOf = (suit: string) => GRID_RANKS.map((rank) => rank + suit);
    return [...SUIT_LETTERS].reverse().map((suit) => row(suit, cardsOf(suit), hands));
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
