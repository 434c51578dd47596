import { settingText } from '../../sim/core/parameters/text.ts';
import { formatEstimate, formatExact, intervalTitle } from '../../sim/core/text/estimates.ts';
import { formatCount, formatFixed, formatNumber } from '../../sim/core/text/numbers.ts';
import type { Confirmation, TuneDocument } from '../../sim/jobs/tune/document.ts';
import type { Range } from '../../sim/jobs/vary/document.ts';
import {
  COLORS,
  estimateRow,
  type Figure,
  type FigureGroup,
  type Key,
  numberTick,
  percentTick,
} from '../charts/figure.ts';
import { ratioWords } from '../commands/run-commands.ts';
import type { Words } from '../commands/shell-command.ts';
import type { Kind, Table } from '../kind.ts';
import * as block from '../render/block.ts';
import { type Block, type Cell, type Outline, optional, quiet, right, strong } from '../render/outline.ts';
import { VERDICT_TONES } from './run/blocks/checks.ts';
import { settingBlocks } from './run/outline.ts';
import { closingBlocks, commandsAt, rangeText, studyProvenance, studyTitle, valuesText, varyWords } from './study.ts';

const MOST_CHOICES = 30;
/** Of the range: points nearer than this to one with more trials would only blur the curve. */
const LEAST_GAP = 1 / 40;

export const tune: Kind<TuneDocument> = {
  outline: tuneOutline,
  table: tuneTable,
  pictures: tuneFigures,
  warnings: tuneWarnings,
  provenance: (document) => studyProvenance(document, tuneCommands(document)),
};

function tuneOutline(document: TuneDocument): Outline {
  const commands = inOrder(document).flatMap((it) => confirmingCommands(document, it));
  return {
    title: studyTitle(document, `goal ${goalText(document)}`),
    answer: answerOf(document),
    blocks: [
      ...settingBlocks(document.params, document.changed),
      ...settingTable({ ...document, confirmed: inOrder(document) }),
      ...block.texts(notesOf(document)),
      ...closingBlocks(document, 'To play the fresh trials again:', commands),
    ],
  };
}

/** A column for each confirmed setting, since there may be many parameters and are at most two of those. */
function settingTable({ vary, confirmed, goal, confidence, status, expect }: TuneDocument): Block[] {
  if (confirmed.length === 0) return [];
  const titleOf = (mean: number) => {
    if (confirmed.length > 1) return mean > Number(goal.aim) ? 'above the goal' : 'below the goal';
    return status === 'reached' ? 'answer' : 'nearest';
  };
  const columns = ['', ...confirmed.map(({ estimate }) => right(titleOf(estimate.mean ?? 0))), optional('tried')];
  const estimates = confirmed.map(({ estimate }) => formatEstimate(estimate, { percent: goal.share }));
  const exacts = confirmed.map((it) => formatExact(it, { percent: goal.share }));
  const constraintRows = expect.map((text, index): Cell[] => [
    text,
    ...confirmed.map(({ expectations }): Cell => {
      const check = expectations[index];
      return check
        ? { text: `${check.verdict}, ${formatEstimate(check).interval}`, tone: VERDICT_TONES[check.verdict] }
        : '';
    }),
    '',
  ]);
  const rows: Cell[][] = [
    ...vary.map((range): Cell[] => [
      range.parameter,
      ...confirmed.map(({ values }): Cell => strong(settingText(values[range.parameter]))),
      quiet(rangeText(range)),
    ]),
    [goal.metric, ...estimates.map(({ value }) => value), ''],
    [intervalTitle(confidence), ...estimates.map(({ interval }) => interval), ''],
    ...(exacts.some(Boolean) ? [['exact', ...exacts, '']] : []),
    ...constraintRows,
    ['fresh trials', ...confirmed.map(({ trials }) => formatFixed(trials)), ''],
  ];
  return [block.table(columns, rows)];
}

