// Which points of a sweep are the highest or the lowest. Among ties, none is named alone.
import type { RunDocument } from '../../../../sim/core/documents/run.ts';
import { DOUBT_MARK, formatExact } from '../../../../sim/core/text/estimates.ts';
import { formatCount, formatFixed, formatNumber } from '../../../../sim/core/text/numbers.ts';
import { pointLabel, pointLabels } from '../../../../sim/core/text/point-label.ts';
import { type Best, findBest } from '../../../../sim/jobs/run/results/best.ts';
import { whyUnearned } from '../../../../sim/jobs/run/results/unearned.ts';
import * as block from '../../../render/block.ts';
import { type Block, type Cell, quiet, right, strong } from '../../../render/outline.ts';
import { estimateText, isShare, own } from '../metrics.ts';
import { intervalColumn } from './sampling.ts';

const MOST_ROWS = 30;
const EXTREMES = { max: 'highest', min: 'lowest' };

const textAt = (document: RunDocument, name: string, point: number) =>
  estimateText(document, name, document.results[point]!.metrics[name]!);

/** What a point is ranked by, where that is not its estimate. */
function truerText(document: RunDocument, name: string, point: number): string {
  const metric = document.results[point]!.metrics[name]!;
  if (document.paths && metric.exact !== undefined)
    return `exactly ${formatExact(metric, { percent: isShare(document, name, metric) })}`;
  return metric.tail ? `about ${formatNumber(metric.tail.mean, 3)} with rare outcomes` : '';
}

/**
 * The points that may be the best, from the best estimate down. A wide interval can keep one in while a point with a
 * better estimate is shown to be worse. It is then an outsider, and is not named among the leaders.
 */
function standingsOf({ ranking, tied }: Best): { leaders: number[]; outsiders: number[] } {
  const ties = new Set(tied);
  const firstWorse = ranking.findIndex((point) => !ties.has(point));
  const end = firstWorse < 0 ? ranking.length : firstWorse;
  return { leaders: ranking.slice(0, end), outsiders: ranking.slice(end).filter((point) => ties.has(point)) };
}

export function bestAnswer(document: RunDocument, best: Best): string {
  const { value, interval } = textAt(document, best.metric, best.point);
  const truer = truerText(document, best.metric, best.point);
  const [top, { leaders: ties, outsiders }] = [`the ${EXTREMES[best.goal]} ${best.metric}`, standingsOf(best)];
  const doubt = whyUnearned(document);
  if (doubt) return `No point is shown to have ${top}. ${doubt}`;
  if (outsiders.length > 0) {
    const lead = `${pointLabels(document, ties)} ${ties.length > 1 ? 'lead' : 'leads'} for ${top}, with an estimate of ${truer || value}`;
    return `${lead}. Behind, but too uncertain to rule out: ${pointLabels(document, outsiders)}.`;
  }
  if (ties.length === 1) return `${pointLabel(document, best.point)} has ${top}: ${truer || `${value} (${interval})`}.`;
  const all = formatFixed(best.ranking.length);
  if (ties.length === best.ranking.length)
    return `All ${all} points are tied for ${top}; the best estimate is ${truer || value}.`;
  const leaders = pointLabels(document, ties);
  return `${formatFixed(ties.length)} of ${all} points are tied for ${top} (${leaders}); the best estimate is ${truer || value}.`;
}

/** How far a metric ranges over the sweep. */
export function rangeAnswer(document: RunDocument, metric: string): string {
  const { results, confidence } = document;
  const [lowest, highest] = (['min', 'max'] as const).map((goal) => findBest({ goal, metric }, results, confidence));
  if (!lowest || !highest) return `${metric} was never observed.`;
  const [from, to] = [lowest, highest].map(({ point }) => textAt(document, metric, point).value);
  const observed = highest.ranking.length;
  if (observed === 1)
    return `${metric} was observed at one point only: ${from} (${pointLabel(document, lowest.point)}).`;
  if (lowest.point === highest.point) return `${metric} is ${from} at all ${formatFixed(observed)} points.`;
  const [lows, highs] = [standingsOf(lowest), standingsOf(highest)];
  if (lows.leaders.length === observed && highs.leaders.length === observed) {
    return results.some(({ differences }) => own(differences, metric)?.significant)
      ? `${metric} runs from ${from} to ${to}, and no point is clearly the lowest or the highest.`
      : `The sweep shows no clear difference in ${metric}, which runs from ${from} to ${to}.`;
  }
  const where = ({ leaders, outsiders }: typeof lows) =>
    `${leaders.length > 1 ? 'tied: ' : ''}${pointLabels(document, leaders)}` +
    (outsiders.length > 0 ? `, though too uncertain to rule out: ${pointLabels(document, outsiders)}` : '');
  return `${metric} runs from ${from} (${where(lows)}) to ${to} (${where(highs)}).`;
}

export function rankingBlocks(document: RunDocument): Block[] {
  const { best, results } = document;
  if (!best || whyUnearned(document)) return [];
  const { leaders, outsiders } = standingsOf(best);
  const lead = leaders.length > 1 ? 'tied' : outsiders.length > 0 ? 'leads' : 'best';
  const rows = best.ranking.slice(0, MOST_ROWS).map((point, place): Cell[] => {
    const { value, interval } = textAt(document, best.metric, point);
    const standing: Cell =
      place < leaders.length
        ? { text: lead, tone: 'good' }
        : quiet(outsiders.includes(point) ? 'not ruled out' : 'worse');
    return [
      formatFixed(place + 1),
      pointLabel(document, point),
      strong(value),
      interval,
      truerText(document, best.metric, point),
      standing,
    ];
  });
  const unobserved = results.length - best.ranking.length;
  const isCut = rows.length < best.ranking.length;
  const isSampled = document.method !== 'exact';
  const notes = [
    isSampled && leaders.length > 1 && tieNote(document, best.metric, leaders),
    isCut && `These are the top ${MOST_ROWS}; the JSON and CSV rank them all.`,
    (isSampled || isCut) && unobserved > 0 && `${formatCount(unobserved, 'point')} never observed it.`,
  ];
  return [
    block.heading(`Ranked by ${best.metric}, the ${EXTREMES[best.goal]} first`),
    block.table(
      [right(''), 'point', right(best.metric), intervalColumn(document), rows.some((row) => row[4]) && '', ''],
      rows,
    ),
    ...block.texts([notes.filter(Boolean).join(' ')], 'quiet'),
  ];
}

/** More trials help only where a tie comes from the width of intervals that can be trusted. */
function tieNote({ results }: RunDocument, name: string, tied: number[]): string {
  const metrics = tied.map((point) => results[point]!.metrics[name]!);
  const meaning = 'Tied: not shown to be worse, allowing for the number of points.';
  if (metrics.some(({ doubt }) => doubt))
    return `${meaning} A point whose interval is in doubt (${DOUBT_MARK}) cannot be ruled out, or rule out another, while the doubt remains.`;
  return metrics.some(({ mean }) => mean !== metrics[0]!.mean) ? `${meaning} More trials may separate them.` : meaning;
}
