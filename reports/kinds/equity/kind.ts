import { intervalTitle } from '../../../sim/core/text/estimates.ts';
import {
  decimalsFor,
  formatCompact,
  formatCount,
  formatFixed,
  formatNumber,
  formatPercent,
  formatSeconds,
  formatShare,
  spellOut,
} from '../../../sim/core/text/numbers.ts';
import type { EquityDocument } from '../../../sim/engines/poker/documents.ts';
import { VARIANTS } from '../../../sim/engines/poker/variants/games.ts';
import { potEvents } from '../../../sim/engines/poker/variants/pots.ts';
import type { Chart, Row } from '../../charts/chart.ts';
import { estimateRow, type Figure, type FigureGroup, percentTick } from '../../charts/figure.ts';
import { confidenceFlag, shellCommand } from '../../commands/shell-command.ts';
import { type Kind, type Table, tableOf } from '../../kind.ts';
import * as block from '../../render/block.ts';
import {
  BAR_COLUMN,
  type Block,
  type Cell,
  type Outline,
  optional,
  quiet,
  right,
  strong,
} from '../../render/outline.ts';
import { ruleFlags, titleWithRules } from '../poker-rules.ts';
import { breakdownBlocks, tileCaption, tilesOf, wholePercent } from './breakdown.ts';

type Player = EquityDocument['players'][number];

/** One way to end, with each player's share of showdowns. */
interface HandShares {
  label: string;
  shares: number[];
}

const MOST_NAME_CHARACTERS = 20;
const EXACT_DECIMALS = 4;
const MOST_COLUMNS = 5;
const HEADS_UP = 2;

export const equity: Kind<EquityDocument> = {
  outline: equityOutline,
  table: equityTable,
  pictures: equityFigures,
  provenance: ({ params, seed }) => ({ facts: seed === undefined ? [] : [['Seed', seed]], params }),
};

export function equityOutline(document: EquityDocument): Outline {
  const { params } = document;
  const street = VARIANTS[params.game].boardCards > 0 && 'before the flop';
  const place = [params.board ? `on ${params.board}` : street, params.dead && `with ${params.dead} dead`];
  return {
    title: titleWithRules(['Equity', ...place].filter(Boolean).join(' '), params),
    answer: answerFor(document),
    blocks: block.all(
      document.partial && block.text('The sampling was stopped early.', 'warning'),
      playersTable(document),
      breakdownBlocks(document, document.players.map(nameOf)),
      endingBlocks(document),
      block.repeat(describeWork(document), commandFor(document)),
    ),
  };
}

function nameOf({ range }: Player): string {
  return range.length > MOST_NAME_CHARACTERS ? `${range.slice(0, MOST_NAME_CHARACTERS - 1)}…` : range;
}

/** Enough decimals of a percentage to show two digits of the widest interval. */
function decimalsOf({ method, players }: EquityDocument): number {
  const widest = Math.max(...players.map(({ low, high }) => high - low));
  return method === 'exact' ? EXACT_DECIMALS : Math.min(decimalsFor(100 * widest, 2), EXACT_DECIMALS);
}

function answerFor(document: EquityDocument): string {
  const percent = (share: number) => formatPercent(share, decimalsOf(document));
  const ranked = document.players.toSorted((a, b) => b.equity - a.equity);
  const [first, second] = [ranked[0]!, ranked[1]!];
  const [most, next] = [percent(first.equity), percent(second.equity)];
  const share = `${document.method === 'exact' ? '' : 'about '}${most}`;
  if (first.low > second.high && most !== next) return `${nameOf(first)} leads, with ${share} of the pot.`;
  const shares = most === next ? `${share} of the pot each` : `${share} and ${next} of the pot`;
  const closeness = document.method === 'exact' ? 'level' : 'too close to tell apart';
  return `${nameOf(first)} and ${nameOf(second)} are ${closeness}, with ${shares}.`;
}

function playersTable(document: EquityDocument): Block {
  const percent = (share: number) => formatPercent(share, decimalsOf(document));
  const sampled = document.method === 'sampled';
  const columns = [
    right(''),
    'Range',
    right('Combos'),
    right('Equity'),
    right(sampled ? `${formatNumber(100 * (document.confidence ?? 0.95), 6)}% interval` : ''),
    right('Win'),
    optional(right('Tie')),
    BAR_COLUMN,
  ];
  const rows = document.players.map((player, index): Cell[] => [
    quiet(String(index + 1)),
    nameOf(player),
    (player.liveCombos < player.combos ? `${formatFixed(player.liveCombos)} of ` : '') + formatFixed(player.combos),
    strong(percent(player.equity)),
    sampled ? `${percent(player.low)} to ${percent(player.high)}` : '',
    percent(player.win),
    percent(player.tie),
    { bar: player.equity },
  ]);
  return block.table(columns, rows);
}

function describeWork({ method, trials = 0, timing }: EquityDocument): string {
  const time = `in ${formatSeconds(timing.wallSeconds)} on ${formatCount(timing.workers, 'worker')}`;
  if (method === 'exact') return `Exact, ${time}.`;
  return `Sampled ${formatCount(trials, 'showdown')} ${time} (${formatCompact(timing.trialsPerSecond ?? 0)} a second).`;
}

