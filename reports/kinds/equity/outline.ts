import {
  decimalsFor,
  formatCompact,
  formatCount,
  formatFixed,
  formatNumber,
  formatPercent,
  formatSeconds,
} from '../../../sim/core/text/numbers.ts';
import type { EquityDocument } from '../../../sim/engines/poker/documents.ts';
import { VARIANTS } from '../../../sim/engines/poker/variants/games.ts';
import { shellCommand } from '../../commands/shell-command.ts';
import type { Block, Cell, Column, Outline } from '../../render/outline.ts';
import { ruleFlags, titleWithRules } from '../hand/poker-rules.ts';
import { breakdownBlocks } from './breakdown.ts';
import { endingBlocks } from './endings.ts';

type Player = EquityDocument['players'][number];

const MOST_NAME_CHARACTERS = 20;
const EXACT_DECIMALS = 4;

export function equityOutline(document: EquityDocument): Outline {
  const { params } = document;
  const street = VARIANTS[params.game].boardCards > 0 && 'before the flop';
  const place = [params.board ? `on ${params.board}` : street, params.dead && `with ${params.dead} dead`];
  return {
    title: titleWithRules(['Equity', ...place].filter(Boolean).join(' '), params),
    answer: answerFor(document),
    blocks: [
      ...(document.partial
        ? [{ type: 'text', text: 'The sampling was stopped early.', tone: 'warning' } as const]
        : []),
      equityTable(document),
      ...breakdownBlocks(document, document.players.map(nameOf)),
      ...endingBlocks(document),
      { type: 'text', text: `${describeWork(document)} To repeat:`, tone: 'quiet' },
      { type: 'verbatim', lines: [commandFor(document)] },
    ],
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
  const share = `${document.method === 'exact' ? '' : 'about '}${percent(first.equity)} of the pot`;
  if (first.low > second.high && percent(first.equity) !== percent(second.equity)) {
    return `${nameOf(first)} leads, with ${share}.`;
  }
  const closeness = document.method === 'exact' ? 'level' : 'too close to tell apart';
  return `${nameOf(first)} and ${nameOf(second)} are ${closeness}, with ${share} each.`;
}

function equityTable(document: EquityDocument): Block {
  const percent = (share: number) => formatPercent(share, decimalsOf(document));
  const sampled = document.method === 'sampled';
  const columns: Column[] = [
    { title: '', align: 'right' },
    { title: 'Range' },
    { title: 'Combos', align: 'right' },
    { title: 'Equity', align: 'right' },
    { title: sampled ? `${formatNumber(100 * (document.confidence ?? 0.95), 6)}% interval` : '', align: 'right' },
    { title: 'Win', align: 'right' },
    { title: 'Tie', align: 'right', optional: true },
    { title: '', optional: true },
  ];
  const rows = document.players.map((player, index): Cell[] => [
    { text: String(index + 1), tone: 'quiet' },
    nameOf(player),
    (player.liveCombos < player.combos ? `${formatFixed(player.liveCombos)} of ` : '') + formatFixed(player.combos),
    { text: percent(player.equity), tone: 'strong' },
    sampled ? `${percent(player.low)} to ${percent(player.high)}` : '',
    percent(player.win),
    percent(player.tie),
    { bar: player.equity },
  ]);
  return { type: 'table', columns, rows };
}

function describeWork({ method, trials = 0, timing }: EquityDocument): string {
  const time = `in ${formatSeconds(timing.wallSeconds)} on ${formatCount(timing.workers, 'worker')}`;
  if (method === 'exact') return `Exact, ${time}.`;
  return `Sampled ${formatCount(trials, 'showdown')} ${time} (${formatCompact(timing.trialsPerSecond ?? 0)} a second).`;
}

function commandFor({ players, params, method, by, trials = 0, seed = '', confidence = 0.95 }: EquityDocument): string {
  const joined = (cards: string) => cards.replaceAll(' ', '');
  return shellCommand([
    'equity',
    ...players.flatMap(({ range }) => ['vs', range]).slice(1),
    ...(params.board ? ['on', joined(params.board)] : []),
    ...(params.dead ? ['--dead', joined(params.dead)] : []),
    ...ruleFlags(params),
    ...(by ? ['--by', by] : []),
    ...(method === 'exact' ? ['--exact'] : ['--trials', trials, '--seed', seed]),
    ...(confidence === 0.95 ? [] : ['--confidence', confidence]),
  ]);
}
