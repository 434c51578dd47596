// The figures for a sweep: each metric against the parameters that vary.
import type { Metric, RunDocument } from '../../../../sim/core/documents/run.ts';
import { valueAt } from '../../../../sim/core/parameters/list.ts';
import { settingText } from '../../../../sim/core/parameters/text.ts';
import { intervalTitle } from '../../../../sim/core/text/estimates.ts';
import { formatCount } from '../../../../sim/core/text/numbers.ts';
import type { Axis, HeatAxis } from '../../../charts/chart.ts';
import {
  errorText,
  estimateRow,
  extentOf,
  type Figure,
  type FigureGroup,
  fitText,
  numberTick,
  SERIES_COLORS,
  tickFor,
} from '../../../charts/figure.ts';
import { doubtedPoints } from '../blocks/doubts.ts';
import { keptPoints } from '../blocks/kept-points.ts';
import { errorPhrase, isCharted, isShare, metricNames, titleOf, varies, whatIs } from '../metrics.ts';

const MOST_METRICS = 12;
const MOST_BARS = 30;
const MOST_NARROW_COLUMNS = 5;
const LEAST_BAR_SPREAD = 0.2;
const LEAST_LINE_POINTS = 3;
const LEAST_LOG_RATIO = 100;
const UNOBSERVED: Metric = { type: 'number', n: 0, sum: 0, mean: null, low: null, high: null, min: null, max: null };

/** One direction of a sweep. */
interface Dimension extends HeatAxis {
  /** For each point, the index of its value. */
  places: number[];
  /** The values as numbers, if there are enough of them for a line. */
  numbers: number[] | undefined;
}

/** One metric at each point. */
interface Course {
  metric: string;
  name: string;
  /** What each figure is, to start a caption. */
  what: string;
  type: Metric['type'];
  metrics: Metric[];
  document: RunDocument;
}

export function sweepFigures(document: RunDocument): FigureGroup {
  const { swept, results } = document;
  const all = metricNames(document).filter((name) => isCharted(document, name));
  const varying = all.filter((name) => varies(document, name));
  const courses = (varying.length > 0 ? varying : all).slice(0, MOST_METRICS).flatMap((name): Course[] => {
    const metrics = results.map((result) => (Object.hasOwn(result.metrics, name) ? result.metrics[name]! : UNOBSERVED));
    const observed = metrics.find(({ n }) => n > 0);
    if (!observed) return [];
    const type = isShare(document, name, observed) ? 'proportion' : 'number';
    const doubted = doubtedPoints(document, name).length;
    const title = titleOf(document, name) + (doubted > 0 ? ` (in doubt at ${formatCount(doubted, 'point')})` : '');
    return [{ metric: name, name: title, what: whatIs(document, name, observed), type, metrics, document }];
  });
  const [across, ...others] = swept
    .map((name) => dimensionOf(document, [name]))
    .filter(({ values }) => values.length > 1)
    .sort((a, b) => Number(!a.numbers) - Number(!b.numbers) || b.values.length - a.values.length);
  if (!across || courses.length === 0) return { figures: [] };
  const rest = varying.length - MOST_METRICS;
  const note = rest > 0 ? `${formatCount(rest, 'more metric is', 'more metrics are')} in the CSV and JSON.` : undefined;
  if (others.length === 0) {
    return { figures: courses.map((course) => (across.numbers ? lines(course, across) : bars(course, across))), note };
  }
  const down = dimensionOf(
    document,
    others.map(({ label }) => label),
  );
  // Intervals need lines or rows. A heat map shows the whole surface, so the first metric gets one as well.
  const canLine = across.numbers && down.values.length <= SERIES_COLORS.length;
  if (!canLine && results.length > MOST_BARS) return { figures: courses.map((it) => heat(it, across, down)), note };
  const everyPoint = dimensionOf(document, swept);
  const bounded = courses.map((course) => (canLine ? lines(course, across, down) : bars(course, everyPoint)));
  return { figures: [...bounded, heat(courses[0]!, across, down)], note };
}

function dimensionOf({ results }: RunDocument, names: string[]): Dimension {
  const texts = results.map(({ params }) =>
    names.map((name) => settingText(valueAt(params, name)) || '(none)').join(', '),
  );
  const numeric = names.length === 1 && results.every(({ params }) => typeof valueAt(params, names[0]!) === 'number');
  const values = [...new Set(texts)];
  if (numeric) values.sort((a, b) => Number(a) - Number(b));
  const indexes = new Map(values.map((text, index) => [text, index]));
  const numbers = numeric && values.length >= LEAST_LINE_POINTS ? values.map(Number) : undefined;
  return { label: names.join(', '), values, places: texts.map((text) => indexes.get(text)!), numbers };
}

function lines({ name, what, type, metrics, document }: Course, across: Dimension, by?: Dimension): Figure {
  const numbers = across.numbers!;
  const points = metrics.map(({ mean, low, high }, point) => ({ x: numbers[across.places[point]!]!, mean, low, high }));
  const series = by?.values.map((_, index) => points.filter((_, point) => by.places[point] === index)) ?? [points];
  const [least, middle, most] = [numbers[0]!, numbers[numbers.length >> 1]!, numbers.at(-1)!];
  // Values such as 10, 100, 1000 crowd at one end of a plain axis.
  const log = least > 0 && most / least >= LEAST_LOG_RATIO && middle < most / 4;
  const x: Axis = {
    format: numberTick,
    label: fitText(across.label, 280),
    log,
    whole: numbers.every(Number.isInteger),
  };
  return {
    title: name,
    caption: `${what}${errorPhrase(document, 'inside')}`,
    legend: by?.values.map((value, index) => ({
      label: `${by.label}=${value}`,
      color: SERIES_COLORS[index]!,
      shape: 'line',
    })),
    chart: { shape: 'line', series, x, y: { format: tickFor({ type }) } },
  };
}

function bars({ metric, name, what, type, metrics, document }: Course, across: Dimension): Figure {
  const { points, which } = keptPoints(document, MOST_BARS, metric);
  const rows = points.map((point) =>
    estimateRow(across.values[across.places[point]!]!, metrics[point]!, type === 'proportion'),
  );
  // Bars start at zero, where close values would all look alike.
  const [least, most] = extentOf(rows.map(({ value }) => value));
  const shape = most - least < LEAST_BAR_SPREAD * Math.max(-least, most) ? 'dot' : 'bar';
  const part = which ? `; ${which}` : '';
  return {
    title: name,
    caption: `${what} by ${across.label}${errorPhrase(document, 'with')}${part}`,
    chart: { shape, rows, format: tickFor({ type }) },
  };
}

function heat({ name, what, type, metrics, document }: Course, across: Dimension, down: Dimension): Figure {
  const cells = metrics.flatMap(({ mean, low, high }, point) => {
    if (mean === null) return [];
    const error = low === null || high === null ? undefined : Math.max(mean - low, high - mean);
    return [{ column: across.places[point]!, row: down.places[point]!, value: mean, error }];
  });
  const percent = type === 'proportion';
  const widest = cells.reduce((most, { error = 0 }) => Math.max(most, error), 0);
  const widestError = errorText(widest, percent);
  const subject = `${what} by ${across.label} and ${down.label}`;
  return {
    title: name,
    caption: widestError ? `${subject}; the widest ${intervalTitle(document.confidence)} is ${widestError}` : subject,
    wide: across.values.length > MOST_NARROW_COLUMNS,
    chart: { shape: 'heat', cells, x: across, y: down, percent },
  };
}
