import { dirname } from 'node:path';
import { InputError } from '../sim/core/input/errors.ts';
import { blaming, OptionError } from '../sim/core/input/option-error.ts';
import { mapLeaves, Written } from '../sim/core/input/written.ts';
import { EXPERIMENT_FILE, type Experiment, readExperiment } from '../sim/jobs/run/plan/experiment.ts';
import type { ExperimentCommand } from '../sim/jobs/run/plan/experiment-keys.ts';
import { beside } from '../sim/jobs/run/plan/experiment-paths.ts';
import type { Sweep } from '../sim/jobs/run/plan/sweep.ts';
import { readAssignments, readParameters } from './assignments.ts';
import { checkFileClashes } from './file-clashes.ts';
import { checkOutputFile, type OutputOptions } from './output.ts';

type SingleFlag = 'trials' | 'seed' | 'workers' | 'confidence' | 'checkpoint' | 'rows' | 'timeout' | 'redis' | 'best';
export type RunFlags = OutputOptions & { exact?: boolean } & Partial<
    Record<SingleFlag, string> &
      Record<'set' | 'sweep' | 'targetError' | 'targetRelativeError' | 'ratio' | 'metric' | 'expect', string[]>
  >;

export interface RunRequest {
  options: Experiment['options'];
  output: OutputOptions;
  /** Adds the experiment file's line to an error that comes from there. */
  explain(error: unknown): unknown;
}

/** Joins the flags with the experiment file, if there is one. A flag wins over the file. */
export function readRunRequest(target: string, flags: RunFlags, command: ExperimentCommand = 'run'): RunRequest {
  const {
    set,
    sweep,
    targetError,
    targetRelativeError,
    ratio,
    metric = [],
    expect = [],
    json,
    out = [],
    ...singles
  } = flags;
  const experiment: Experiment | undefined = EXPERIMENT_FILE.test(target) ? readExperiment(target, command) : undefined;
  const stored: RunRequest['options'] = experiment?.options ?? { model: target };
  const typed = {
    params: readParameters('--set', set),
    sweep: readParameters('--sweep', sweep, { once: true }) as Sweep,
    targetError: readAssignments('--target-error', targetError, { once: true }),
    targetRelativeError: readAssignments('--target-relative-error', targetRelativeError, { once: true }),
    ratios: readAssignments('--ratio', ratio, { once: true }),
  };
  const both = Object.keys(typed.params).find((name) => Object.hasOwn(typed.sweep, name));
  if (both) throw new InputError(`${both} is both set and swept`);
  const stillSwept = Object.entries(stored.sweep ?? {}).filter(([name]) => !Object.hasOwn(typed.params, name));
  const options = {
    ...stored,
    redis: stored.redis ?? (process.env.SHUFFLEKIT_REDIS_URL || undefined),
    ...singles,
    params: { ...stored.params, ...typed.params },
    sweep: { ...Object.fromEntries(stillSwept), ...typed.sweep },
    targetError: { ...stored.targetError, ...typed.targetError },
    targetRelativeError: { ...stored.targetRelativeError, ...typed.targetRelativeError },
    ratios: { ...stored.ratios, ...typed.ratios },
    metrics: [...(stored.metrics ?? []), ...metric],
    expect: [...(stored.expect ?? []), ...expect],
    origin: stored.origin && { ...stored.origin, overridden: Object.keys({ ...typed.params, ...typed.sweep }) },
  };
  const typedOptions = new Set([
    ...Object.keys(singles),
    ...Object.entries(typed).flatMap(([option, values]) => Object.keys(values).map((name) => `${option}.${name}`)),
    ...metric.map((_, index) => `metrics.${(stored.metrics?.length ?? 0) + index}`),
    ...expect.map((_, index) => `expect.${(stored.expect?.length ?? 0) + index}`),
  ]);
  const explain = (error: unknown): unknown =>
    experiment && error instanceof OptionError && !typedOptions.has(error.option) ? experiment.locate(error) : error;

  try {
    for (const path of experiment?.out ?? []) blaming('out', () => checkOutputFile(path));
  } catch (error) {
    throw explain(error);
  }
  const output = { json: json ?? experiment?.json ?? false, out: [...new Set([...(experiment?.out ?? []), ...out])] };
  // Any text among the file's parameters may turn out to be a path from its folder.
  const paths = mapLeaves([stored.params, stored.sweep], (leaf) =>
    String(leaf instanceof Written ? leaf.text : leaf)
      .split(',')
      .map((text) => beside(dirname(target), text.trim())),
  );
  checkFileClashes([target], { ...options, params: [typed, experiment && paths], sweep: undefined, out: output.out });
  return { options, output, explain };
}
