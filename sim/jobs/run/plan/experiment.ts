// An experiment file holds what the flags of a job can. Only the shape of each key is checked here: its range is
// checked with the flags', by the job.
import { dirname } from 'node:path';
import type { InputError } from '../../../core/input/errors.ts';
import { OptionError } from '../../../core/input/option-error.ts';
import { type Option, option, type Schema, type Shape } from '../../../core/input/options.ts';
import { unknownName } from '../../../core/input/unknown-name.ts';
import { mapLeaves, Written } from '../../../core/input/written.ts';
import { readYamlMap } from '../../../core/input/yaml-text.ts';
import { flatParams, isRecord } from '../../../core/parameters/list.ts';
import { readTextFile } from '../../../host/files/files.ts';
import { TOURNAMENT_OPTIONS } from '../../tournament/options.ts';
import { SENSITIVITY_OPTIONS, TUNE_OPTIONS } from '../../vary/options.ts';
import { MODEL_FILE, RUN_OPTIONS, type RunOptions } from '../options.ts';
import { beside } from './experiment-paths.ts';

/** The jobs that read experiment files, so that a file given to the wrong one is sent to the right one. */
const JOBS = { run: RUN_OPTIONS, tune: TUNE_OPTIONS, sensitivity: SENSITIVITY_OPTIONS, tournament: TOURNAMENT_OPTIONS };
export type ExperimentJob = keyof typeof JOBS;

const FILE_KEYS: Schema = { out: { shape: 'texts' }, json: { shape: 'toggle' }, description: option.code() };
const MOST_MEGABYTES = 4;
const MOST_SHOWN_CHARACTERS = 60;

const ifText = (value: unknown) => (typeof value === 'string' ? value : undefined);
const ifAmount = (value: unknown) => (typeof value === 'number' ? value : ifText(value));
const ifTexts = (value: unknown) => ([value].flat().every((it) => typeof it === 'string') ? [value].flat() : undefined);
const ifMap = (value: unknown) => (isRecord(value) ? Object.fromEntries(flatParams(value)) : undefined);
const ANSWERS = new Map(Object.entries({ true: true, yes: true, false: false, no: false }));
const MAP = 'a map of names to values';

/** The end of the sentence "KEY must be …", and a reader that gives nothing for a value of another shape. */
const SHAPES: Record<Shape, [wanted: string, read: (value: unknown) => unknown]> = {
  text: ['text', ifText],
  path: ['a path', ifText],
  amount: ['a number', ifAmount],
  toggle: ['true or false', (value) => ANSWERS.get(String(value).toLowerCase())],
  texts: ['text or a list of texts', ifTexts],
  onlyText: ['one name', (value) => (ifTexts(value)?.length === 1 ? ifTexts(value)![0] : undefined)],
  named: [MAP, ifMap],
  amountOrNamed: ['a number', (value) => ifAmount(value) ?? ifMap(value)],
  parameters: [MAP, (value) => (isRecord(value) ? value : undefined)],
  ranges: [MAP, ifMap],
  code: ['anything', (value) => value],
};

export interface Experiment {
  options: RunOptions & { model: string };
  out: string[];
  json: boolean;
  /** Puts the file and line in front of an error about one of the file's options. */
  locate(error: OptionError): InputError;
}

/** Reads a YAML or JSON file. */
export function readExperiment(path: string, job: ExperimentJob = 'run'): Experiment {
  const keys = keysOf(JOBS[job]);
  const { plain, locate } = readYamlMap(readTextFile(path, MOST_MEGABYTES), path, {
    noun: 'experiment',
    shape: 'an experiment is a map of keys, such as "model: poker"',
    canonicalKey: (key) => findKey(keys, key) ?? key,
  });
  try {
    return { ...interpret(plain, dirname(path), job), locate };
  } catch (error) {
    throw error instanceof OptionError ? locate(error) : error;
  }
}

function interpret(plain: Record<string, unknown>, folder: string, job: ExperimentJob): Omit<Experiment, 'locate'> {
  if (plain.format !== undefined && plain.kind !== undefined) {
    throw new OptionError('kind', 'this is a stored result, not an experiment; open it with `shufflekit report`');
  }
  const keys = keysOf(JOBS[job]);
  // An unknown key is blamed first, as it may explain another fault.
  const stray = Object.keys(plain).find((given) => !findKey(keys, given));
  if (stray !== undefined) throw refusalOf(stray, Object.keys(plain), job);
  const values: Record<string, unknown> = {};
  for (const [given, value] of Object.entries(plain)) {
    const key = findKey(keys, given)!;
    if (key in values) throw new OptionError(key, `${key} is given twice`);
    values[key] = value === null ? undefined : readValue(key, keys[key]!, value, folder);
  }
  const { model, out = [], json = false, description: _, ...rest } = values as Partial<Experiment & typeof values>;
  if (typeof model !== 'string' || !model)
    throw new OptionError('model', 'an experiment needs a model, such as "model: poker"');
  const placed = MODEL_FILE.test(model) ? beside(folder, model) : model;
  const options = { ...rest, model: placed, origin: { folder, overridden: [] } };
  return { options, out: out.map((file) => beside(folder, file)), json };
}

function keysOf(schema: Schema): Schema {
  return { ...Object.fromEntries(Object.entries(schema).filter(([, { shape }]) => shape !== 'code')), ...FILE_KEYS };
}

/** A key may be spelt as its option or as its flag, in any letter case. */
function findKey(keys: Schema, given: string): string | undefined {
  const bare = (key: string) => key.toLowerCase().replace(/[-_ ]/g, '');
  const spellings = (name: string, { flag, alias }: Option) => [name, alias, flag?.match(/^--\S+/)?.[0]];
  return Object.keys(keys).find((name) => spellings(name, keys[name]!).some((it) => it && bare(it) === bare(given)));
}

function refusalOf(stray: string, given: string[], job: ExperimentJob): OptionError {
  const takerOf = (all: string[]) =>
    Object.entries(JOBS).find(([, schema]) => all.every((key) => findKey(keysOf(schema), key)))?.[0];
  if (!takerOf([stray]))
    return new OptionError(stray, unknownName('key', stray, Object.keys(keysOf(JOBS[job]))).message);
  const advice = takerOf(given) ? `; give this file to \`shufflekit ${takerOf(given)}\`` : '';
  return new OptionError(stray, `${job} does not take the key ${stray}${advice}`);
}

function readValue(key: string, { shape }: Option, given: unknown, folder: string): unknown {
  // Parameters keep their spelling until the model is loaded. A seed is text: 007 is not 7.
  const settle = (leaf: unknown) => (leaf instanceof Written ? leaf[key === 'seed' ? 'text' : 'value'] : leaf);
  const settled = shape === 'parameters' || shape === 'ranges' ? given : mapLeaves(given, settle);
  const [wanted, read] = SHAPES[shape];
  const value = read(settled);
  if (value !== undefined) return shape === 'path' ? beside(folder, value as string) : value;
  const shown = JSON.stringify(settled).slice(0, MOST_SHOWN_CHARACTERS);
  throw new OptionError(key, `${key} must be ${wanted}, not ${shown}`);
}