function notesOf(document: TuneDocument): (string | false | undefined)[] {
  const { goal, status, reason, fits, vary, values, points, partial } = document;
  const error = goal.targetError === null ? '' : `±${amountText(document, goal.targetError)}`;
  const isValue = typeof goal.aim === 'number';
  const atEnds = vary.filter(
    ({ parameter, choices, from, to }) => !choices && [from, to].includes(values[parameter] as number),
  );
  const level = isValue ? 'the goal' : 'that';
  return [
    fits &&
      fits.from < fits.to &&
      `${vary[0]!.parameter} from ${fits.confirmed ? '' : 'about '}${fits.from} to ${fits.to} keeps ${goal.metric} within ${error} of ${level}${fits.confirmed ? '; both ends passed on the fresh trials' : ''}.`,
    fits &&
      fits.from === fits.to &&
      `No other ${vary[0]!.parameter} nearby was confirmed to keep ${goal.metric} within ${error} of ${level}.`,
    status === 'reached' &&
      isValue &&
      vary.length > 1 &&
      'With several parameters, other settings may reach the goal too.',
    (reason === 'outOfRange' || (status === 'reached' && !isValue)) &&
      atEnds.length > 0 &&
      `At the end of its range, where a wider one may do better: ${atEnds.map(({ parameter }) => parameter).join(', ')}.`,
    !fits && error && `The search tried ${formatCount(points.length, 'point')}, for a target error of ${error}.`,
    status === 'outOfBudget' &&
      !partial &&
      'Raise --trials or --target-error. With --checkpoint, a larger budget goes on from these trials.',
  ];
}

function tuneWarnings({ confirmed, goal, doubt: headline }: TuneDocument): string[] {
  const warnings = confirmed.flatMap(({ warnings, estimate, expectations }) => [
    ...warnings,
    ...[{ ...estimate, metric: goal.metric }, ...expectations].flatMap(({ metric, doubt, constant }) => {
      if (doubt && estimate.tail && headline?.includes(doubt)) return [];
      if (doubt) return `the interval of ${metric} is in doubt. ${doubt}`;
      return constant
        ? `${metric} was constant, so its interval has zero width and cannot show a rare other value`
        : [];
    }),
  ]);
  return [...new Set(warnings)];
}

/** An amount of the goal's metric that is exact, such as the goal itself. */
function amountText({ goal }: TuneDocument, amount: number): string {
  return goal.share ? `${formatNumber(100 * amount, 8)}%` : formatNumber(amount, 8);
}

/** The confirmed settings, the one with the lower value of a parameter first. */
function inOrder({ confirmed, vary }: TuneDocument): Confirmation[] {
  const gaps = (a: Confirmation, b: Confirmation) =>
    vary.map(({ parameter }) => Number(a.values[parameter]) - Number(b.values[parameter]));
  return confirmed.toSorted((a, b) => gaps(a, b).find(Boolean) ?? 0);
}

export function answerOf(document: TuneDocument): string {
  const { goal, status, reason, confidence, budget, partial, values } = document;
  if (status === 'inconclusive') return `Inconclusive. ${document.doubt}`;
  const { metric, aim } = goal;
  const [first, second] = reason === 'jump' ? inOrder(document) : document.confirmed;
  const ending = partial ? 'Stopped early' : `The budget of ${formatCount(budget, 'trial')} ended first`;
  if (!first) return `${ending}. So far ${valuesText(values)} leads, which no fresh trials have confirmed.`;
  const textOf = ({ estimate }: Confirmation) => formatEstimate(estimate, { percent: goal.share });
  const at = (it: Confirmation) => `${textOf(it).value} at ${valuesText(it.values)}`;
  const found = `${at(first)} (${intervalTitle(confidence)}: ${textOf(first).interval})`;
  const target = typeof aim === 'number' ? amountText(document, aim) : undefined;
  if (status === 'outOfBudget') return `${ending}. The best so far is ${metric} ${found}.`;
  if (status === 'reached')
    return target
      ? `Reached: ${metric} is ${found}.`
      : `The ${aim === 'max' ? 'most' : 'least'} ${metric} found is ${found}.`;
  if (reason === 'constraints') {
    const what = target ? `brings ${metric} to ${target} and meets` : 'meets';
    return `No solution: no setting was found that ${what} the constraints. The nearest has ${metric} ${found}.`;
  }
  return second
    ? `No solution: ${metric} jumps over ${target}, from ${at(first)} to ${at(second)}.`
    : `No solution: the nearest that ${metric} came to ${target} is ${found}.`;
}

export function goalText({ goal: { metric, aim } }: TuneDocument): string {
  return typeof aim === 'number' ? `${metric}=${aim}` : `${aim}:${metric}`;
}

function askedWords({ ratios = {}, expect }: TuneDocument): Words {
  return [...Object.entries(ratios).flatMap(([name, outcomes]) => ratioWords(name, outcomes)), { expect }];
}

