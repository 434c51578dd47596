import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { RunDocument, SourceStamp } from '../../../core/documents/run.ts';
import { checkKeys } from '../../../core/input/check-options.ts';
import { InputError } from '../../../core/input/errors.ts';
import { OptionError } from '../../../core/input/option-error.ts';
import { unknownName } from '../../../core/input/unknown-name.ts';
import { type AnyModel, MODEL_FIELDS } from '../../../core/model/model.ts';
import { asToday, earlierVersionIn } from '../../../core/model/versions.ts';
import { Stream } from '../../../core/random/random.ts';
import { streamKey } from '../../../core/random/stream-key.ts';
import { BUILT_IN_NAMES, loadBuiltIn } from '../../../engines/built-in-models.ts';
import { importUserFile } from '../../../host/user-code/import-bundle.ts';
import { callApart, type Patience, startApart, succeeds } from '../apart.ts';
import { drawingFrom } from '../execute/point.ts';
import { MODEL_FILE } from '../options.ts';

/** How another thread finds the model. */
export type ModelSource = { builtIn: string } | { url: string; path: string };

export interface LoadedModel {
  model: AnyModel;
  version: string;
  stamp?: SourceStamp;
  /** Absent for a model object, whose functions cannot leave this thread. */
  source: ModelSource | undefined;
}

/** With `patience`, a file is first loaded on a thread that can be stopped. */
export async function loadModel(given: string | URL | AnyModel, patience?: Patience): Promise<LoadedModel> {
  if (given instanceof URL) return loadModel(fileURLToPath(given), patience);
  if (typeof given !== 'string') {
    const model = checkModel(given, 'the model');
    if (BUILT_IN_NAMES.includes(model.name) && model === (await loadBuiltIn(model.name))) return loadModel(model.name);
    return { model, version: model.version ?? '1', source: undefined };
  }
  const name = given.trim().toLowerCase();
  if (BUILT_IN_NAMES.includes(name)) {
    const model = await loadBuiltIn(name);
    return { model, version: model.version!, source: { builtIn: name } };
  }
  if (!MODEL_FILE.test(given)) {
    const neighbour = [`${given}.ts`, `${given}.js`].filter((path) => existsSync(path));
    const { message } = unknownName('model', given, neighbour.length > 0 ? neighbour : BUILT_IN_NAMES);
    throw new OptionError('model', `${message} A model file ends in .ts or .js.`);
  }
  // That thread starts while the file is being bundled.
  const started = patience && startApart();
  const { bundleUserFile } = await import('../../../host/user-code/bundle.ts');
  const [{ url, stamp }] = await Promise.all([bundleUserFile(given), started]);
  const source = { url, path: given };
  if (patience) await succeeds(callApart(`the top level of ${given}`, { source }, patience));
  const model = await importModel(source);
  return { model, version: versionOf(model.version, stamp), stamp, source };
}

function versionOf(label: string | undefined, stamp: SourceStamp | undefined): string {
  return [label, stamp?.hash].filter((part) => part !== undefined).join('+');
}

export async function importModel(source: ModelSource): Promise<AnyModel> {
  if ('builtIn' in source) return loadBuiltIn(source.builtIn);
  // What a file draws as it loads, such as a level, must be the same on every worker.
  const exported = await drawingFrom(new Stream(streamKey('load'), 0), () => importUserFile(source.url, source.path));
  return checkModel(exported, `the default export of ${source.path}`);
}

function checkModel(candidate: unknown, what: string): AnyModel {
  const model = candidate as AnyModel | undefined;
  if (typeof model !== 'object' || model === null) throw new InputError(`${what} must be a defineModel({ … })`);
  checkKeys(what, 'field', model, MODEL_FIELDS);
  if (typeof model.name !== 'string' || !model.name) throw new InputError(`${what} needs a name`);
  if (typeof model.trial !== 'function' && !model.batch) throw new InputError(`${what} needs a trial(params, random)`);
  if (model.params && typeof model.params.safeParse !== 'function') {
    throw new InputError(`${what} must give its params as z.object({ … })`);
  }
  if (hasOldZod(model.params)) {
    throw new InputError(
      `${what} has params from zod 3, and shufflekit reads zod 4. Use: import { z } from 'shufflekit'`,
    );
  }
  if (Object.values(model.invariants ?? {}).some((check) => typeof check !== 'function')) {
    throw new InputError(`${what} must give each invariant as a function of the outcome`);
  }
  return model;
}

/** Every schema of zod 4 has `_zod`. */
function hasOldZod(schema: { _def?: object; _zod?: object; shape?: object } | undefined): boolean {
  return schema?._def !== undefined && (!schema._zod || Object.values(schema.shape ?? {}).some(hasOldZod));
}

export type ModelIdentity = Pick<RunDocument, 'model' | 'modelVersion' | 'modelFile' | 'modelSource'>;

/** The fields by which a document names its model. */
export function describeModel({ model, version, stamp, source }: LoadedModel): ModelIdentity & { builtIn: boolean } {
  const file = source && 'path' in source && { modelFile: source.path, modelSource: stamp };
  return { model: model.name, modelVersion: version, ...file, builtIn: isBuiltIn({ source }) };
}

export function isBuiltIn({ source }: Pick<LoadedModel, 'source'>): boolean {
  return !!source && 'builtIn' in source;
}

/** The model as it plays what was stored: under the stored version, if that is an earlier one. */
export function playingAs<Loaded extends LoadedModel>(loaded: Loaded, modelVersion: string): Loaded {
  const earlier = earlierVersionIn(loaded.model, modelVersion);
  return earlier === undefined ? loaded : { ...loaded, version: versionOf(earlier, loaded.stamp) };
}

/**
 * Whether what was stored came from this code, or from a version that it still plays. Where a file's hash was made in
 * another way it says nothing, and only the stored trials, played again, can tell.
 */
export function matchVersion(
  { model, version, stamp }: LoadedModel,
  { modelVersion, modelSource }: ModelIdentity,
): 'same' | 'other' | 'unknown' {
  const stored = asToday(model, modelVersion);
  if (stored === version) return 'same';
  if (!stamp || stamp.compiler === modelSource?.compiler) return 'other';
  const label = (text: string) => text.slice(0, text.lastIndexOf('+') + 1);
  return label(stored) === label(version) ? 'unknown' : 'other';
}
