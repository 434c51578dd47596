import { presentationSchema } from '../../../core/documents/presentation.ts';
import { InputError, quote } from '../../../core/input/errors.ts';
import { unknownName } from '../../../core/input/unknown-name.ts';
import type { AnyModel } from '../../../core/model/model.ts';
import { outcomesOf } from '../../../core/model/presentation.ts';
import type { Params } from '../../../core/parameters/resolve.ts';

const infoSchema = presentationSchema.shape.outcomes.unwrap().valueType;

/** What a model declares is stored with the result, so a slip in it must be found before the work. */
export function checkPresentation(model: AnyModel, params: Params): void {
  const fields = Object.keys(infoSchema.shape);
  for (const [name, info] of Object.entries(outcomesOf(model, params))) {
    const place = `${model.name}: the outcome ${quote(name)} in outcomes`;
    const issue = infoSchema.safeParse(info).error?.issues[0];
    if (issue) throw new InputError(`${[place, ...issue.path].join(', ')}: ${issue.message}`);
    const stray = Object.keys(info).find((field) => !fields.includes(field));
    if (stray) throw new InputError(`${place} has an ${unknownName('field', stray, fields).message}`);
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
