import { DOUBT_MARK, formatEstimate, intervalTitle } from '../../sim/core/text/estimates.ts';
import { formatCount, formatFixed, formatNumber } from '../../sim/core/text/numbers.ts';
import type { Change, DifferenceDocument } from '../../sim/jobs/compare/document.ts';
import type { Row } from '../charts/chart.ts';
import { COLORS, estimateRow, type Figure, type FigureGroup, SERIES_COLORS, tickFor } from '../charts/figure.ts';
import { hasCommand, runCommand } from '../commands/run-commands.ts';
import { shellCommand } from '../commands/shell-command.ts';
import { type Kind, type Table, tableOf, usedColumns } from '../kind.ts';
import * as block from '../render/block.ts';
import { type Block, type Cell, type Outline, right } from '../render/outline.ts';
import { tallyBlocks } from './run/blocks/tallies.ts';
import { danglingReference } from './run/kind.ts';
import { runWarnings } from './run/warnings.ts';

const SIDES = ['first', 'second'] as const;
const MOST_ROWS = 100;
const MOST_CHARTED = 20;
const MOST_FIGURES = 12;

export const difference: Kind<DifferenceDocument> = {
  outline: differenceOutline,
  table: differenceTable,
  pictures: differenceFigures,
  faultOf: ({ first, second }) => danglingReference(first, ['first']) ?? danglingReference(second, ['second']),
  warnings: (document) =>
    SIDES.flatMap((side) => runWarnings(document[side]).map((warning) => `in the ${side} run, ${warning}`)),
  parts: ({ first, second }) => ({ First: first, Second: second }),
  provenance({ first, second }) {
    if (!hasCommand(first) || !hasCommand(second)) return {};
    const runs = [`${runCommand(first)} --out first.json`, `${runCommand(second)} --out second.json`];
    return { commands: [...runs, shellCommand(['report', 'first.json', 'second.json'])] };
  },
};

function differenceOutline(document: DifferenceDocument): Outline {
  const varying = document.changes.filter(varies);
  return {
    title: `${document.model}: two results side by side`,
    answer: answerOf(varying, document.confidence),
    blocks: block.all(
      sidesTable(document),
      varying.length > 0 && changesTable(varying, document.confidence),
      remarks(document, varying.length),
      listBlocks(document),
    ),
  };
}

/** Lists have no interval and so no difference, but their tables can be set side by side. */
function listBlocks(document: DifferenceDocument): Block[] {
  return SIDES.flatMap((side) =>
    tallyBlocks(document[side]).flatMap((it): Block[] => {
      if (it.type === 'heading') return [block.heading(`${it.text}, in the ${side} run`)];
      return it.type === 'table' ? [it] : [];
    }),
  );
}

/** False for a metric that was one constant in both runs, or was observed in neither. */
function varies({ first, second }: Change): boolean {
  return first.mean !== second.mean || first.low !== first.high || second.low !== second.high;
}

function changeName({ metric, point }: Change): string {
  return point ? `${metric} at ${point}` : metric;
}

/** How far the difference lies from zero, in units of the side of its interval that faces zero. */
function clarityOf({ difference: { mean, low, high } }: Change): number {
  if (!mean || low === null || high === null) return 0;
  return Math.abs(mean) / (mean > 0 ? mean - low : high - mean);
}

/** Up to `most` changes in their own order, leaving out the least clear. */
function clearest(changes: Change[], most: number): Change[] {
  const kept = new Set(changes.toSorted((a, b) => clarityOf(b) - clarityOf(a)).slice(0, most));
  return changes.filter((change) => kept.has(change));
}

function answerOf(changes: Change[], confidence: number): string {
  if (changes.length === 0) return 'No metric varies between the two results.';
  const differing = changes.filter(({ differs }) => differs);
  const all = formatCount(changes.length, 'metric');
  if (differing.length === 0) return `No clear difference in ${all}.`;
  const lead = differing[0]!;
  const percent = lead.type === 'proportion';
  const { value, interval } = formatEstimate(lead.difference, { percent, signed: true });
  const [from, to] = [lead.first, lead.second].map((side) => formatEstimate(side, { percent }).value);
  const range = lead.difference.low === lead.difference.high ? '' : `, ${intervalTitle(confidence)} ${interval}`;
  // A share changes by percentage points, which `%` would pass off as a relative change.
  const change = `${value.replace('%', ' points')}${range.replace(/%( to |$)/g, '$1')}`;
  const tally = `${formatFixed(differing.length)} of ${all} ${differing.length === 1 ? 'differs' : 'differ'}`;
  return `${tally}: ${changeName(lead)} goes from ${from} to ${to} (${change}).`;
}

