import type { AnyModel, Files } from '../model/model.ts';
import type { Parameter } from './list.ts';
import { type Params, resolveParams, type Settings } from './resolve.ts';

/** The parameters that the `given` settings resolved to, with the defaults that the model finds in its files. */
export function withFileDefaults(
  model: AnyModel,
  known: Parameter[],
  given: Settings,
  params: Params,
  files: Files,
): Params {
  const defaults = Object.entries(model.defaults?.(params, files) ?? {});
  return defaults.length === 0 ? params : resolveParams(model, known, new Map([...defaults, ...given]));
}
