import { RunError } from '../../../core/input/errors.ts';
import { valueAt } from '../../../core/parameters/list.ts';
import type { ResolvedPoints } from '../plan/resolve-points.ts';
import type { TrialFault } from './job.ts';

/** A run that one trial brought down, with all that is needed to replay it. */
export class TrialError extends RunError {
  readonly seed: string;
  readonly point: number;
  readonly trial: number;
  /** The parameters that were set or swept, with their values at this point. */
  readonly settings: [string, unknown][];
  readonly ambiguous: string[] | undefined;
  readonly folder: string | undefined;

  constructor({ point, trial, message, frames }: TrialFault, seed: string, resolved: ResolvedPoints) {
    const { points, swept, changed } = resolved;
    const settingsOf = (names: string[]) =>
      names.map((name): [string, unknown] => [name, valueAt(points[point], name)]);
    const where = settingsOf(swept).map(([name, value]) => `${name}=${JSON.stringify(value)}`);
    super(`trial ${trial}${where.length > 0 ? ` at ${where.join(', ')}` : ''} failed: ${message}`, frames);
    this.seed = seed;
    this.point = point;
    this.trial = trial;
    this.settings = settingsOf([...changed, ...swept]);
    this.ambiguous = resolved.ambiguous;
    this.folder = resolved.folder;
  }
}
