// Turns the words of a command, and its experiment file if it has one, into the options of a job.
import { dirname } from 'node:path';
import { InputError, quote } from '../sim/core/input/errors.ts';
import { blaming, OptionError } from '../sim/core/input/option-error.ts';
import { type Option, type Schema, written } from '../sim/core/input/options.ts';
import { mapLeaves, readJson, Written } from '../sim/core/input/written.ts';
import { checkWritable } from '../sim/host/files/files.ts';
import type { ExperimentJob } from '../sim/jobs/run/plan/experiment.ts';
import { checkFileClashes } from './file-clashes.ts';
import { checkOutputFile } from './output.ts';

type Values = Record<string, unknown>;

interface Request {
  options: Values;
  /** Adds the experiment file's line to an error that comes from there. */
  explain(error: unknown): unknown;
  /** What may name further inputs. */
  paths?: unknown;
}

const EXPERIMENT_FILE = /\.(ya?ml|json)$/i;

/** `words` are by the names of their options. Each output is checked here, so a bad one is found before the work. */
export async function readRequest(
  command: string,
  schema: Schema,
  words: Values,
  job?: ExperimentJob,
): Promise<Request> {
  const typed: Values = {};
  for (const [name, given] of Object.entries(words)) {
    if (given !== undefined) typed[name] = readWords(command, name, schema[name]!, given);
  }
  for (const [name, { participle }] of withShape(schema, 'ranges')) {
    const both = namesIn(typed.params).find((parameter) => namesIn(typed[name]).includes(parameter));
    if (both) throw new InputError(`${both} is both set and ${participle}`);
  }
  const isExperiment = job && EXPERIMENT_FILE.test(String(typed.model));
  const request: Request = isExperiment
    ? await joinExperiment(schema, typed, job)
    : { options: typed, explain: (error) => error };
  const { options, paths } = request;
  for (const [name, { env }] of Object.entries(schema)) if (env) options[name] ??= process.env[env] || undefined;

  const [replaced, kept] = [written(schema, options, 'replaced'), written(schema, options, 'kept')];
  for (const name of replaced) {
    for (const path of [typed[name] ?? []].flat()) (name === 'out' ? checkOutputFile : checkWritable)(path as string);
  }
  const inputs = Object.keys(options).filter((name) => ![...replaced, ...kept].includes(name));
  checkFileClashes({
    replaced: replaced.map((name) => options[name]),
    kept: kept.map((name) => options[name]),
    inputs: [inputs.map((name) => [words[name], options[name]]), paths],
  });
  return request;
}

function readWords(command: string, name: string, declared: Option, given: unknown): unknown {
  const words = [given].flat() as string[];
  if (declared.joinedBy) return words.length > 0 ? words.join(declared.joinedBy) : undefined;
  switch (declared.shape) {
    case 'onlyText':
      if (words.length > 1) throw new InputError(`${command} takes one ${name} at a time`);
      return words[0];
    case 'amountOrNamed':
      return words[0]!.includes('=') ? readAssignments(declared, words) : given;
    case 'named':
    case 'parameters':
    case 'ranges':
      return readAssignments(declared, words);
    default:
      return given;
  }
}

/** Reads the `NAME=VALUE` words of a repeated flag. Those for parameters may also be `NAME:=JSON`. */
export function readAssignments({ shape, flag: usage = '', lastWins }: Option, words: string[]): Values {
  const [flag] = usage.split(' ');
  const values = new Map<string, unknown>();
  for (const word of words) {
    const equals = word.indexOf('=');
    if (equals < 1) throw new InputError(`${flag} takes NAME=VALUE, not ${quote(word)}`);
    const [left, text] = [word.slice(0, equals).trim(), word.slice(equals + 1)];
    const isJson = left.endsWith(':') && (shape === 'parameters' || shape === 'ranges');
    const name = isJson ? left.slice(0, -1).trim() : left;
    if (values.has(name) && !lastWins) throw new InputError(`${flag} names ${name} twice`);
    try {
      values.set(name, isJson ? readJson(text) : text);
    } catch {
      throw new InputError(`${flag} ${left}= takes JSON, with text in double quotes, not ${quote(text)}`);
    }
  }
  return Object.fromEntries(values);
}

/** A flag wins over the file, name by name in a map, and adds to a list. */
async function joinExperiment(schema: Schema, { model, ...typed }: Values, job: ExperimentJob): Promise<Request> {
  const { readExperiment } = await import('../sim/jobs/run/plan/experiment.ts');
  const { beside } = await import('../sim/jobs/run/plan/experiment-paths.ts');
  const { options: read, out, json, locate } = readExperiment(model as string, job);
  const stored: Values = { ...read, out, json };
  const options = { ...stored };
  const ranges = withShape(schema, 'ranges').map(([name]) => name);
  for (const name of ranges) {
    const entries = Object.entries(stored[name] ?? {});
    options[name] = Object.fromEntries(entries.filter(([parameter]) => !namesIn(typed.params).includes(parameter)));
  }
  const fromFlags = new Set<string>();
  for (const [name, value] of Object.entries(typed)) {
    const { shape } = schema[name]!;
    if (shape === 'texts') {
      const earlier = (options[name] ?? []) as string[];
      options[name] = [...earlier, ...(value as string[])];
      for (const index of (value as string[]).keys()) fromFlags.add(`${name}.${earlier.length + index}`);
    } else if (shape === 'named' || shape === 'parameters' || shape === 'ranges') {
      options[name] = { ...(options[name] as Values), ...(value as Values) };
      for (const key of namesIn(value)) fromFlags.add(`${name}.${key}`);
    } else {
      options[name] = value;
      fromFlags.add(name);
    }
  }
  const parameters = ['params', ...ranges];
  options.origin = { ...read.origin, overridden: parameters.flatMap((name) => namesIn(typed[name])) };
  options.out = [...new Set(options.out as string[])];
  const explain = (error: unknown) =>
    error instanceof OptionError && !fromFlags.has(error.option) ? locate(error) : error;
  try {
    for (const path of out) blaming('out', () => checkOutputFile(path));
  } catch (error) {
    throw explain(error);
  }
  // Any text among the file's parameters may turn out to be a path from its folder.
  const paths = mapLeaves(
    parameters.map((name) => stored[name]),
    (leaf) =>
      String(leaf instanceof Written ? leaf.text : leaf)
        .split(',')
        .map((text) => beside(dirname(model as string), text.trim())),
  );
  return { options, explain, paths };
}

const namesIn = (map: unknown): string[] => Object.keys(map ?? {});
const withShape = (schema: Schema, shape: Option['shape']) =>
  Object.entries(schema).filter(([, it]) => it.shape === shape);