function sidesTable({ first, second, settings }: DifferenceDocument): Block {
  const trials = [first, second].map((run) => formatFixed(run.results[0]!.trials) + (run.partial ? ' (partial)' : ''));
  const rows = settings.map((setting) => [setting.name, setting.first || '(none)', setting.second || '(none)']);
  if (first.modelVersion !== second.modelVersion) rows.push(['model version', first.modelVersion, second.modelVersion]);
  return block.table(['', ...SIDES], [...rows, ['seed', first.seed, second.seed], ['trials', ...trials]]);
}

function changesTable(changes: Change[], confidence: number): Block {
  const rows = clearest(changes, MOST_ROWS).map((change): Cell[] => {
    const percent = change.type === 'proportion';
    const { value, interval } = formatEstimate(change.difference, { percent, signed: true });
    const tone = change.differs ? 'strong' : 'quiet';
    return [
      changeName(change),
      ...[change.first, change.second].map((side) => formatEstimate(side, { percent }).value),
      { text: `${value}${change.differs ? ' *' : '  '}`, tone },
      { text: interval, tone: change.differs ? undefined : tone },
    ];
  });
  return block.table(['outcome', ...['first', 'second', 'difference', intervalTitle(confidence)].map(right)], rows);
}

function remarks({ independent, unmatchedPoints, confidence, changes }: DifferenceDocument, metrics: number): Block[] {
  const byChance = `with no real change, up to ${formatNumber(100 * (1 - confidence))}% would by chance`;
  const legend = `Differences are the second minus the first. * marks an interval that excludes zero; ${byChance}.`;
  const doubt = `${DOUBT_MARK} marks an interval that is in doubt, and shows no difference. Each run's own report says why.`;
  const shared = 'The runs share a seed, so they are not independent, and the intervals allow for that.';
  return block.all(
    metrics > 0 && block.text(legend, 'quiet'),
    changes.some(({ difference }) => difference.doubt) && block.text(doubt, 'warning'),
    metrics > MOST_ROWS && block.text(`These are the ${MOST_ROWS} clearest; --out FILE.csv has them all.`, 'quiet'),
    unmatchedPoints > 0 &&
      block.text(`Left out: ${formatCount(unmatchedPoints, 'point')} that only one run has.`, 'warning'),
    !independent && block.text(`${shared} One run with --sweep gives narrower ones.`, 'warning'),
  );
}

function differenceTable({ model, changes, confidence }: DifferenceDocument): Table {
  const records = changes.map(({ first, second, difference, ...change }) => ({
    ...change,
    model,
    first: first.mean,
    second: second.mean,
    difference: difference.mean,
    low: difference.low,
    high: difference.high,
    doubt: difference.doubt,
    confidence,
  }));
  const figures = ['first', 'second', 'difference', 'low', 'high', 'differs', 'confidence'] as const;
  return tableOf(records, ['model', 'point', 'metric', 'type', ...figures, ...usedColumns(records, ['doubt'])]);
}

function differenceFigures({ changes, confidence }: DifferenceDocument): FigureGroup[] {
  // Shares have one unit, so they can have one axis; every other metric has its own.
  const groups = new Map<string | undefined, Change[]>();
  for (const change of changes.filter((it) => varies(it) && it.difference.mean !== null)) {
    const key = change.type === 'proportion' ? undefined : change.metric;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(change);
  }
  const figures = [...groups].slice(0, MOST_FIGURES).map(([metric, group]): Figure => {
    if (group.length === 1) return pairFigure(group[0]!, confidence);
    const label = (change: Change) => (metric === undefined ? changeName(change) : change.point);
    const rows = clearest(group, MOST_CHARTED).map((change) => changeRow(label(change), change));
    const part = group.length > MOST_CHARTED ? `; the ${MOST_CHARTED} clearest` : '';
    return {
      title: metric ?? 'Shares of trials',
      caption: `Second minus first, with the ${intervalTitle(confidence)}${part}`,
      legend: [
        { label: 'excludes zero', color: COLORS.main, shape: 'dot' },
        { label: 'includes zero', color: COLORS.quiet, shape: 'dot' },
      ],
      chart: { shape: 'dot', rows, origin: 0, format: tickFor(group[0]!) },
    };
  });
  return [{ figures }];
}

function pairFigure(change: Change, confidence: number): Figure {
  const percent = change.type === 'proportion';
  const rows = SIDES.map((side, index) => ({
    ...estimateRow(side, change[side], percent),
    color: SERIES_COLORS[index],
  }));
  const { value, interval } = formatEstimate(change.difference, { percent, signed: true });
  return {
    title: changeName(change),
    caption: `Difference ${value} (${intervalTitle(confidence)}: ${interval})`,
    chart: { shape: 'bar', rows, format: tickFor(change) },
  };
}

function changeRow(label: string, { difference, type, differs }: Change): Row {
  return {
    ...estimateRow(label, difference, type === 'proportion', true),
    color: differs ? COLORS.main : COLORS.quiet,
  };
}
