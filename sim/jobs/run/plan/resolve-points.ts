import { join } from 'node:path';
import type { RunDocument } from '../../../core/documents/run.ts';
import { InputError, messageOf, RunError } from '../../../core/input/errors.ts';
import { OptionError } from '../../../core/input/option-error.ts';
import type { AnyModel, Files } from '../../../core/model/model.ts';
import { listParameters, valueAt } from '../../../core/parameters/list.ts';
import {
  namedParameters,
  type Params,
  readSettings,
  resolveParams,
  type Settings,
  withFileDefaults,
} from '../../../core/parameters/resolve.ts';
import { readsBack } from '../../../core/parameters/text.ts';
import { readTextFile } from '../../../host/files/files.ts';
import { gatherFiles, MOST_FILE_MEGABYTES } from '../../../host/files/gather-files.ts';
import { userFrames } from '../../../host/user-code/import-bundle.ts';
import { describeThrown } from '../../../host/user-code/thrown.ts';
import { type Anchored, anchorPaths, type Origin } from './experiment-paths.ts';
import { expandSweep, type Sweep } from './sweep.ts';

/** The files of all the points of a run, each read once. */
class ModelFiles {
  readonly texts: Record<string, string> = Object.create(null);
  readonly #fromOrigin = new Set<string>();
  readonly #folder: string | undefined;

  /** `folder` is that of the experiment file, if there is one. */
  constructor(folder: string | undefined) {
    this.#folder = folder;
  }

  /** The folder that every name starts at, unless that is the working one. */
  get folder(): string | undefined {
    const { size } = this.#fromOrigin;
    return size > 0 && size === Object.keys(this.texts).length ? this.#folder : undefined;
  }

  readFor(model: AnyModel, point: Params, anchored: Anchored | undefined): void {
    const first = model.files?.(point, {}) ?? [];
    const read = (name: string) => {
      // A name that was found in a file starts where that file does.
      const mayStartThere = first.includes(name) || first.some((other) => this.#fromOrigin.has(other));
      if (mayStartThere && anchored?.startsAtOrigin(name)) this.#fromOrigin.add(name);
      return readTextFile(this.#fromOrigin.has(name) ? join(this.#folder!, name) : name, MOST_FILE_MEGABYTES);
    };
    gatherFiles(first, (texts) => model.files?.(point, texts) ?? [], this.texts, read);
  }
}

export interface ResolvedPoints extends Pick<RunDocument, 'ambiguous' | 'folder'> {
  points: Params[];
  files: Files;
  swept: string[];
  changed: string[];
}

/** Turns settings into the checked parameters of every point, and the files they name into text. */
export function resolvePoints(
  model: AnyModel,
  params: Params = {},
  sweep: Sweep = {},
  origin?: Origin,
): ResolvedPoints {
  const known = listParameters(model);
  const settings = readSettings(known, params);
  const combinations = expandSweep(known, sweep);
  const swept = [...combinations[0]!.keys()];
  const files = new ModelFiles(origin?.folder);
  const filesOf = (given: Settings) => model.files?.(resolveParams(model, known, given), {}) ?? [];
  const points = combinations.map((combination) => {
    try {
      const given = new Map([...settings, ...combination]);
      const anchored = origin && anchorPaths(given, origin, filesOf);
      const placed = anchored?.settings ?? given;
      const point = resolveParams(model, known, placed);
      files.readFor(model, point, anchored);
      return withFileDefaults(model, known, placed, point, files.texts);
    } catch (error) {
      throw refusalOf(error, model, swept);
    }
  });
  const named = namedParameters(known, [...settings.keys(), ...swept]);
  const changed = named.map(({ name }) => name).filter((name) => !swept.includes(name));
  const ambiguous = named
    .filter((parameter) => !points.every((point) => readsBack(parameter, valueAt(point, parameter.name))))
    .map(({ name }) => name);
  return {
    points,
    files: { ...files.texts },
    swept,
    changed,
    ambiguous: ambiguous.length > 0 ? ambiguous : undefined,
    folder: files.folder,
  };
}

/** Lets the model prepare every point once, so that what it refuses is found before any work. */
export async function checkPrepares(
  model: AnyModel,
  { points, files, swept }: ResolvedPoints,
  earlier?: string,
): Promise<void> {
  for (const point of model.prepare ? points : []) {
    try {
      await model.prepare!(structuredClone(point), files, earlier);
    } catch (error) {
      const unblamed = error instanceof InputError && !(error instanceof OptionError);
      throw refusalOf(unblamed ? new OptionError('params', error.message) : error, model, swept);
    }
  }
}

function refusalOf(error: unknown, model: AnyModel, swept: string[]): Error {
  const name = error instanceof OptionError ? error.option.replace(/^params\./, '') : '';
  if (swept.includes(name)) return new OptionError(`sweep.${name}`, messageOf(error));
  if (error instanceof InputError) return error;
  return new RunError(
    `${model.name} threw before its first trial: ${describeThrown(error).replace(/^Error: /, '')}`,
    userFrames(error),
  );
}
