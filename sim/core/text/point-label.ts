import type { RunDocument } from '../documents/run.ts';
import { valueAt } from '../parameters/list.ts';
import { settingText } from '../parameters/text.ts';
import { formatFixed } from './numbers.ts';

const MOST_NAMED = 3;

/** `ai=robust, map.density=0.2`: what sets one point of a sweep apart. */
export function pointLabel({ swept, results }: Pick<RunDocument, 'swept' | 'results'>, point: number): string {
  return settingsLabel(swept, results[point]?.params);
}

export function settingsLabel(names: string[], params: unknown): string {
  return names.map((name) => `${name}=${settingText(valueAt(params, name)) || '(none)'}`).join(', ');
}

/** The first few of these points, and how many more there are. */
export function pointLabels(run: Pick<RunDocument, 'swept' | 'results'>, points: number[]): string {
  const named = points.slice(0, points.length > MOST_NAMED + 1 ? MOST_NAMED : undefined);
  const rest = points.length > named.length ? ` and ${formatFixed(points.length - named.length)} more` : '';
  return named.map((point) => pointLabel(run, point)).join('; ') + rest;
}
