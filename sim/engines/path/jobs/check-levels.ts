import { InputError } from '../../../core/input/errors.ts';
import { describeEnvironment } from '../../../host/installation.ts';
import type { LevelsDocument, PathDocument } from '../documents.ts';
import { findPaths, paramsOf, pathsOn, readMapFile, refuseUnknown, withOtherLevels } from './find-paths.ts';
import type { CheckLevelsOptions, FindPathsOptions } from './options.ts';
import { lacking } from './routes.ts';

export const EVERY_LEVEL = '*';

export async function checkLevels({ files, onProgress, ...shared }: CheckLevelsOptions): Promise<LevelsDocument> {
  if (!Array.isArray(files) || files.length === 0) throw new InputError('files must list the paths of levels');
  const jobs = files.flatMap((file) => jobsOf({ ...shared, check: shared.check ?? true, file }));
  const levels: PathDocument[] = [];
  const unchecked: NonNullable<LevelsDocument['unchecked']> = [];
  const unknown: string[][] = [];
  for (const job of jobs) {
    const params = paramsOf(job);
    const map = readMapFile(job.file, params, job, { mayLackMarks: true });
    const lacks = job.level === undefined ? undefined : lacking(map, job);
    unknown.push(map.level?.unknown ?? []);
    if (lacks) unchecked.push({ file: job.file, level: job.level!, lacks, spawns: map.spawns.length });
    else levels.push(await withOtherLevels(await pathsOn(map, params, job), job));
    onProgress?.({ done: unknown.length, total: jobs.length });
    // Lets Ctrl-C in between small levels.
    await new Promise(setImmediate);
  }
  // With nothing to check, the first level says what it lacks.
  if (levels.length === 0) await findPaths(jobs[0]!);
  if (jobs[0]!.check) refuseUnknown(files.join(', '), unknown);
  const failures =
    levels.reduce((sum, level) => sum + (level.failures ?? 0), 0) +
    unchecked.reduce((sum, { spawns }) => sum + spawns, 0);
  const isFailed = levels.some(({ verdict }) => verdict === 'failed');
  return {
    format: 1,
    kind: 'levels',
    levels,
    ...(unchecked.length > 0 && { unchecked }),
    failures: jobs[0]!.check ? failures : 0,
    ...(jobs[0]!.check && { verdict: isFailed ? 'failed' : failures > 0 ? 'inconclusive' : 'passed' }),
    environment: describeEnvironment(),
  };
}

function jobsOf(options: FindPathsOptions): FindPathsOptions[] {
  if (options.level !== EVERY_LEVEL) return [options];
  const first = { ...options, level: undefined };
  const names = readMapFile(options.file, paramsOf(first), {}, { mayLackMarks: true }).level?.levels;
  return names ? names.map((level) => ({ ...options, level })) : [first];
}
