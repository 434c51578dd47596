import { DOUBT_MARK, intervalTitle } from '../../sim/core/text/estimates.ts';
import { formatCount, formatNumber, formatPercent } from '../../sim/core/text/numbers.ts';
import { ANY_MAY_MATTER, type SensitivityDocument } from '../../sim/jobs/sensitivity/document.ts';
import type { Row } from '../charts/chart.ts';
import { COLORS, type Figure, type FigureGroup, percentTick } from '../charts/figure.ts';
import { settingsOf } from '../commands/run-commands.ts';
import { sweepWords } from '../commands/setting-words.ts';
import { type Kind, tableOf } from '../kind.ts';
import * as block from '../render/block.ts';
import { BAR_COLUMN, type Block, type Cell, type Outline, optional, quiet, right } from '../render/outline.ts';
import { settingBlocks } from './run/outline.ts';
import { closingBlocks, commandsAt, rangeText, studyProvenance, studyTitle, varyWords } from './study.ts';

const SWEEP_STEPS = 8;
const SWEEP_TRIALS = 1000;
/** A smaller share is shown as 0%. */
const LEAST_SHARE = 0.005;
const SWEEP_LEAD = 'To see how the first acts, with the others in mid-range:';
const MEANING =
  'Alone: the share of the variance that knowing this parameter removes. Total: with what it does together with others, so totals may add up to more than 100%. Chance: what is left when all are known, with any change in the spread alone. All of it holds for these ranges only.';

export const sensitivity: Kind<SensitivityDocument> = {
  outline: sensitivityOutline,
  table({ effects, chance }) {
    const rest = chance ? [{ ...chance, parameter: '(chance)', total: chance.mean }] : [];
    const columns = ['parameter', 'alone', 'aloneLow', 'aloneHigh', 'total', 'low', 'high'] as const;
    return tableOf<Partial<(typeof effects)[number]>>([...effects, ...rest], [...columns]);
  },
  pictures: sensitivityFigures,
  warnings: ({ doubt }) => (doubt ? [doubt] : []),
  provenance(document) {
    const { metric, trials, seed } = document;
    const words = [...varyWords(document), { metric, trials, seed }];
    return studyProvenance(document, commandsAt(document, 'sensitivity', {}, words));
  },
};

function sensitivityOutline(document: SensitivityDocument): Outline {
  const { metric, variance } = document;
  return {
    title: studyTitle(document, `what moves ${metric}`),
    answer: answerOf(document),
    blocks: block.all(
      settingBlocks(document.params, document.changed),
      !!variance && effectBlocks(document),
      closingBlocks(document, SWEEP_LEAD, variance ? sweepCommands(document) : []),
    ),
  };
}

function answerOf({ metric, effects: [first, second], chance, variance, mean, doubt }: SensitivityDocument): string {
  if (!first || !chance) return 'Stopped too early to rank the parameters.';
  if (doubt?.endsWith(ANY_MAY_MATTER))
    return `Inconclusive: rare values that these trials cannot weigh decide what moves ${metric}.`;
  if (variance === 0) return `${metric} was ${formatNumber(mean ?? 0)} in every trial, so there is nothing to explain.`;
  const percent = (share: number) => formatPercent(share, 0) + (doubt ? DOUBT_MARK : '');
  const luck = chance.high > 0 ? ` Chance accounts for ${percent(chance.mean)}.` : '';
  if (first.low === 0) return `No parameter is shown to move ${metric}.${luck}`;
  if (first.total < LEAST_SHARE)
    return `No parameter is shown to account for even 1% of the variance of ${metric}.${luck}`;
  if (second && second.high >= first.low) {
    const shares = `${percent(first.total)} and ${percent(second.total)} of the variance of ${metric}`;
    return `${first.parameter} and ${second.parameter} lead, too close to rank: ${shares}.${luck}`;
  }
  return `${first.parameter} ${second ? 'matters most: it ' : ''}accounts for ${percent(first.total)} of the variance of ${metric}.${luck}`;
}

function effectBlocks(document: SensitivityDocument): Block[] {
  const { effects, chance, vary, confidence, metric, mean, variance, share, points, doubt } = document;
  const percent = (value: number) => formatPercent(value) + (doubt ? DOUBT_MARK : '');
  const interval = (low: number, high: number) => `${formatPercent(low)} to ${percent(high)}`;
  const columns = [
    'parameter',
    optional('range'),
    right('alone'),
    optional(right(intervalTitle(confidence))),
    right('total'),
    right(intervalTitle(confidence)),
    BAR_COLUMN,
  ];
  const rows = effects.map((it): Cell[] => [
    it.parameter,
    vary
      .filter(({ parameter }) => parameter === it.parameter)
      .map(rangeText)
      .join(),
    ...[percent(it.alone), interval(it.aloneLow, it.aloneHigh)],
    ...[percent(it.total), interval(it.low, it.high), { bar: it.total }],
  ]);
  if (chance) {
    const total = [percent(chance.mean), interval(chance.low, chance.high), { bar: chance.mean }];
    rows.push([quiet('(chance)'), '', '', '', ...total]);
  }
  const amount = (value: number) => (share ? formatPercent(value) : formatNumber(value, 3));
  const spread = `Over ${formatCount(points, 'point')}, ${metric} averaged ${amount(mean ?? 0)}, with a standard deviation of ${amount(Math.sqrt(variance ?? 0))}.`;
  return [block.table(columns, rows), block.text(`${spread} ${MEANING}`, 'quiet')];
}

function sweepCommands(document: SensitivityDocument): string[] {
  const { vary, effects, params, seed, ambiguous = [] } = document;
  const top = vary.find(({ parameter }) => parameter === effects[0]?.parameter);
  if (!top || effects[0]!.total < LEAST_SHARE) return [];
  const { parameter, from, to, whole, choices } = top;
  const step = (to - from) / SWEEP_STEPS;
  const steps = Array.from({ length: SWEEP_STEPS + 1 }, (_, index) => from + index * step);
  const values = choices ?? [
    ...new Set(steps.map((value) => (whole ? Math.round(value) : Number(value.toPrecision(12))))),
  ];
  const others = settingsOf(
    params,
    vary.filter((range) => range !== top).map((range) => range.parameter),
  );
  const words = [...sweepWords(parameter, values, ambiguous.includes(parameter)), { trials: SWEEP_TRIALS, seed }];
  return commandsAt(document, 'run', Object.fromEntries(others), words);
}

function sensitivityFigures({
  effects,
  chance,
  variance,
  metric,
  confidence,
  doubt,
}: SensitivityDocument): FigureGroup[] {
  if (!variance || !chance) return [];
  const row = (label: string, value: number, low: number, high: number): Row => {
    return { label, value, low, high, text: formatPercent(value) + (doubt ? DOUBT_MARK : '') };
  };
  const luck = { ...row('(chance)', chance.mean, chance.low, chance.high), color: COLORS.quiet };
  const reach = [chance.high, ...effects.map(({ high }) => high)];
  const figure = (title: string, rows: Row[]): Figure => ({
    title,
    caption: `Share of the variance of ${metric}, with the ${intervalTitle(confidence)}`,
    chart: { shape: 'bar', rows: [...rows, luck], format: percentTick, reach },
  });
  const totals = effects.map((it) => row(it.parameter, it.total, it.low, it.high));
  const alone = effects.map((it) => row(it.parameter, it.alone, it.aloneLow, it.aloneHigh));
  return [{ figures: [figure('In total', totals), figure('Alone', alone)] }];
}
