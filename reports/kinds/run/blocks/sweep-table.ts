// The table for a sweep: each metric at each point, set against the first point.
import type { RunDocument } from '../../../../sim/core/documents/run.ts';
import { valueAt } from '../../../../sim/core/parameters/list.ts';
import { settingText } from '../../../../sim/core/parameters/text.ts';
import { excludesZero, formatEstimate, formatExact } from '../../../../sim/core/text/estimates.ts';
import { formatCount } from '../../../../sim/core/text/numbers.ts';
import * as block from '../../../render/block.ts';
import { type Block, type Cell, right } from '../../../render/outline.ts';
import { isCharted, isShare, metricNames, own, varies } from '../metrics.ts';
import { countCell, countColumn, exactColumn, intervalColumn, partialNote } from './sampling.ts';

const MOST_POINTS = 100;
const MOST_ROWS = 100;
/** A longer table keeps to the metrics that the model features, and those that were asked about. */
const MOST_UNCHOSEN_ROWS = 30;

export function sweepBlocks(document: RunDocument): Block[] {
  const { results, swept } = document;
  const isExact = document.method === 'exact';
  const names = metricNames(document);
  const varying = names.filter((name) => varies(document, name));
  const points = results.slice(0, MOST_POINTS);
  const featured = varying.filter(
    (name) => varying.length * points.length <= MOST_UNCHOSEN_ROWS || isCharted(document, name),
  );
  const shown = ([featured, varying].find(({ length }) => length > 0) ?? names).slice(
    0,
    Math.floor(MOST_ROWS / points.length),
  );
  const observed = shown.flatMap((name) => points.flatMap(({ metrics }) => own(metrics, name) ?? []));
  const rows = shown.flatMap((name) =>
    points.map(({ params, metrics, differences }, point): Cell[] => {
      const metric = own(metrics, name) ?? { type: 'number', n: 0, mean: null, low: null, high: null };
      const percent = isShare(document, name, metric);
      const { value, interval } = formatEstimate(metric, { percent });
      const cells: Cell[] = [
        point === 0 ? name : '',
        ...swept.map((it) => settingText(valueAt(params, it)) || '(none)'),
      ];
      cells.push(
        { text: value, tone: 'doubt' in metric ? 'warning' : 'strong' },
        interval,
        formatExact(own(metrics, name), { percent }),
        countCell(document, metric),
      );
      const difference = own(differences, name);
      if (!difference) return cells;
      const change = formatEstimate(difference, { percent, signed: true });
      if (isExact) return [...cells, change.value, change.interval];
      const tone = (difference.significant ?? excludesZero(difference)) ? undefined : 'quiet';
      return [...cells, { text: `${change.value}${tone ? '  ' : ' *'}`, tone }, { text: change.interval, tone }];
    }),
  );
  const differences = Object.values(results[1]!.differences ?? {});
  const paired = differences.every((difference) => difference.paired);
  const notes = isExact
    ? []
    : [
        `Differences are from the first point, ${paired ? 'paired trial by trial' : 'unpaired, from independent samples'}.`,
        differences.some(({ significant }) => significant !== undefined)
          ? '* marks one that is not zero, allowing for how many the run compares.'
          : '* marks an interval that excludes zero.',
      ];
  const isCut = shown.length < varying.length || points.length < results.length;
  if ((isCut || !isExact) && varying.length > 0 && varying.length < names.length) {
    notes.push(`${formatCount(names.length - varying.length, 'metric')} never varied.`);
  }
  if (isCut) {
    const parts = [
      shown.length < varying.length && `${shown.length} of ${formatCount(varying.length, 'metric')}`,
      points.length < results.length && `${points.length} of ${formatCount(results.length, 'point')}`,
    ];
    notes.push(`This is ${parts.filter(Boolean).join(' at ')}; --out FILE.csv has them all.`);
  }
  const means = [
    right('mean'),
    intervalColumn(document, { optional: true }),
    exactColumn(document),
    countColumn(document, observed),
  ];
  const columns = ['outcome', ...swept, ...means, right('difference'), intervalColumn(document)];
  return [block.table(columns, rows), ...block.texts([notes.join(' '), partialNote(document, shown)], 'quiet')];
}
