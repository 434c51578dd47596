import type { ComparedCase, Comparison, SlowerFunction, Verdict } from '../../bench/gate/documents.ts';
import { formatCompact, formatCount, formatNumber, formatPercent, formatSeconds } from '../../sim/core/text/numbers.ts';
import type { Format, Row } from '../charts/chart.ts';
import { COLORS, type Figure, type FigureGroup } from '../charts/figure.ts';
import { shellCommand } from '../commands/shell-command.ts';
import { type Kind, type Table, tableOf } from '../kind.ts';
import * as block from '../render/block.ts';
import type { Check } from '../render/junit.ts';
import { type Block, type Cell, type Outline, optional, quiet, right, strong, type Tone } from '../render/outline.ts';
import {
  emptyWarning,
  formatAllocation,
  formatChange,
  formatRate,
  leftOut,
  MOST_CASES,
  suiteName,
  suiteWords,
} from './bench.ts';

const SHORT_COMMIT_DIGITS = 7;
const MOST_NAMED = 10;
// Allocations this close differ by no more than the measuring does.
const ALIKE = { bytes: 4, share: 0.01 };
// The most urgent first, which is the order of the table and the plot.
const TONES: Record<Verdict, 'bad' | 'warning' | 'good' | undefined> = {
  regressed: 'bad',
  inconclusive: 'warning',
  improved: 'good',
  same: undefined,
};
const MOST_FUNCTIONS = 5;
const FUNCTION_COLUMNS = ['function', 'place', right('adds to a call'), optional('own time, base → head')];
const JUDGEMENT = ['case', 'verdict', 'ratio', 'low', 'high', 'threshold', 'unit'] as const;
const RATES = ['baseUnitsPerSecond', 'headUnitsPerSecond'] as const;
const COUNTS = ['baseInstructions', 'headInstructions'] as const;
const ALLOCATION = ['baseBytesPerCall', 'headBytesPerCall'] as const;
const MOST_SAMPLES = 30;

export const compare: Kind<Comparison> = {
  outline: compareOutline,
  table: compareTable,
  pictures: compareFigures,
};

export function compareOutline(document: Comparison): Outline {
  const groups = byVerdict(document.cases);
  const tally = groups.map((group) => `${group.length} ${group[0]!.verdict}`).join(', ');
  const threshold = formatThreshold(document.threshold) + (document.measure ? ' of instructions' : '');
  const missed = document.removed.length + (document.broken?.length ?? 0);
  const findings = [
    tally ? `${tally}, at a threshold of ${threshold}` : 'base and head share no case',
    ...(missed > 0 ? [`${missed} of base's not compared`] : []),
  ];
  return {
    title: `Benchmarks: ${describeSides(document)}`,
    answer: `${headingOf(document)}: ${findings.join('; ')}.`,
    blocks: block.all(
      tally && casesTable(groups.flat(), document),
      remarks(document),
      slowerBlocks(groups.flat(), document),
      howToAccept(document),
      block.text(`Took ${formatSeconds(document.timing.wallSeconds)}. To run it again:`, 'quiet'),
      block.verbatim([commandOf(document)]),
    ),
  };
}

function byVerdict(cases: ComparedCase[]): ComparedCase[][] {
  const groups = Object.keys(TONES).map((verdict) => cases.filter((result) => result.verdict === verdict));
  return groups.filter((group) => group.length > 0);
}

function headingOf({ outcome, passed, cases, removed }: Comparison): string {
  if (outcome) return outcome[0]!.toUpperCase() + outcome.slice(1);
  // Stored without an outcome, by a gate that let through what it had not compared. That is no pass.
  if (!passed) return 'Failed';
  if (cases.length === 0) return 'Not compared';
  return removed.length > 0 || cases.some(({ verdict }) => verdict === 'inconclusive') ? 'Inconclusive' : 'Passed';
}

/** A commit as people write it, with a `+` when the tree had changes beyond it. */
export function formatCommit({ commit = '', dirty }: Pick<Comparison['head'], 'commit' | 'dirty'>): string {
  return commit.slice(0, SHORT_COMMIT_DIGITS) + (dirty ? '+' : '');
}

const formatThreshold = (threshold: number) => `${formatNumber(100 * threshold)}%`;

function describeSides({ base, head }: Comparison): string {
  if (base.ref === undefined) return `${suiteName(head)} against ${suiteName(base)}`;
  const ref = base.behindRef ? `the merge base with ${base.ref}` : base.ref;
  const baseName = base.commit?.startsWith(ref) ? formatCommit(base) : `${ref} (${formatCommit(base)})`;
  return `${suiteName(head)}, ${head.dirty ? 'working tree' : formatCommit(head)} against ${baseName}`;
}

