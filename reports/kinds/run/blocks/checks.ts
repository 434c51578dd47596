// Invariants, targets and expectations: the parts of a run that pass or fail.

import type { RunDocument } from '../../../../sim/core/documents/run.ts';
import { brokenText } from '../../../../sim/core/model/invariant.ts';
import { formatEstimate, formatExact } from '../../../../sim/core/text/estimates.ts';
import { formatCount, formatFixed, formatNumber } from '../../../../sim/core/text/numbers.ts';
import { pointLabel } from '../../../../sim/core/text/point-label.ts';
import { fittedOutcome } from '../../../../sim/jobs/run/stop/expectations.ts';
import { replayCommandFor } from '../../../commands/run-commands.ts';
import * as block from '../../../render/block.ts';
import { type Block, type Cell, right } from '../../../render/outline.ts';
import { atPoint, formatChance, own } from '../metrics.ts';
import { doubtedPoints } from './doubts.ts';
import { formatPValue } from './fits.ts';
import { exactColumn, intervalColumn, samplingNotes } from './sampling.ts';

const MOST_ROWS = 40;
export const VERDICT_TONES = { passed: 'good', failed: 'bad', inconclusive: 'warning' } as const;

export function expectationBlocks(document: RunDocument): Block[] {
  const { expectations, results, paths = 0 } = document;
  if (expectations.length === 0) return [];
  const unmet = expectations.filter(({ verdict }) => verdict !== 'passed');
  const shown = (expectations.length > MOST_ROWS && unmet.length > 0 ? unmet : expectations).slice(0, MOST_ROWS);
  const rows = shown.map((it): Cell[] => {
    const metric = own(results[it.point]!.metrics, it.metric);
    const { value, interval } =
      metric || fittedOutcome(it.metric) === undefined
        ? formatEstimate(metric ?? it, { percent: metric?.type === 'proportion' })
        : { value: it.mean === null ? 'too few trials' : formatPValue(it.mean), interval: '' };
    return [
      { text: it.verdict, tone: VERDICT_TONES[it.verdict] },
      it.expectation,
      pointLabel(document, it.point),
      value,
      interval,
      it.isExact ? formatExact({ exact: it.mean ?? undefined }, { percent: metric?.type === 'proportion' }) : '',
    ];
  });
  const notes = [
    paths > 0 &&
      expectations.some(({ isExact }) => isExact) &&
      `Judged by the exact value, from all ${formatCount(paths, 'path')} that the draws can take.`,
    shown.length < expectations.length &&
      `${formatFixed(expectations.length - unmet.length)} of ${formatFixed(expectations.length)} checks passed.`,
    unmet.some(({ verdict, low, doubt }) => verdict === 'inconclusive' && low !== null && !doubt) &&
      'Inconclusive: only part of the interval meets the bound. More trials would narrow it.',
    unmet.some(({ doubt }) => doubt) && 'An interval that is in doubt passes no expectation.',
  ];
  const columns = ['', 'expectation', '', right('mean'), intervalColumn(document), exactColumn(document)];
  return [block.table(columns, rows), ...samplingNotes(document, notes)];
}

export function targetBlocks(document: RunDocument): Block[] {
  return document.targets.map(({ metric, halfWidth, relative, reached }) => {
    const error = relative ? `${formatNumber(100 * halfWidth)}% of the estimate` : formatNumber(halfWidth);
    const reason = doubtedPoints(document, metric).length > 0 ? ', whose interval is in doubt' : '';
    const text = `${reached ? '✓ Reached' : '✗ Did not reach'} the target of ±${error} for ${metric}${reason}.`;
    return block.text(text, reached ? 'good' : 'warning');
  });
}

export function invariantBlocks(document: RunDocument): Block[] {
  const broken = document.results.flatMap(({ violations }, point) => violations.map((it) => ({ ...it, point })));
  if (broken.length === 0) return heldBlocks(document);
  const blocks = broken.slice(0, MOST_ROWS).map(({ point, count, firstTrial, step, probability = 0, draws, ...it }) => {
    const [where, what] = [atPoint(document, point), brokenText(it.invariant, it.message)];
    if (draws) {
      const untaken = document.method === 'exact' ? '' : ' that no trial took';
      const text = `✗ Violated on ${formatCount(count, 'path')}${untaken}${where}, with a probability of ${formatChance(probability)}: ${what}. The draws of the first:`;
      return [block.text(text, 'bad'), block.verbatim(draws.length > 0 ? draws : ['none'])];
    }
    const first = `first in trial ${firstTrial}${step === undefined ? '' : ` at step ${step}`}`;
    const text = `✗ Violated in ${formatCount(count, 'trial')}${where}, ${first}: ${what}`;
    return [block.text(text, 'bad'), block.verbatim([replayCommandFor(document, point, firstTrial)])];
  });
  const rest = broken.length - MOST_ROWS;
  return block.all(blocks, rest > 0 && block.text(`The JSON lists ${formatFixed(rest)} more.`, 'bad'));
}

function heldBlocks({ invariants, results, repeatable, partial, method, failedPath }: RunDocument): Block[] {
  if (failedPath) return [block.text('✗ The model fails on a path that no trial took.', 'bad')];
  if (invariants.length === 0 || results[0]!.trials === 0) return [];
  const names = invariants.join('; ');
  if (repeatable === false)
    return [block.text(`Inconclusive, though no trial broke them, as the model does not repeat: ${names}.`, 'warning')];
  if (partial) return [block.text(`Not violated when the run stopped early: ${names}.`, 'warning')];
  return [block.text(`✓ Held ${method === 'exact' ? 'on every path' : 'in every trial'}: ${names}.`, 'good')];
}
