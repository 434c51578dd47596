// Invariants, targets and expectations: the parts of a run that pass or fail.

import type { RunDocument } from '../../../../sim/core/documents/run.ts';
import { brokenText } from '../../../../sim/core/model/invariant.ts';
import { formatEstimate, intervalTitle } from '../../../../sim/core/text/estimates.ts';
import { formatCount, formatFixed, formatNumber } from '../../../../sim/core/text/numbers.ts';
import { pointLabel } from '../../../../sim/core/text/point-label.ts';
import { fittedOutcome } from '../../../../sim/jobs/run/stop/expectations.ts';
import { replayCommandFor } from '../../../commands/run-commands.ts';
import type { Block, Cell } from '../../../render/outline.ts';
import { own } from '../metrics.ts';
import { doubtedPoints } from './doubts.ts';
import { formatPValue } from './fits.ts';

const MOST_ROWS = 40;
export const VERDICT_TONES = { passed: 'good', failed: 'bad', inconclusive: 'warning' } as const;

export function checkBlocks(document: RunDocument): Block[] {
  return [...expectationBlocks(document), ...targetBlocks(document), ...invariantBlocks(document)];
}

export function expectationBlocks(document: RunDocument): Block[] {
  const { expectations, results, confidence } = document;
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
    ];
  });
  const columns = [{ title: '' }, { title: 'expectation' }, { title: '' }];
  const notes = [
    shown.length < expectations.length &&
      `${formatFixed(expectations.length - unmet.length)} of ${formatFixed(expectations.length)} checks passed.`,
    unmet.some(({ verdict, low, doubt }) => verdict === 'inconclusive' && low !== null && !doubt) &&
      'Inconclusive: only part of the interval meets the bound. More trials would narrow it.',
    unmet.some(({ doubt }) => doubt) && 'An interval that is in doubt passes no expectation.',
  ];
  return [
    {
      type: 'table',
      columns: [...columns, { title: 'mean', align: 'right' }, { title: intervalTitle(confidence), align: 'right' }],
      rows,
    },
    ...notes.flatMap((text): Block[] => (text ? [{ type: 'text', text, tone: 'quiet' }] : [])),
  ];
}

function targetBlocks(document: RunDocument): Block[] {
  return document.targets.map(({ metric, halfWidth, relative, reached }) => {
    const error = relative ? `${formatNumber(100 * halfWidth)}% of the estimate` : formatNumber(halfWidth);
    const reason = doubtedPoints(document, metric).length > 0 ? ', whose interval is in doubt' : '';
    const text = `${reached ? '✓ Reached' : '✗ Did not reach'} the target of ±${error} for ${metric}${reason}.`;
    return { type: 'text', text, tone: reached ? 'good' : 'warning' };
  });
}

function invariantBlocks(document: RunDocument): Block[] {
  const { invariants, results } = document;
  const broken = results.flatMap(({ violations }, point) => violations.map((violation) => ({ ...violation, point })));
  if (broken.length === 0) {
    if (invariants.length === 0 || results[0]!.trials === 0) return [];
    const names = invariants.join('; ');
    if (document.repeatable === false)
      return [
        {
          type: 'text',
          text: `Inconclusive, though no trial broke them, as the model does not repeat: ${names}.`,
          tone: 'warning',
        },
      ];
    return document.partial
      ? [{ type: 'text', text: `Unbroken when the run stopped early: ${names}.`, tone: 'warning' }]
      : [{ type: 'text', text: `✓ Held in every trial: ${names}.`, tone: 'good' }];
  }
  const blocks = broken
    .slice(0, MOST_ROWS)
    .flatMap(({ invariant, message, count, firstTrial, step, point }): Block[] => {
      const first = `first in trial ${firstTrial}${step === undefined ? '' : ` at step ${step}`}`;
      const where = results.length > 1 ? ` at ${pointLabel(document, point)}` : '';
      const text = `✗ Violated in ${formatCount(count, 'trial')}${where}, ${first}: ${brokenText(invariant, message)}`;
      return [
        { type: 'text', text, tone: 'bad' },
        { type: 'verbatim', lines: [replayCommandFor(document, point, firstTrial)] },
      ];
    });
  const rest = broken.length - MOST_ROWS;
  return rest > 0
    ? [...blocks, { type: 'text', text: `The JSON lists ${formatFixed(rest)} more.`, tone: 'bad' }]
    : blocks;
}
