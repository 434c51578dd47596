import { presentationSchema } from '../../../core/documents/presentation.ts';
import { checkKeys } from '../../../core/input/check-options.ts';
import { InputError, quote } from '../../../core/input/errors.ts';
import { mapLeaves, Written } from '../../../core/input/written.ts';
import type { AnyModel } from '../../../core/model/model.ts';
import { outcomesOf } from '../../../core/model/presentation.ts';
import type { Params } from '../../../core/parameters/resolve.ts';
import { succeeds } from '../apart.ts';
import { isFile, sendErrand, type Watched } from '../errands.ts';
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
export async function checkPoints(loaded: Watched, resolved: ResolvedPoints, earlier?: string): Promise<void> {
  const { points, files, swept, changed } = resolved;
  const isPrepared =
    isFile(loaded) && (await succeeds(sendErrand(loaded, 'prepare', { points, files, swept, changed }, earlier)));
  checkBounds(loaded.model, points);
  checkPresentation(loaded.model, points[0]!);
  if (!isPrepared) await checkPrepares(loaded.model, resolved, earlier);
}

function checkBounds({ name, bounds }: AnyModel, points: Params[]): void {
  if (bounds === undefined) return;
  if (typeof bounds !== 'function')
    throw new InputError(`${name}: bounds must be a function, as in bounds: () => ({ paid: [0, 100] })`);
  for (const [outcome, given] of points.flatMap((params) => Object.entries(bounds(params) ?? {}))) {
    const isPair = Array.isArray(given) && given.length === 2 && given.every((end) => typeof end === 'number');
    if (given === undefined || (isPair && given[0]! <= given[1]!)) continue;
    const found = Array.isArray(given) ? `not [${given.join(', ')}]` : "and a nested outcome is named as 'gold.spent'";
    throw new InputError(`${name}: the bounds of ${quote(outcome)} must be [least, most], ${found}`);
  }
}

const infoSchema = presentationSchema.shape.outcomes.unwrap().valueType;

/** What a model declares is stored with the result, so a slip in it must be found before the work. */
function checkPresentation(model: AnyModel, params: Params): void {
  const fields = Object.keys(infoSchema.shape);
  for (const [name, info] of Object.entries(outcomesOf(model, params))) {
    const place = `${model.name}: the outcome ${quote(name)} in outcomes`;
    const issue = infoSchema.safeParse(info).error?.issues[0];
    if (issue) throw new InputError(`${[place, ...issue.path].join(', ')}: ${issue.message}`);
    checkKeys(place, 'field', info, fields);
  }
  const isRule = (rule: object) => 'reason' in rule && ('most' in rule || 'least' in rule);
  const rules = typeof model.watch === 'function' ? [] : (model.watch ?? []);
  if (!(Array.isArray(rules) && rules.map(Object).every(isRule))) {
    throw new InputError(
      `${model.name}: watch must be a list of { most: OUTCOME, reason } or { least: OUTCOME, reason }`,
    );
  }
  const notCallable = (['headline', 'advice', 'map'] as const).find(
    (it) => model[it] && typeof model[it] !== 'function',
  );
  if (notCallable) throw new InputError(`${model.name}: ${notCallable} must be a function`);
}
