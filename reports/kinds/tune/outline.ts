import { settingText } from '../../../sim/core/parameters/text.ts';
import { formatEstimate, intervalTitle } from '../../../sim/core/text/estimates.ts';
import { formatCount, formatFixed } from '../../../sim/core/text/numbers.ts';
import type { TuneDocument } from '../../../sim/jobs/tune/document.ts';
import type { Block, Cell, Column, Outline } from '../../render/outline.ts';
import { VERDICT_TONES } from '../run/blocks/checks.ts';
import { settingBlocks } from '../run/outline.ts';
import { closingBlocks, rangeText, studyTitle } from '../study/blocks.ts';
import { amountText, answerOf, inOrder } from './answer.ts';
import { confirmingCommands, goalText } from './commands.ts';

export function tuneOutline(document: TuneDocument): Outline {
  const commands = inOrder(document).flatMap((it) => confirmingCommands(document, it));
  return {
    title: studyTitle(document, `goal ${goalText(document)}`),
    answer: answerOf(document),
    blocks: [
      ...settingBlocks(document.params, document.changed),
      ...settingTable({ ...document, confirmed: inOrder(document) }),
      ...notesOf(document).map((text): Block => ({ type: 'text', text })),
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
  const columns: Column[] = [
    { title: '' },
    ...confirmed.map(({ estimate }): Column => ({ title: titleOf(estimate.mean ?? 0), align: 'right' })),
    { title: 'tried', optional: true },
  ];
  const estimates = confirmed.map(({ estimate }) => formatEstimate(estimate, { percent: goal.share }));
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
      ...confirmed.map(({ values }): Cell => ({ text: settingText(values[range.parameter]), tone: 'strong' })),
      { text: rangeText(range), tone: 'quiet' },
    ]),
    [goal.metric, ...estimates.map(({ value }) => value), ''],
    [intervalTitle(confidence), ...estimates.map(({ interval }) => interval), ''],
    ...constraintRows,
    ['fresh trials', ...confirmed.map(({ trials }) => formatFixed(trials)), ''],
  ];
  return [{ type: 'table', columns, rows }];
}

function notesOf(document: TuneDocument): string[] {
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
      `${vary[0]!.parameter} from about ${fits.from} to ${fits.to} keeps ${goal.metric} within ${error} of ${level}.`,
    fits &&
      fits.from === fits.to &&
      `No other ${vary[0]!.parameter} nearby keeps ${goal.metric} within ${error} of ${level}.`,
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
  ].filter((note) => typeof note === 'string' && note !== '') as string[];
}

export function tuneWarnings({ confirmed, goal }: TuneDocument): string[] {
  const warnings = confirmed.flatMap(({ warnings, estimate, expectations }) => [
    ...warnings,
    ...[{ ...estimate, metric: goal.metric }, ...expectations].flatMap(({ metric, doubt, constant }) => {
      if (doubt) return `the interval of ${metric} is in doubt. ${doubt}`;
      return constant
        ? `${metric} was constant, so its interval has zero width and cannot show a rare other value`
        : [];
    }),
  ]);
  return [...new Set(warnings)];
}