function commandFor({ players, params, method, by, trials = 0, seed = '', confidence }: EquityDocument): string {
  const joined = (cards: string) => cards.replaceAll(' ', '');
  return shellCommand([
    'equity',
    ...players.flatMap(({ range }) => ['vs', range]).slice(1),
    ...(params.board ? ['on', joined(params.board)] : []),
    { dead: joined(params.dead) || false, ...ruleFlags(params), by },
    method === 'exact' ? { exact: true } : { trials, seed },
    confidenceFlag(confidence),
  ]);
}

/** For each pot, the categories that some player reached. */
function categoryEndings({ players, params }: EquityDocument): HandShares[][] {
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

function endingBlocks(document: EquityDocument): Block[] {
  const { players, params } = document;
  const [highs, lows] = categoryEndings(document);
  const halves = potEvents(VARIANTS[params.game])
    .filter(([name]) => name !== 'win' && name !== 'tie')
    .map(([name, { label }]) => ({ label, shares: players.map((player) => player[name] ?? 0) }));
  return block.all(
    lows && endingTables('How the pot splits', halves),
    endingTables('How each player ends', highs!),
    lows && endingTables("Each player's low", lows),
  );
}

/** A few players to a table, so that a full table still fits a narrow terminal. */
function endingTables(heading: string, endings: HandShares[]): Block[] {
  const percent = (share: number) => (share === 0 ? '-' : share < 5e-5 ? '<0.01%' : formatPercent(share, 2));
  const players = [...(endings[0]?.shares.keys() ?? [])];
  const tables = Array.from({ length: Math.ceil(players.length / MOST_COLUMNS) }, (_, table): Block => {
    const shown = players.slice(table * MOST_COLUMNS, (table + 1) * MOST_COLUMNS);
    return block.table(
      ['', ...shown.map((player) => right(`Player ${player + 1}`))],
      endings.map(({ label, shares }) => [label, ...shown.map((player) => percent(shares[player]!))]),
    );
  });
  return [block.heading(heading), ...tables];
}

/** A row for each player; with a breakdown, for each of a player's hands or next cards. */
export function equityTable({ players, params, method, by, trials, seed }: EquityDocument): Table {
  const question = { method, trials, seed, ...params };
  const records = players.flatMap((result, player): Record<string, unknown>[] => {
    const { range, hands = [], categories, lowCategories } = result;
    if (by) return hands.map((part) => ({ player, range, ...part, ...question }));
    return [{ player, ...result, ...question, ...categories, ...lowCategories }];
  });
  const asked = ['method', 'trials', 'seed', 'board', 'dead', 'game', 'deck', 'wild', 'jokers'];
  if (by) return tableOf(records, ['player', 'range', 'cards', 'probability', 'equity', 'low', 'high', ...asked]);
  const variant = VARIANTS[params.game];
  const first = ['player', 'range', 'combos', 'equity', 'low', 'high', 'win', 'tie', ...asked];
  const events = potEvents(variant).map(([name]) => name);
  const categories = variant.pots.flatMap((ranking) => ranking.categories(params.deck));
  return tableOf(records, [...new Set([...first, 'liveCombos', ...events, ...categories])]);
}

function equityFigures(document: EquityDocument): FigureGroup[] {
  const { players, method, by, confidence = 0.95 } = document;
  const shares = players.map(({ range, equity, low, high }): Row => {
    const row = estimateRow(range, { mean: equity, low, high }, true);
    return method === 'exact' ? { ...row, text: formatPercent(equity, 2) } : row;
  });
  const equities: Figure = {
    title: 'Equity',
    caption: `Share of the pot, ${method === 'exact' ? 'exactly' : `with its ${intervalTitle(confidence)}`}`,
    wide: true,
    chart: { shape: 'bar', rows: shares, format: percentTick, reach: [1] },
  };
  const breakdowns = players.flatMap((player): Figure[] => {
    const rows = tilesOf(player, by);
    const title = player.range;
    if (!rows) return [];
    const tiles = rows.map((row) =>
      row.tiles.map(({ name, part }) => ({ name, share: part?.equity, text: part ? wholePercent(part.equity) : '' })),
    );
    return [{ title, caption: tileCaption(rows, document).join(' '), wide: true, chart: { shape: 'tiles', tiles } }];
  });
  const endings = players.length === HEADS_UP ? endingFigures(document) : [];
  return [{ figures: [equities, ...breakdowns, ...endings], replacesDrawing: breakdowns.length > 0 }];
}

function endingFigures(document: EquityDocument): Figure[] {
  return categoryEndings(document).flatMap((endings, pot) => {
    const most = Math.max(...endings.flatMap(({ shares }) => shares));
    return document.players.map(({ range }, player): Figure => {
      const rows = endings.map(({ label, shares }) => {
        return { label, value: shares[player]!, text: formatShare(shares[player]!, 2) };
      });
      const chart: Chart = { shape: 'bar', rows, format: percentTick, reach: [most] };
      const caption = `Share of showdowns by the ${pot === 0 ? 'hand' : 'low'} that it ends with`;
      return { title: range, caption, chart };
    });
  });
}
