import { dirname } from 'node:path';
import type { InputError } from '../../../core/input/errors.ts';
import { OptionError } from '../../../core/input/option-error.ts';
import { mapLeaves, Written } from '../../../core/input/written.ts';
import { readYamlMap } from '../../../core/input/yaml-text.ts';
import { isRecord } from '../../../core/parameters/list.ts';
import { readTextFile } from '../../../host/files/files.ts';
import type { RunOptions } from '../options.ts';
import { canonicalKey, checkKeys, type ExperimentCommand } from './experiment-keys.ts';
import { beside } from './experiment-paths.ts';
import { MODEL_FILE } from './load-model.ts';

export const EXPERIMENT_FILE = /\.(ya?ml|json)$/i;

const MOST_MEGABYTES = 4;

export interface Experiment {
  /** The ranges of a study are under `sweep`. */
  options: RunOptions & { model: string; goal?: string | undefined };
  out: string[];
  json: boolean;
  /** Puts the file and line in front of an error about one of the file's options. */
  locate(error: OptionError): InputError;
}

/** Reads a YAML or JSON file that holds what the flags of a command can. */
export function readExperiment(path: string, command: ExperimentCommand = 'run'): Experiment {
  const { plain, locate: locateKey } = readYamlMap(readTextFile(path, MOST_MEGABYTES), path, {
    noun: 'experiment',
    shape: 'an experiment is a map of keys, such as "model: poker"',
    canonicalKey,
  });
  const locate = (error: OptionError) =>
    locateKey('vary' in plain ? new OptionError(error.option.replace(/^sweep/, 'vary'), error.message) : error);
  try {
    return { ...interpret(plain, dirname(path), command), locate };
  } catch (error) {
    throw error instanceof OptionError ? locate(error) : error;
  }
}

function interpret(
  plain: Record<string, unknown>,
  folder: string,
  command: ExperimentCommand,
): Omit<Experiment, 'locate'> {
  if (plain.format !== undefined && plain.kind !== undefined) {
    throw new OptionError('kind', 'this is a stored result, not an experiment; open it with `shufflekit report`');
  }
  const values = new Map<string, unknown>();
  for (const [given, value] of Object.entries(plain)) {
    const key = canonicalKey(given);
    if (values.has(key)) throw new OptionError(key, `${key} is given twice`);
    values.set(key, settled(key, value) ?? undefined);
  }
  // With one goal, a target error need not name its metric.
  const bare = values.get('targetError');
  if (command === 'tune' && bare !== undefined && !isRecord(bare)) values.set('targetError', { '': bare });
  const {
    model,
    params = {},
    vary = {},
    sweep = vary,
    targetError = {},
    targetRelativeError = {},
    ratios = {},
    checkpoint,
    rows,
    out = [],
    json = false,
    description: _,
    ...rest
  } = checkKeys(Object.fromEntries(values), command);
  if (!model) throw new OptionError('model', 'an experiment needs a model, such as "model: poker"');
  const options = {
    ...rest,
    model: MODEL_FILE.test(model) ? beside(folder, model) : model,
    params,
    sweep: dotted(sweep) as RunOptions['sweep'],
    targetError: dotted(targetError) as RunOptions['targetError'],
    targetRelativeError: dotted(targetRelativeError) as RunOptions['targetError'],
    ratios: dotted(ratios) as RunOptions['ratios'],
    checkpoint: checkpoint && beside(folder, checkpoint),
    rows: rows && beside(folder, rows),
    origin: { folder, overridden: [] },
  };
  return { options, out: out.map((file) => beside(folder, file)), json };
}

/** `{ map: { density } }` as `{ 'map.density' }`. */
function dotted(nested: Record<string, unknown>, prefix = ''): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(nested).flatMap(([key, value]) =>
      isRecord(value) ? Object.entries(dotted(value, `${prefix}${key}.`)) : [[prefix + key, value]],
    ),
  );
}

/** Parameters keep their spelling until the model is loaded. A seed is text: 007 is not 7. */
function settled(key: string, value: unknown): unknown {
  if (key === 'params' || key === 'sweep' || key === 'vary') return value;
  return mapLeaves(value, (leaf) => (leaf instanceof Written ? leaf[key === 'seed' ? 'text' : 'value'] : leaf));
}
