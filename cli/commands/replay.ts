import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import type { ReplayDocument } from '../../sim/core/documents/run.ts';
import { InputError } from '../../sim/core/input/errors.ts';
import { readParameters } from '../assignments.ts';
import { failCheck } from '../exit.ts';
import { addExamples, collect } from '../help.ts';
import { addOutputOptions, emit, type OutputOptions } from '../output.ts';

interface ReplayFlags extends OutputOptions {
  trial: string;
  point?: string;
  model?: string;
  seed?: string;
  timeout?: string;
  set?: string[];
}

export default function defineReplay(command: Command): void {
  command
    .description('Run one trial again. For a game or the arena, --out FILE.html makes a page that plays it.')
    .argument('<result>', 'a result stored with --out FILE.json; or a model, with --seed')
    .requiredOption('--trial <number>', 'which trial, from 0')
    .option('--point <number>', 'which point of a sweep, from 0')
    .option('--model <file>', 'where the model file is, if it has moved')
    .option('--timeout <seconds>', 'give up after this long, and exit 3')
    .option('--seed <text>', 'with a model: the seed of the run')
    .option('--set <name=value>', 'with a model: a parameter of the run (may repeat)', collect);
  addOutputOptions(command).action(async (source: string, flags: ReplayFlags) => {
    const document = await replayFrom(source, flags);
    const { replayOutline } = await import('../../reports/kinds/replay.ts');
    await emit(document, replayOutline, flags);
    if (document.violations.length > 0 || document.contradictions) failCheck();
  });
  addExamples(command, [
    'shufflekit replay result.json --trial 812',
    'shufflekit replay arena --seed 42 --trial 7 --out swarm.html',
  ]);
}

async function replayFrom(source: string, { model, seed, set, ...flags }: ReplayFlags): Promise<ReplayDocument> {
  const { trial, point, timeout } = flags;
  const { replay, replayModel } = await import('../../sim/jobs/run/replay.ts');
  const { BUILT_IN_NAMES } = await import('../../sim/engines/built-in-models.ts');
  const { MODEL_FILE } = await import('../../sim/jobs/run/plan/load-model.ts');
  if (BUILT_IN_NAMES.includes(source) || MODEL_FILE.test(source)) {
    if (seed === undefined)
      throw new InputError(`to replay ${source} without a stored result, give the --seed of the run`);
    return replayModel(source, { trial, point, timeout, seed, params: readParameters('--set', set) });
  }
  if (seed !== undefined || set)
    throw new InputError('a stored result has its own seed and parameters; leave out --seed and --set');
  const { readDocument } = await import('../../sim/stored/read.ts');
  const { runDocumentSchema } = await import('../../sim/core/documents/run.ts');
  const result = readDocument(source, { run: runDocumentSchema });
  return replay(result, {
    trial,
    point,
    timeout,
    model: model ?? (result.modelFile && findModel(result.modelFile, source)),
  });
}

/** A result names its model from the folder of the run: this one, or else most likely one that the result lies in. */
function findModel(modelFile: string, resultFile: string): string {
  if (existsSync(modelFile)) return modelFile;
  for (let folder = resolve(resultFile); folder !== dirname(folder); ) {
    folder = dirname(folder);
    if (existsSync(resolve(folder, modelFile))) return resolve(folder, modelFile);
  }
  return modelFile;
}