function casesTable(cases: ComparedCase[], { threshold, confidence, measure }: Comparison): Block {
  const allocates = cases.some(({ bytesPerCall }) => bytesPerCall);
  function row(result: ComparedCase): Cell[] {
    const { name, verdict, ratio, low, high, threshold: own } = result;
    return [
      name,
      { text: own === threshold ? verdict : `${verdict} (at ${formatThreshold(own)})`, tone: TONES[verdict] },
      { text: formatChange(ratio, high), tone: TONES[verdict] },
      quiet(`${formatChange(low, high)} to ${formatChange(high)}`),
      allocationCell(result),
      ...costCells(result),
    ];
  }
  const change = [measure ?? 'time', measure ? 'range' : `${formatPercent(confidence, 0)} interval`].map(right);
  const costs = [
    allocates && optional(right('allocated')),
    optional(measure ? 'base → head' : 'rate, base → head'),
    !measure && optional(right('pairs')),
  ];
  return block.table(['case', 'verdict', ...change, ...costs], cases.map(row));
}

function costCells(result: ComparedCase): Cell[] {
  if ('instructions' in result) {
    return [`${formatCompact(result.instructions.base)} → ${formatCompact(result.instructions.head)} a call`];
  }
  const { baseUnitsPerSecond, headUnitsPerSecond, pairRatios } = result.timing;
  return [
    `${formatCompact(baseUnitsPerSecond)} → ${formatRate(headUnitsPerSecond, result.unit)}`,
    quiet(String(pairRatios.length)),
  ];
}

function allocationCell({ bytesPerCall: { base, head } = { base: 0, head: 0 } }: ComparedCase): Cell {
  const isAlike = Math.abs(head - base) <= Math.max(ALIKE.bytes, ALIKE.share * base);
  return isAlike ? quiet(formatAllocation(head)) : `${formatAllocation(base)} → ${formatAllocation(head)}`;
}

function remarks(document: Comparison): Block[] {
  const { base, cases, added, removed, seconds, strict, measure, borrowedFiles = [], differingFiles = [] } = document;
  const { broken = [], accepted = [], unshared = [] } = document;
  const blocks: Block[] = [];
  const say = (text: string, tone?: Tone) => blocks.push(block.text(text, tone));
  if (added.length > 0) say(`Added: ${added.join(', ')}`);
  if (removed.length > 0) say(`Removed, renamed, skipped or hidden by an only: ${removed.join(', ')}`, 'warning');
  if (broken.length > 0) say(`Does not run on base: ${broken.join(', ')}`, 'warning');
  if (accepted.length > 0) say(`Accepted: ${accepted.join(', ')}`);
  const identical = cases.filter((result) => result.identical).map(({ name }) => name);
  if (identical.length > 0) {
    const which = identical.length === cases.length ? 'every case' : someOf(identical);
    say(`Both sides ran identical code in ${which}: neither the suite nor a source that it imports differs.`);
  }
  if (unshared.length > 0) {
    say(`Base ran its own suite for ${someOf(unshared)}, because head's needs code that base lacks.`);
  }
  if (base.borrowedSuite) say("A suite does not exist at base, so head's was tried on base's code.");
  if (borrowedFiles.length > 0) say(`Both sides ran head's ${someOf(borrowedFiles)}.`);
  if (differingFiles.length > 0) {
    const problem = `The benchmarks' own files differ between the sides: ${someOf(differingFiles)}`;
    say(`${problem}. A change may come from them; --suite head runs head's on both.`, 'warning');
  }
  const unclear = cases.filter(({ verdict }) => verdict === 'inconclusive').length;
  if (unclear > 0) {
    const problem = `${formatCount(unclear, 'case')} had no clear verdict in ${formatSeconds(seconds)}`;
    const cause = `the change is near the threshold, or ${measure ? 'the calls vary in cost' : 'the machine is noisy'}`;
    say(`${problem}: ${cause}. Raise --seconds${strict ? '' : ', or fail on this with --strict'}.`, 'warning');
  }
  return [...blocks, ...emptyWarning(cases)];
}

