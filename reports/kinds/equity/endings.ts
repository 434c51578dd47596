import { formatPercent, spellOut } from '../../../sim/core/text/numbers.ts';
import type { EquityDocument } from '../../../sim/engines/poker/documents.ts';
import { VARIANTS } from '../../../sim/engines/poker/variants/games.ts';
import { potEvents } from '../../../sim/engines/poker/variants/pots.ts';
import type { Block, Column } from '../../render/outline.ts';

/** One way to end, with each player's share of showdowns. */
export interface Ending {
  label: string;
  shares: number[];
}

const MOST_COLUMNS = 5;

/** For each pot, the categories that some player reached. */
export function categoryEndings({ players, params }: EquityDocument): Ending[][] {
  return VARIANTS[params.game].pots.map((ranking, pot) =>
    ranking
      .categories(params.deck)
      .map((name) => ({
        label: spellOut(name),
        shares: players.map((player) => (pot === 0 ? player.categories : player.lowCategories)?.[name] ?? 0),
      }))
      .filter(({ shares }) => shares.some((share) => share > 0)),
  );
}

export function endingBlocks(document: EquityDocument): Block[] {
  const { players, params } = document;
  const [highs, lows] = categoryEndings(document);
  const halves = potEvents(VARIANTS[params.game])
    .filter(([name]) => name !== 'win' && name !== 'tie')
    .map(([name, { label }]) => ({ label, shares: players.map((player) => player[name] ?? 0) }));
  return [
    ...(lows ? endingTables('How the pot splits', halves) : []),
    ...endingTables('How each player ends', highs!),
    ...(lows ? endingTables("Each player's low", lows) : []),
  ];
}

/** A few players to a table, so that a full table still fits a narrow terminal. */
function endingTables(heading: string, endings: Ending[]): Block[] {
  const percent = (share: number) => (share === 0 ? '-' : share < 5e-5 ? '<0.01%' : formatPercent(share, 2));
  const players = [...(endings[0]?.shares.keys() ?? [])];
  const tables = Array.from({ length: Math.ceil(players.length / MOST_COLUMNS) }, (_, table): Block => {
    const shown = players.slice(table * MOST_COLUMNS, (table + 1) * MOST_COLUMNS);
    return {
      type: 'table',
      columns: [{ title: '' }, ...shown.map((player): Column => ({ title: `Player ${player + 1}`, align: 'right' }))],
      rows: endings.map(({ label, shares }) => [label, ...shown.map((player) => percent(shares[player]!))]),
    };
  });
  return [{ type: 'heading', text: heading }, ...tables];
}
