import type { HistoryDocument } from '../../bench/gate/documents.ts';
import { formatCompact, formatCount } from '../../sim/core/text/numbers.ts';
import type { Figure, FigureGroup } from '../charts/figure.ts';
import { type Kind, type Table, tableOf } from '../kind.ts';
import * as block from '../render/block.ts';
import { type Cell, type Outline, optional, right, sparkline, strong } from '../render/outline.ts';
import { formatChange, formatRate, leftOut, TIMING } from './bench.ts';
import { formatCommit } from './compare.ts';

type Run = HistoryDocument['runs'][number];

/** One case's rate through the runs that timed it, oldest first. */
interface Trend {
  name: string;
  unit: string;
  /** The latest run timed it. */
  isCurrent: boolean;
  points: { run: Run; timing: Run['cases'][number]['timing'] }[];
}

const SHOWN_RUNS = 20;
// A trend spans at least this share of its best rate, so that noise does not look like a cliff.
const LEAST_TREND_SPAN = 0.25;
const MOST_TRENDS = 24;
const MEANING =
  'A change is in time, as in bench compare: + and × mean slower. Separate runs include the noise of the machine, so confirm a change with bench compare.';

export const history: Kind<HistoryDocument> = {
  outline: historyOutline,
  table: historyTable,
  pictures: historyFigures,
};

function trendsOf({ runs }: HistoryDocument): Trend[] {
  const trends = new Map<string, Trend>();
  for (const run of runs) {
    for (const { name, unit, timing } of run.cases) {
      const key = JSON.stringify([name, unit]);
      if (!trends.has(key)) trends.set(key, { name, unit, isCurrent: false, points: [] });
      trends.get(key)!.points.push({ run, timing });
      trends.get(key)!.isCurrent = run === runs.at(-1);
    }
  }
  return [...trends.values()];
}

export function historyOutline(document: HistoryDocument): Outline {
  const { runs } = document;
  const title = 'Benchmark history';
  if (runs.length === 0) return { title, answer: 'No runs yet.', blocks: [] };
  const changes = [right('time vs previous'), optional(right('vs first'))];
  const columns = ['case', right('latest rate'), ...changes, optional('rate trend'), optional(right('runs'))];
  const setups = new Set(runs.map(({ environment }) => `${environment.cpu} ${environment.node}`)).size;
  const trends = trendsOf(document);
  const [current, gone] = [trends.filter(({ isCurrent }) => isCurrent), trends.filter(({ isCurrent }) => !isCurrent)];
  const lastSeen = ({ name, points }: Trend) => `${name}, last run on ${describeRun(points.at(-1)!.run)}`;
  const blocks = block.all(
    current.length > 0 && block.table(columns, current.map(trendRow)),
    gone.length > 0 && block.text(`Not in the latest run: ${gone.map(lastSeen).join('; ')}.`),
    runs.length > 1 && block.text(MEANING, 'quiet'),
    setups > 1 && block.text(`These runs mix ${setups} processors or Node versions.`, 'warning'),
  );
  const span = runs.length > 1 ? `from ${describeRun(runs[0]!)} to` : 'on';
  return { title, answer: `${formatCount(runs.length, 'run')}, ${span} ${describeRun(runs.at(-1)!)}.`, blocks };
}

function describeRun(run: Run): string {
  return run.environment.date.slice(0, 'YYYY-MM-DD'.length) + (run.commit ? ` (${formatCommit(run)})` : '');
}

function trendRow({ name, unit, points }: Trend): Cell[] {
  const rates = points.map(({ timing }) => timing.unitsPerSecond);
  const latest = rates.at(-1)!;
  const changes = [rates.at(-2), rates[0]].map((earlier) => (rates.length > 1 ? formatChange(earlier! / latest) : ''));
  const rate: Cell = strong(formatRate(latest, unit));
  return [name, rate, ...changes, trendLine(rates.slice(-SHOWN_RUNS)), String(rates.length)];
}

function trendLine(rates: number[]): string {
  return sparkline(rates, Math.min(...rates, Math.max(...rates) * (1 - LEAST_TREND_SPAN)));
}

function historyTable({ runs }: HistoryDocument): Table {
  const records = runs.flatMap(({ commit, dirty, cases, environment }, run) =>
    cases.map(({ name, unit, timing }) => ({ run, commit, dirty, ...environment, case: name, unit, ...timing })),
  );
  return tableOf(records, ['run', 'date', 'commit', 'dirty', 'cpu', 'node', 'case', 'unit', ...TIMING]);
}

function historyFigures(document: HistoryDocument): FigureGroup[] {
  const trends = trendsOf(document);
  const numbers = new Map(document.runs.map((run, index) => [run, index + 1]));
  const figures = trends.slice(0, MOST_TRENDS).map(({ name, unit, isCurrent, points }): Figure => {
    const line = points.map(({ run, timing }) => ({ ...timing, x: numbers.get(run)!, mean: timing.unitsPerSecond }));
    return {
      title: isCurrent ? name : `${name} (not in the latest run)`,
      caption: `${unit} a second, inside the 95% interval`,
      chart: {
        shape: 'line',
        series: [line],
        x: { format: String, label: 'run, oldest first', whole: true },
        y: { format: formatCompact },
        reach: [0],
      },
    };
  });
  return [{ figures, note: leftOut(trends.length, MOST_TRENDS) }];
}
