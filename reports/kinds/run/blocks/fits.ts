// How the counts of string outcomes fit the odds that the model knows.
import type { RunDocument } from '../../../../sim/core/documents/run.ts';
import { formatCount, formatFixed, formatNumber } from '../../../../sim/core/text/numbers.ts';
import { pointLabel, pointLabels } from '../../../../sim/core/text/point-label.ts';
import * as block from '../../../render/block.ts';
import { type Block, right } from '../../../render/outline.ts';

/** Below this p-value a fit is called into question. One sound run in a thousand falls under it. */
const SUSPECT_P_VALUE = 0.001;
const LEAST_P_VALUE = 1e-300;
const MOST_ROWS = 40;

export function formatPValue(pValue: number): string {
  if (pValue < LEAST_P_VALUE) return `p < ${LEAST_P_VALUE}`;
  return `p = ${pValue < 1e-4 ? pValue.toExponential(1) : formatNumber(pValue, 2)}`;
}

function fitsOf({ results, repeatable }: RunDocument) {
  // The test assumes independent trials.
  const all = (repeatable === false ? [] : results).flatMap(({ fit = {} }, point) =>
    Object.entries(fit).map(([outcome, test]) => ({ ...test, outcome, point })),
  );
  // The least of many p-values is expected to be small.
  return { all, failed: all.filter(({ pValue }) => pValue * all.length < SUSPECT_P_VALUE) };
}

export function fitAnswer(document: RunDocument): { sentence: string; fails: boolean } | undefined {
  const { all, failed } = fitsOf(document);
  const worst = all.toSorted((a, b) => a.pValue - b.pValue)[0];
  if (!worst) return undefined;
  const fails = failed.length > 0;
  const [degrees, p] = [formatCount(worst.degreesOfFreedom, 'degree'), formatPValue(worst.pValue)];
  const test =
    all.length === 1
      ? `chi-square ${formatNumber(worst.chiSquare, 3)} on ${degrees} of freedom, ${p}`
      : `least ${p} in ${formatFixed(all.length)} chi-square tests`;
  const points = [...new Set(failed.map(({ point }) => point))];
  const where = fails && document.results.length > 1 ? ` at ${pointLabels(document, points)}` : '';
  return { sentence: `The counts ${fails ? 'do not fit' : 'fit'} the exact odds${where} (${test}).`, fails };
}

/** Lists the fits that fail, where there are several tests. */
export function fitBlocks(document: RunDocument): Block[] {
  const { all, failed } = fitsOf(document);
  if (all.length < 2 || failed.length === 0) return [];
  const rows = failed
    .slice(0, MOST_ROWS)
    .map(({ outcome, point, chiSquare, degreesOfFreedom, pValue }) => [
      { text: 'does not fit', tone: 'bad' as const },
      outcome,
      pointLabel(document, point),
      formatNumber(chiSquare, 3),
      formatFixed(degreesOfFreedom),
      formatPValue(pValue),
    ]);
  const table = block.table(['', 'outcome', '', right('chi-square'), right('degrees'), ''], rows);
  const rest = failed.length - rows.length;
  return block.all(table, rest > 0 && block.text(`The JSON and CSV list ${formatFixed(rest)} more.`, 'bad'));
}
