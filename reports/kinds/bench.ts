import type { BenchDocument, CaseResult, CountCheck } from '../../bench/gate/documents.ts';
import {
  formatBytes,
  formatCompact,
  formatCount,
  formatNumber,
  formatPercent,
  formatSeconds,
} from '../../sim/core/text/numbers.ts';
import type { Row } from '../charts/chart.ts';
import type { Figure, FigureGroup } from '../charts/figure.ts';
import { shellCommand, type Words } from '../commands/shell-command.ts';
import { type Kind, type Table, tableOf } from '../kind.ts';
import * as block from '../render/block.ts';
import type { Check } from '../render/junit.ts';
import { type Block, type Cell, type Outline, optional, quiet, right, strong } from '../render/outline.ts';

type Baseline = NonNullable<BenchDocument['baseline']>;

type Files = Pick<BenchDocument, 'file' | 'files'>;

// Enough to show any difference between two counts.
const COUNT_DIGITS = 15;
const MOST_NAMED_FILES = 3;
const TIME_COLUMNS = [
  right('rate'),
  right('95% interval'),
  optional(right('one call')),
  optional(right('peak memory')),
];
const INSTRUCTION_COLUMNS = [right('instructions a call'), right('range')];
export const TIMING = ['unitsPerSecond', 'low', 'high', 'secondsPerCall', 'peakMemoryBytes'] as const;
export const MOST_CASES = 40;
/** Rates further apart than this are drawn on a log scale. */
const MOST_LINEAR_RATIO = 30;

export const bench: Kind<BenchDocument> = {
  outline: benchOutline,
  table: benchTable,
  pictures: benchFigures,
  provenance: (document) => ({ commands: [commandOfBench(document)] }),
};

function commandOfBench(document: BenchDocument): string {
  const { seconds, baseline } = document;
  const suite = suiteWords(document);
  return shellCommand(
    baseline ? ['bench', 'counts', ...suite, { baseline: baseline.file }] : ['bench', ...suite, { seconds }],
  );
}

export function benchOutline(document: BenchDocument): Outline {
  return document.baseline ? countsOutline(document, document.baseline) : timesOutline(document);
}

export function suiteName({ file, files = [] }: Files): string {
  if (files.length > MOST_NAMED_FILES) return `${file} and ${files.length - 1} more`;
  const name = files.join(' ') || (file ?? "shufflekit's suite");
  return name === '.' ? 'the current folder' : name;
}

export function formatRate(unitsPerSecond: number, unit: string): string {
  return `${formatCompact(unitsPerSecond)} ${unit}/s`;
}

/** A ratio as a change: 1.15 is `+15.0%`, and 3 is `3×`. Figures with the same `largest` take the same form. */
export function formatChange(ratio: number, largest = ratio): string {
  if (largest >= 2) return `${formatCompact(ratio)}×`;
  const text = formatPercent(ratio - 1);
  return text.startsWith('-') || text === '0.0%' ? text : `+${text}`;
}

/** The words of the command that choose the suite, its cases and the measure. */
export function suiteWords(given: Files & Pick<BenchDocument, 'filter' | 'setup' | 'define' | 'measure'>): Words {
  const { file, files = [file ?? '--built-in'], filter, setup = [], define = {}, measure } = given;
  return [
    ...files,
    { filter, define: Object.entries(define).map(([name, value]) => `${name}=${value}`), setup, measure },
  ];
}

/** Small amounts, which `formatBytes` would give in megabytes. */
export function formatAllocation(bytes: number): string {
  if (bytes < 1000) return `${formatNumber(bytes, 3)} B`;
  return bytes < 999_500 ? `${formatNumber(bytes / 1000, 3)} kB` : formatBytes(bytes);
}

export function emptyWarning(cases: readonly { name: string; looksEmpty?: true | undefined }[]): Block[] {
  const names = cases.filter(({ looksEmpty }) => looksEmpty).map(({ name }) => name);
  if (names.length === 0) return [];
  const advice = 'The compiler drops work whose result is unused or constant: return the result, and vary the input.';
  return [block.text(`No slower than an empty function: ${names.join(', ')}. ${advice}`, 'warning')];
}

function timesOutline(document: BenchDocument): Outline {
  const { cases, measure, timing, environment } = document;
  const allocates = cases.some(({ bytesPerCall }) => bytesPerCall !== undefined);
  const columns = [
    'case',
    ...(measure ? INSTRUCTION_COLUMNS : TIME_COLUMNS),
    allocates && optional(right('allocated')),
  ];
  const rows = cases.map((result) => [
    result.name,
    ...costCells(result),
    allocates ? formatAllocation(result.bytesPerCall ?? 0) : '',
  ]);
  const countRows = cases.flatMap(({ name, counts }) =>
    counts.map((count, index) => [index === 0 ? name : '', count.name, formatNumber(count.value, COUNT_DIGITS)]),
  );
  const blocks = [block.table(columns, rows), ...emptyWarning(cases)];
  if (countRows.length > 0)
    blocks.push(block.heading('Counts of work'), block.table(['case', 'count', right('value')], countRows));
  const machine = `${environment.cpu}, Node ${environment.node}`;
  return {
    title: `Benchmarks: ${suiteName(document)}`,
    answer: `${measure ? 'Counted' : 'Timed'} ${formatCount(cases.length, 'case')} in ${formatSeconds(timing.wallSeconds)} on ${machine}.`,
    blocks,
  };
}