function tuneCommands(document: TuneDocument): string[] {
  const { goal, budget, seed } = document;
  return commandsAt(document, 'tune', {}, [
    ...[...varyWords(document), '--goal', goalText(document), ...askedWords(document)],
    { 'target-error': goal.targetError, trials: budget, seed },
  ]);
}

/** Plays the very trials that confirmed a setting. */
function confirmingCommands(document: TuneDocument, { values, trials, seed, estimate }: Confirmation): string[] {
  const metric = estimate.statistic && document.goal.metric;
  return commandsAt(document, 'run', values, [{ trials, seed, metric }, ...askedWords(document)]);
}

/** The confirmed settings, and then every point of the search. */
function tuneTable({ vary, goal, confirmed, points }: TuneDocument): Table {
  const names = vary.map(({ parameter }) => parameter);
  const stages = [
    ...confirmed.map((it) => ({ ...it, ...it.estimate, stage: 'confirmed' })),
    ...points.map((it) => ({ ...it, stage: 'search' })),
  ];
  const rows = stages.map(({ stage, values, trials, mean, low, high }) => {
    return [stage, ...names.map((name) => values[name]), goal.metric, trials, mean, low, high];
  });
  return { columns: ['stage', ...names, 'metric', 'trials', 'mean', 'low', 'high'], rows };
}

function tuneFigures(document: TuneDocument): FigureGroup[] {
  const [range, ...others] = document.vary;
  if (document.points.length === 0) return [];
  if (others.length > 0) return [{ figures: document.progress.length > 0 ? [progressFigure(document)] : [] }];
  const isNumeric = range!.choices?.every((choice) => typeof choice === 'number') ?? true;
  return [{ figures: [isNumeric ? responseFigure(document, range!) : choicesFigure(document, range!)] }];
}

function frameOf({ goal }: TuneDocument) {
  const reference = typeof goal.aim === 'number' ? goal.aim : undefined;
  const legend: Key[] = reference === undefined ? [] : [{ label: 'goal', color: COLORS.accent, shape: 'line' }];
  return { reference, legend, y: { format: goal.share ? percentTick : numberTick } };
}

function responseFigure(document: TuneDocument, { parameter, whole, choices }: Range): Figure {
  const { goal, points, confirmed, confidence } = document;
  const { reference, legend, y } = frameOf(document);
  const fresh = confirmed.map(({ values, estimate }) => ({ x: Number(values[parameter]), ...estimate }));
  const tried = points
    .toSorted((a, b) => b.trials - a.trials)
    .map((point) => ({ x: Number(point.values[parameter]), ...point }));
  const places = tried.map(({ x }) => x);
  const gap = LEAST_GAP * (Math.max(...places) - Math.min(...places));
  const curve = [...fresh];
  for (const point of tried) if (curve.every(({ x }) => Math.abs(x - point.x) > gap)) curve.push(point);
  return {
    title: `${goal.metric} by ${parameter}`,
    caption: `With the ${intervalTitle(confidence)}, which is wide where few trials ruled a value out`,
    legend,
    wide: true,
    chart: {
      shape: 'line',
      series: [curve],
      x: { format: numberTick, label: parameter, whole: whole && !choices },
      y,
      reference,
    },
  };
}

function choicesFigure(document: TuneDocument, { parameter }: Range): Figure {
  const { goal, points, confidence } = document;
  const { reference, y } = frameOf(document);
  const rows = points
    .toSorted((a, b) => b.trials - a.trials)
    .slice(0, MOST_CHOICES)
    .sort((a, b) => (b.mean ?? 0) - (a.mean ?? 0))
    .map((point) => estimateRow(settingText(point.values[parameter]), point, goal.share));
  const part =
    rows.length < points.length ? `; the ${rows.length} of ${points.length} values that it found most promising` : '';
  return {
    title: `${goal.metric} by ${parameter}`,
    caption: `As the search saw it, with the ${intervalTitle(confidence)}${part}`,
    chart: { shape: 'dot', rows, ...y, ...(reference !== undefined && { origin: reference }) },
  };
}

function progressFigure(document: TuneDocument): Figure {
  const { reference, legend, y } = frameOf(document);
  const curve = document.progress.map((step) => ({ ...step, x: step.trials }));
  return {
    title: `${document.goal.metric} at the leading point`,
    caption:
      'As the search saw it. The leader was picked for looking good, so only the fresh trials give a fair estimate',
    legend,
    wide: true,
    chart: {
      shape: 'line',
      series: [curve],
      x: { format: numberTick, label: 'trials spent', log: true },
      y,
      reference,
    },
  };
}
