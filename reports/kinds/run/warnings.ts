import type { RunDocument } from '../../../sim/core/documents/run.ts';
import { formatCount, formatFixed } from '../../../sim/core/text/numbers.ts';
import { pointLabel } from '../../../sim/core/text/point-label.ts';

const MOST_POINTS_NAMED = 3;
export const NOT_REPEATABLE =
  'trials gave other outcomes when they were played again, so the seed will not reproduce this run, and no check can pass. Look for use of the clock, or for state that one trial leaves to the next';

/** What a reader should know before trusting a run, each thing once. */
export function runWarnings(document: RunDocument): string[] {
  const { results, targets, expectations } = document;
  const warned = results.flatMap(({ warnings }, point) => (warnings ? [{ warnings, point }] : []));
  const lines = warned
    .slice(0, MOST_POINTS_NAMED)
    .flatMap(({ warnings, point }) =>
      warnings.map((text) => (results.length > 1 ? `${pointLabel(document, point)}: ${text}` : text)),
    );
  if (document.repeatable === false) lines.unshift(NOT_REPEATABLE);
  if (document.presentation?.fault) lines.push(document.presentation.fault);
  if (warned.length > MOST_POINTS_NAMED) {
    lines.push(
      `${formatCount(warned.length - MOST_POINTS_NAMED, 'more point has', 'more points have')} warnings; the JSON holds them`,
    );
  }
  // Tilted plays settle whether a constant is in doubt.
  for (const name of new Set(document.tiltedPlays ? [] : [...targets, ...expectations].map(({ metric }) => metric))) {
    const metrics = results.flatMap((result) => result.metrics[name] ?? []);
    const constant = metrics.find((metric) => metric.constant && !metric.doubt);
    if (constant) {
      lines.push(
        `${name} was constant (${constant.mean}) over ${formatFixed(constant.n)} trials, so its interval has zero width and cannot show a rare other value`,
      );
    }
  }
  return lines;
}
