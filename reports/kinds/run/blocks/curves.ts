// Curves over time, briefly: a sparkline between the first value and the last that enough trials reached.
import type { PointResult, RunDocument } from '../../../../sim/core/documents/run.ts';
import { PLAYING } from '../../../../sim/core/model/timeline.ts';
import { formatEstimate } from '../../../../sim/core/text/estimates.ts';
import { formatFixed } from '../../../../sim/core/text/numbers.ts';
import { pointLabel } from '../../../../sim/core/text/point-label.ts';
import * as block from '../../../render/block.ts';
import { type Block, type Cell, optional, right, sparkline, strong } from '../../../render/outline.ts';
import { own } from '../metrics.ts';
import { keptPoints } from './kept-points.ts';
import { intervalColumn, samplingNotes } from './sampling.ts';

const MOST_CURVE_POINTS = 4;
const MOST_CURVES = 12;
const LEAST_TRIALS = 10;
/** An exact run follows a loop far beyond what a chart can show. */
const LEAST_PLAYING = 1e-4;
const SPARK_LENGTH = 16;

type Items = NonNullable<PointResult['series']>[string];

interface ShownCurve {
  name: string;
  title: string;
  description: string | undefined;
  percent: boolean;
  /** For each of `curvePoints`. */
  lines: Items[];
}

export const curvePoints = (document: RunDocument) => keptPoints(document, MOST_CURVE_POINTS);

/** The last few trials of a long tail give bands so wide that they would flatten the rest, so they are left out. */
export function curvesOf(document: RunDocument): ShownCurve[] {
  const { results, presentation, method } = document;
  const points = curvePoints(document).points.map((point) => results[point]!);
  const names = [...new Set(points.flatMap(({ series = {} }) => Object.keys(series)))];
  return names.slice(0, MOST_CURVES).map((name) => {
    const isSurvival = name === PLAYING;
    const {
      label = isSurvival ? 'still playing' : name,
      unit,
      description,
      share,
    } = own(presentation?.curves?.words, name) ?? {};
    const lines = points.map(({ series }) => {
      const items = own(series, name) ?? [];
      const most = Math.max(...items.map(({ n }) => n));
      if (method !== 'exact') return items.filter(({ n }) => n >= Math.min(LEAST_TRIALS, most));
      const last = own(series, PLAYING)?.find(({ mean }) => mean! < LEAST_PLAYING)?.step ?? Infinity;
      return items.filter(({ step }) => step <= last);
    });
    return { name, title: unit ? `${label} (${unit})` : label, description, percent: isSurvival || !!share, lines };
  });
}

export const stepName = ({ presentation }: RunDocument): string => presentation?.curves?.step ?? 'step';

export function curveBlocks(document: RunDocument): Block[] {
  const { results, swept } = document;
  const step = stepName(document);
  const { points, which } = curvePoints(document);
  const rows = curvesOf(document).flatMap(({ title, percent, lines }) =>
    lines.flatMap((items, point): Cell[][] => {
      if (items.length === 0) return [];
      const [first, last] = [items[0]!, items.at(-1)!].map((item) => formatEstimate(item, { percent }));
      const names = [point === 0 ? title : '', pointLabel(document, points[point]!)];
      const end = formatFixed(items.at(-1)!.step);
      return [[...names, first!.value, sparkline(evenMeans(items)), strong(last!.value), last!.interval, end]];
    }),
  );
  if (rows.length === 0) return [];
  const part = which ? ` These are ${which}.` : '';
  const endings = own(results[0]!.series, PLAYING)
    ? ' For "still playing" every ending counts, a win as much as a loss.'
    : '';
  const figures = [right('start'), optional(''), right('end'), intervalColumn(document), right(`at ${step}`)];
  return [
    block.table(['over time', swept.length > 0 && 'point', ...figures], rows),
    ...samplingNotes(document, [`A mean covers only the trials that reached its ${step}.${endings}${part}`]),
  ];
}

function evenMeans(items: Items): number[] {
  const [first, last] = [items[0]!.step, items.at(-1)!.step];
  const length = Math.min(SPARK_LENGTH, items.length);
  return Array.from({ length }, (_, index) => {
    const step = first + ((last - first) * index) / Math.max(1, length - 1);
    return items.findLast((item) => item.step <= step)!.mean!;
  });
}
