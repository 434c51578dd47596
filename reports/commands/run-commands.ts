// The commands that repeat a run or one of its trials.
import { extname, isAbsolute, relative } from 'node:path';
import type { ReplayDocument, RunDocument } from '../../sim/core/documents/run.ts';
import { valueAt } from '../../sim/core/parameters/list.ts';
import { setWords, sweepWords } from './setting-words.ts';
import { confidenceFlag, shellCommand, shellWord, type Words } from './shell-command.ts';

export function settingsOf(params: unknown, names: string[]): [string, unknown][] {
  return names.map((name) => [name, valueAt(params, name)]);
}

interface Setup extends Pick<RunDocument, 'model' | 'seed' | 'ambiguous' | 'folder'> {
  settings: [string, unknown][];
}

interface TrialAddress extends Setup {
  point: number;
  trial: number;
}

/** No command line can name a model that was passed to `run` as an object, or reproduce one that does not repeat. */
export function hasCommand({ builtIn, modelFile, repeatable }: RunDocument | ReplayDocument): boolean {
  return repeatable !== false && (modelFile !== undefined || builtIn === true);
}

export function runCommand(document: RunDocument): string {
  const { results, swept, changed, confidence, seed, ambiguous = [] } = document;
  const setup = setupOf(document, 0, changed);
  const sweeps = swept.flatMap((name) => {
    const values = results.map(({ params }) => valueAt(params, name));
    const distinct = new Map(values.map((value) => [JSON.stringify(value), value]));
    return sweepWords(name, [...distinct.values()], ambiguous.includes(name));
  });
  return modelCommand('run', setup, [
    document.method === 'exact' ? { exact: true, seed } : { trials: results[0]!.trials, seed },
    ...[...settingWords(setup), ...sweeps, confidenceFlag(confidence), ...askedWords(document)],
  ]);
}

/** The flags that add to the results. */
function askedWords({ results, best }: RunDocument): string[] {
  const added = Object.entries(results[0]!.metrics).flatMap(([name, { ratio, statistic }]) => {
    if (ratio) return ratioWords(name, ratio);
    return statistic ? ['--metric', name] : [];
  });
  if (results[0]!.moves) added.push('--by', 'move');
  return [...added, ...(best ? ['--best', `${best.goal}:${best.metric}`] : [])];
}

export function ratioWords(name: string, outcomes: readonly string[]): string[] {
  // An outcome with a slash in its name can only be in the model's own ratios or an experiment's.
  return outcomes.some((outcome) => outcome.includes('/')) ? [] : ['--ratio', `${name}=${outcomes.join('/')}`];
}

export function replayCommand({ point, trial, ...setup }: TrialAddress): string {
  return modelCommand('replay', setup, [
    { seed: setup.seed, trial, point: point > 0 && point },
    ...settingWords(setup),
  ]);
}

export function replayCommandFor(document: RunDocument, point: number, trial: number): string {
  return replayCommand({ ...setupOf(document, point, [...document.changed, ...document.swept]), point, trial });
}

function setupOf(document: RunDocument, point: number, names: string[]): Setup {
  const settings = settingsOf(document.results[point]!.params, names);
  return { ...document, model: document.modelFile ?? document.model, settings };
}

export function settingWords({ settings, ambiguous = [] }: Setup): string[] {
  return settings.flatMap(([name, value]) => setWords(name, value, ambiguous.includes(name)));
}

export function modelCommand(verb: string, { model, folder }: Setup, words: Words): string {
  if (folder === undefined) return shellCommand([verb, model, ...words]);
  const fromThere = isAbsolute(model) || extname(model) === '' ? model : relative(folder, model);
  return `(cd ${shellWord(folder)} && ${shellCommand([verb, fromThere, ...words])})`;
}
