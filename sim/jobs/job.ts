// What all jobs share: a few options, and the entrance by which programs call them.
import { checkSchema } from '../core/input/check-options.ts';
import { option, type Schema, written } from '../core/input/options.ts';
import { asJob } from '../host/files/job.ts';
import type { Progress } from '../host/progress.ts';

export const CONTROL_OPTIONS = {
  /** Stops the work. */
  signal: option.code<AbortSignal>(),
  /** Told how much of the work is done. */
  onProgress: option.code<(progress: Progress) => void>(),
};

export const NOTICE_OPTION = {
  /** Told of things worth knowing while the work goes on, which the command prints on standard error. */
  onNotice: option.code<(message: string) => void>(),
};

export const WORKERS_OPTION = {
  /** Default: one for each core, within any CPU quota. */
  workers: option.amount('--workers <count>', 'threads to use (default: one for each core, within any CPU quota)'),
};

/**
 * A job's function as programs get it: it refuses options that the schema lacks, and guards the files that it keeps.
 * Every worker imports the package along with a user's code, so its module, which exports it as `name`, is loaded only
 * when it is called.
 */
export function publicJob<Name extends string, Module extends Record<Name, (options: never) => Promise<unknown>>>(
  name: Name,
  schema: Schema,
  load: () => Promise<Module>,
): Module[Name] {
  return (async (given?: Record<string, unknown>) => {
    const options = given ?? {};
    checkSchema(name, options, schema);
    const kept = written(schema, options, 'kept').map((file) => options[file]);
    return asJob(async () => (await load())[name](options as never), kept);
  }) as unknown as Module[Name];
}
