import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Document } from '../../reports/kinds.ts';
import type { ReplayDocument } from '../../sim/core/documents/run.ts';
import { InputError } from '../../sim/core/input/errors.ts';
import { type OptionsOf, option, required } from '../../sim/core/input/options.ts';
import { MODEL_FILE, REPLAY_OPTIONS } from '../../sim/jobs/run/options.ts';
import { defineCommand } from '../command.ts';
import { failCheck, notify } from '../exit.ts';
import { emit, extensionOf, jsonText, writeReports } from '../output.ts';
import { print, terminalOptions } from '../standard-output.ts';

const MOST_RESULTS = 100;

export const report = defineCommand({
  description: 'Render stored results. Two runs of one model are set side by side, with their differences.',
  examples: [
    'shufflekit report result.json --out result.html --out result.csv',
    'shufflekit report before.json after.json',
  ],
  options: {
    paths: required(option.texts('<result...>', 'files stored with --out FILE.json; - is standard input')),
    title: option.text('--title <text>', 'the heading of an HTML page'),
  },
  async run({ paths, title }, { json, out = [] }) {
    if (paths.length > MOST_RESULTS) {
      throw new InputError(`one report takes up to ${MOST_RESULTS} results, not ${paths.length}`);
    }
    const { readResult } = await import('../../reports/check-document.ts');
    const documents = await compareIfAlike(paths.map((path) => readResult(path)));
    if (documents.length > 1 && (json || out.some((path) => extensionOf(path) === '.json'))) {
      throw new InputError('JSON holds one document: give one result, or two runs of one model');
    }
    const { terminalReport } = await import('../../reports/render/text-report.ts');
    print(json ? jsonText(documents[0]) : terminalReport(documents, terminalOptions()));
    await writeReports(documents, out, { title });
  },
});

async function compareIfAlike(documents: Document[]): Promise<Document[]> {
  const [first, second] = documents;
  if (documents.length !== 2 || first?.kind !== 'run' || second?.kind !== 'run') return documents;
  const { differenceOf, obstacleToComparing } = await import('../../sim/jobs/compare/compare-runs.ts');
  const obstacle = obstacleToComparing(first, second);
  if (!obstacle) return [differenceOf(first, second)];
  if (first.model === second.model) notify(`The runs are not compared: ${obstacle}.`);
  return documents;
}

const REPLAY_FLAGS = {
  source: required(option.text('<result>', 'a result stored with --out FILE.json; or a model, with --seed')),
  ...REPLAY_OPTIONS,
  seed: option.text('--seed <text>', 'with a model: the seed of the run'),
  params: option.parameters('--set <name=value>', 'with a model: a parameter of the run'),
};

export const replay = defineCommand({
  description: 'Run one trial again. For a game or the arena, --out FILE.html makes a page that plays it.',
  examples: [
    'shufflekit replay result.json --trial 812',
    'shufflekit replay arena --seed 42 --trial 7 --out swarm.html',
  ],
  options: REPLAY_FLAGS,
  async run(options, output) {
    const document = await replayFrom(options);
    const { replayOutline } = await import('../../reports/kinds/replay.ts');
    await emit(document, replayOutline, output);
    if (document.violations.length > 0 || document.contradictions) failCheck();
  },
});

async function replayFrom({
  source,
  model,
  seed,
  params,
  ...shared
}: OptionsOf<typeof REPLAY_FLAGS>): Promise<ReplayDocument> {
  const { replay, replayModel } = await import('../../sim/jobs/run/replay.ts');
  const { BUILT_IN_NAMES } = await import('../../sim/engines/built-in-models.ts');
  if (BUILT_IN_NAMES.includes(source) || MODEL_FILE.test(source)) {
    if (seed === undefined)
      throw new InputError(`to replay ${source} without a stored result, give the --seed of the run`);
    return replayModel(source, { ...shared, seed, params });
  }
  if (seed !== undefined || params)
    throw new InputError('a stored result has its own seed and parameters; leave out --seed and --set');
  const { readDocument } = await import('../../sim/stored/read.ts');
  const { runDocumentSchema } = await import('../../sim/core/documents/run.ts');
  const result = readDocument(source, { run: runDocumentSchema });
  return replay(result, { ...shared, model: model ?? (result.modelFile && findModel(result.modelFile, source)) });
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
