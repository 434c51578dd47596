import { mapLeaves, Written } from '../../../core/input/written.ts';
import type { Params } from '../../../core/parameters/resolve.ts';
import { succeeds } from '../apart.ts';
import { isFile, sendErrand, type Watched } from '../errands.ts';
import { checkBounds } from './check-bounds.ts';
import { checkPresentation } from './check-presentation.ts';
import type { Origin } from './experiment-paths.ts';
import { checkPrepares, type ResolvedPoints, resolvePoints } from './resolve-points.ts';
import type { Sweep } from './sweep.ts';

interface Asked {
  params?: Params | undefined;
  sweep?: Sweep | undefined;
  origin?: Origin | undefined;
}

/** The points, resolved. A model file's code runs here only once it has ended on a thread that can be stopped. */
export async function planPoints(loaded: Watched, asked: Asked): Promise<ResolvedPoints> {
  const { params, sweep, origin } = asked;
  if (isFile(loaded)) {
    const plain = mapLeaves([params, sweep], (leaf) => (leaf instanceof Written ? leaf.value : leaf));
    await succeeds(sendErrand(loaded, 'resolve', ...(plain as [Params, Sweep]), origin));
  }
  return resolvePoints(loaded.model, params, sweep, origin);
}

/** Shows the model every point, so that what it refuses, or declares wrongly, is found before any work. */
export async function checkPoints(loaded: Watched, resolved: ResolvedPoints): Promise<void> {
  const { points, files, swept, changed } = resolved;
  const isPrepared =
    isFile(loaded) && (await succeeds(sendErrand(loaded, 'prepare', { points, files, swept, changed })));
  checkBounds(loaded.model, points);
  checkPresentation(loaded.model, points[0]!);
  if (!isPrepared) await checkPrepares(loaded.model, resolved);
}