function someOf(names: string[]): string {
  const more = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

function howToAccept({ failing = [], cases, base }: Comparison): Block[] {
  if (failing.length === 0 || cases.length === 0) return [];
  const text = 'If this is intended, run it again with --accept CASE for each case';
  if (base.ref === undefined) return [block.text(`${text}.`)];
  return [
    block.text(`${text}, or put this in a commit message:`),
    block.verbatim(failing.map((name) => `Bench-Accept: ${name}`)),
  ];
}

function commandOf(document: Comparison): string {
  const { base, head, prepare, suite, suiteFiles = [], profileFolder, threshold, seconds, strict } = document;
  return shellCommand([
    'bench',
    'compare',
    base.ref === undefined ? (base.file ?? '') : { base: base.commit?.slice(0, 12) ?? base.ref },
    { 'no-merge-base': document.mergeBase === false },
    ...suiteWords({ ...document, ...head }),
    { prepare, suite, 'suite-files': suiteFiles },
    profileFolder === undefined ? {} : { profile: true, 'profile-folder': profileFolder },
    { threshold: formatThreshold(threshold), seconds, accept: document.accept, strict },
  ]);
}

/** What the profiles say of each case that is, or may be, slower. */
function slowerBlocks(cases: ComparedCase[], { profileFolder }: Comparison): Block[] {
  if (profileFolder === undefined || cases.length === 0) return [];
  const suspects = cases.filter(
    ({ verdict, ratio }) => verdict === 'regressed' || (verdict === 'inconclusive' && ratio > 1),
  );
  return [
    ...suspects.flatMap(({ name, slower = [] }): Block[] => [
      block.heading(`What got slower in ${name}`),
      slower.length > 0
        ? block.table(FUNCTION_COLUMNS, slower.slice(0, MOST_FUNCTIONS).map(functionRow))
        : block.text('No one function gained more time than sampling can tell from noise.'),
    ]),
    block.text(`Each side's .cpuprofile files are in ${profileFolder}.`, 'quiet'),
  ];
}

function functionRow({ name, file, line, gain, baseSeconds, headSeconds }: SlowerFunction): Cell[] {
  return [
    strong(name),
    file === undefined ? '' : `${file}:${line}`,
    formatChange(1 + gain, 1),
    `${formatSeconds(baseSeconds)} → ${formatSeconds(headSeconds)}`,
  ];
}

/** A check passes only if its case was compared and is clearly no slower. What the gate let through is skipped. */
export function compareChecks(document: Comparison): Check[] {
  const { cases, added, removed, broken = [], failing = [], accepted = [] } = document;
  function check(name: string, finding: string, isClear = false): Check {
    if (failing.includes(name)) return { name, failure: finding };
    if (accepted.includes(name)) return { name, skipped: `accepted: ${finding}` };
    return isClear ? { name } : { name, skipped: finding };
  }
  return [
    ...cases.map(({ name, verdict, ratio, low, high }) => {
      const change = `${formatChange(ratio, high)} (${formatChange(low, high)} to ${formatChange(high)})`;
      return check(name, `${verdict}, ${change}`, verdict !== 'inconclusive');
    }),
    ...removed.map((name) => check(name, 'base has it, and head does not')),
    ...broken.map((name) => check(name, 'it does not run on base')),
    ...added.map((name) => check(name, 'added, so there is nothing to compare it with')),
    ...(cases.length === 0 ? [{ name: 'a case is compared', failure: 'base and head share no case' }] : []),
  ];
}

function compareTable({ cases, measure }: Comparison): Table {
  const records = cases.map((result) => ({
    ...result,
    ...result.timing,
    ...('instructions' in result && {
      baseInstructions: result.instructions.base,
      headInstructions: result.instructions.head,
    }),
    case: result.name,
    baseBytesPerCall: result.bytesPerCall?.base,
    headBytesPerCall: result.bytesPerCall?.head,
  }));
  return tableOf<Record<string, unknown>>(records, [...JUDGEMENT, ...(measure ? COUNTS : RATES), ...ALLOCATION]);
}

const changeTick: Format = (ratio) =>
  ratio >= 2 ? `${formatCompact(ratio)}×` : `${ratio > 1 ? '+' : ''}${formatNumber(100 * (ratio - 1))}%`;

function compareFigures({ cases, confidence, measure }: Comparison): FigureGroup[] {
  if (cases.length === 0) return [];
  const ordered = byVerdict(cases).flat();
  const verdicts = [...new Set(ordered.map(({ verdict }) => verdict))];
  const colorOf = (verdict: Verdict) => COLORS[TONES[verdict] ?? 'main'];
  const rows = ordered.slice(0, MOST_CASES).map(({ name, ratio, low, high, verdict, threshold, timing }): Row => {
    const samples = 'pairRatios' in timing ? timing.pairRatios.slice(0, MOST_SAMPLES) : [];
    const marks = { color: colorOf(verdict), references: [1 + threshold], samples };
    return { label: name, value: ratio, low, high, text: formatChange(ratio), ...marks };
  });
  const forest: Figure = {
    title: `Change in ${measure ?? 'time'}, head against base`,
    caption: `With the ${measure ? 'range' : `${formatPercent(confidence, 0)} interval`}. Left is faster, right is slower.`,
    legend: [
      ...verdicts.map((label) => ({ label, color: colorOf(label), shape: 'dot' as const })),
      { label: 'threshold', color: COLORS.ink, shape: 'tick' },
      ...(measure ? [] : [{ label: 'one pair of processes', color: COLORS.wall, shape: 'dot' as const }]),
    ],
    chart: { shape: 'dot', rows, log: true, origin: 1, reach: [0.95], referenceColor: COLORS.ink, format: changeTick },
  };
  return [{ figures: [forest], note: leftOut(cases.length, MOST_CASES) }];
}
