import { InputError, quote } from '../input/errors.ts';
import type { AnyModel, Files } from '../model/model.ts';
import { withFileDefaults } from './file-defaults.ts';
import { listParameters } from './list.ts';
import { type Params, resolveParams } from './resolve.ts';

/** Makes the parameters for any values of the varied ones. It opens no file: all must be in `files`. */
export function pointMaker(
  model: AnyModel,
  { settings, varied }: { settings: [string, unknown][]; varied: string[] },
  files: Files,
): (values: unknown[]) => Params {
  const known = listParameters(model);
  return (values) => {
    const given = new Map(settings);
    for (const [index, name] of varied.entries()) given.set(name, values[index]);
    const params = resolveParams(model, known, given);
    const missing = model.files?.(params, files).find((path) => !Object.hasOwn(files, path));
    if (missing === undefined) return withFileDefaults(model, known, given, params, files);
    throw new InputError(`${quote(missing)} was not read before the work; give the values that name files as a list`);
  };
}
