import { InputError, messageOf, RunError } from '../input/errors.ts';
import { blaming, OptionError } from '../input/option-error.ts';
import type { AnyModel, Files } from '../models/model.ts';
import { listParameters } from '../models/parameter-list.ts';
import { type Params, readSettings, resolveParams } from '../models/parameters.ts';
import { readTextFile } from './files.ts';
import { expandSweep, type Sweep } from './sweep.ts';
import { userFrames } from './user-code.ts';

const MOST_FILE_MEGABYTES = 64;

export interface ResolvedPoints {
  points: Params[];
  files: Files;
  swept: string[];
  changed: string[];
}

/** Turns settings into the checked parameters of every point, and the files they name into text. */
export function resolvePoints(model: AnyModel, params: Params = {}, sweep: Sweep = {}): ResolvedPoints {
  const known = listParameters(model);
  const settings = readSettings(known, params);
  const combinations = expandSweep(known, sweep);
  const swept = [...combinations[0]!.keys()];
  const texts = new Map<string, string>();
  const points = combinations.map((combination) => {
    try {
      const point = resolveParams(model, known, new Map([...settings, ...combination]));
      for (const path of model.files?.(point) ?? []) {
        if (!texts.has(path)) texts.set(path, readTextFile(path, MOST_FILE_MEGABYTES));
      }
      blaming('params', () => model.prepare?.(structuredClone(point), Object.fromEntries(texts)));
      return point;
    } catch (error) {
      const name = error instanceof OptionError ? error.option.replace(/^params\./, '') : '';
      if (swept.includes(name)) throw new OptionError(`sweep.${name}`, messageOf(error));
      if (error instanceof InputError) throw error;
      throw new RunError(`${model.name} threw before its first trial: ${messageOf(error)}`, userFrames(error));
    }
  });
  const changed = known.map(({ name }) => name).filter((name) => settings.has(name) && !swept.includes(name));
  return { points, files: Object.fromEntries(texts), swept, changed };
}