function costCells({ unit, timing, instructions }: CaseResult): Cell[] {
  if (instructions) {
    const { perCall, low, high } = instructions;
    return [strong(formatNumber(perCall)), quiet(`${formatNumber(low)} to ${formatNumber(high)}`)];
  }
  if (!timing) return TIME_COLUMNS.map(() => '');
  return [
    strong(formatRate(timing.unitsPerSecond, unit)),
    quiet(`${formatCompact(timing.low)} to ${formatCompact(timing.high)}`),
    formatSeconds(timing.secondsPerCall),
    formatBytes(timing.peakMemoryBytes),
  ];
}

function countsOutline(document: BenchDocument, baseline: Baseline): Outline {
  const { checks, mismatches, updated } = baseline;
  const blocks: Block[] = [
    block.table(
      ['case', 'count', right('stored'), right('now'), right(mismatches > 0 ? 'change' : '')],
      checks.map((check) => [
        check.case,
        check.count,
        ...[check.stored, check.actual].map((value) => (value === null ? '' : formatNumber(value, COUNT_DIGITS))),
        changeCell(check),
      ]),
    ),
  ];
  const all = formatCount(checks.length, 'count');
  let answer = `No change in ${all} against ${baseline.file}.`;
  if (mismatches > 0 && updated) answer = `Updated ${mismatches} of ${all} in ${baseline.file}.`;
  if (mismatches > 0 && !updated) {
    answer = `Failed: ${mismatches} of ${all} changed against ${baseline.file}.`;
    const words = ['bench', 'counts', ...suiteWords(document), '--baseline', baseline.file, '--update'];
    blocks.push(block.text('If the change is intended, store the new counts:'), block.verbatim([shellCommand(words)]));
  }
  return { title: `Counts of work: ${suiteName(document)}`, answer, blocks };
}

export function countChecks({ baseline }: BenchDocument): Check[] {
  const { checks, updated } = baseline!;
  return checks.map(({ case: name, count, stored, actual }) => ({
    name: `${name} > ${count}`,
    ...(stored !== actual && {
      [updated ? 'skipped' : 'failure']: `stored ${stored ?? 'none'}, now ${actual ?? 'none'}`,
    }),
  }));
}

function changeCell({ stored, actual }: CountCheck): Cell {
  if (stored === actual) return '';
  if (stored === null || actual === null) return { text: stored === null ? 'added' : 'removed', tone: 'warning' };
  const difference = formatNumber(actual - stored);
  return actual > stored ? { text: `+${difference}`, tone: 'bad' } : { text: difference, tone: 'good' };
}

function benchTable({ cases, baseline, measure }: BenchDocument): Table {
  if (baseline) return tableOf(baseline.checks, ['case', 'count', 'stored', 'actual']);
  if (measure) {
    const counted = cases.map(({ name, instructions }) => ({
      case: name,
      instructions: instructions?.perCall,
      ...instructions,
    }));
    return tableOf(counted, ['case', 'instructions', 'low', 'high']);
  }
  const records = cases.map(({ name, unit, timing }) => ({ case: name, unit, ...timing }));
  return tableOf(records, ['case', 'unit', ...TIMING]);
}

export const leftOut = (cases: number, most: number) =>
  cases > most ? `${formatCount(cases - most, 'more case is', 'more cases are')} in the table.` : undefined;

function benchFigures({ cases }: BenchDocument): FigureGroup[] {
  const timed = cases.flatMap(({ timing, ...rest }) => (timing ? [{ ...rest, ...timing }] : []));
  const shown = timed.slice(0, MOST_CASES);
  if (shown.length === 0) return [];
  const rates = shown.map(({ name, unit, unitsPerSecond, low, high }): Row => {
    return { label: name, value: unitsPerSecond, low, high, text: formatRate(unitsPerSecond, unit) };
  });
  const speeds = shown.map(({ unitsPerSecond }) => unitsPerSecond);
  const log = Math.max(...speeds) / Math.min(...speeds) > MOST_LINEAR_RATIO;
  const spreads = shown.map(({ name, processes, secondsPerCall }): Row => {
    const [medians, tails] = (['p50Seconds', 'p99Seconds'] as const).map((quantile) =>
      processes.map((process) => process[quantile] / secondsPerCall).sort((a, b) => a - b),
    ) as [number[], number[]];
    const [value = 1, high = 1] = [medians[medians.length >> 1], tails[tails.length >> 1]];
    return { label: name, value, low: value, high, samples: medians, text: `p99 ${formatNumber(high, 3)}×` };
  });
  const figures: Figure[] = [
    {
      title: 'Throughput',
      wide: true,
      caption: `Units of work a second, with the 95% interval${log ? ', on a log scale' : ''}`,
      chart: { shape: log ? 'dot' : 'bar', rows: rates, log, format: formatCompact },
    },
    {
      title: 'Spread of times',
      caption: 'From the median sample to the 99th percentile, against the usual time of a call',
      chart: { shape: 'dot', rows: spreads, log: true, origin: 1, format: (ratio) => `${formatNumber(ratio)}×` },
    },
  ];
  return [{ figures, note: leftOut(timed.length, MOST_CASES) }];
}
