// The commands that repeat a run or one of its trials.
import type { RunDocument } from '../sim/documents/run.ts';
import { valueAt } from '../sim/models/parameter-list.ts';
import { shellCommand } from './shell-command.ts';

/** A parameter's value as `--set` reads it. */
export function settingText(value: unknown): string {
  if (Array.isArray(value) && value.every((item) => typeof item !== 'object')) return `[${value.join(',')}]`;
  return typeof value === 'string' ? value : JSON.stringify(value ?? null);
}

/** `ai=robust, map.density=0.2`: what sets one point of a sweep apart. */
export function pointLabel({ swept, results }: RunDocument, point: number): string {
  return swept.map((name) => `${name}=${settingText(valueAt(results[point]!.params, name))}`).join(', ');
}

const setWords = (settings: [string, unknown][]): string[] =>
  settings.flatMap(([name, value]) => ['--set', `${name}=${settingText(value)}`]);

export function settingsOf(params: unknown, names: string[]): [string, unknown][] {
  return names.map((name) => [name, valueAt(params, name)]);
}

export function runCommand(document: RunDocument): string {
  const { results, swept, changed, confidence } = document;
  const sweepWords = swept.flatMap((name) => {
    const values = new Set(results.map(({ params }) => valueAt(params, name)).map(sweptText));
    return ['--sweep', `${name}=${[...values].join(',')}`];
  });
  return shellCommand([
    ...['run', document.modelFile ?? document.model, '--trials', results[0]!.trials, '--seed', document.seed],
    ...setWords(settingsOf(results[0]!.params, changed)),
    ...sweepWords,
    ...(confidence === 0.95 ? [] : ['--confidence', confidence]),
  ]);
}

function sweptText(value: unknown): string {
  const text = settingText(value);
  return typeof value === 'string' && (text === '' || text.includes(',')) ? `[${text}]` : text;
}

export interface TrialAddress {
  model: string;
  seed: string;
  point: number;
  trial: number;
  settings: [string, unknown][];
}

export function replayCommand({ model, seed, point, trial, settings }: TrialAddress): string {
  const pointWords = point > 0 ? ['--point', point] : [];
  return shellCommand(['replay', model, '--seed', seed, '--trial', trial, ...pointWords, ...setWords(settings)]);
}

export function replayCommandFor(document: RunDocument, point: number, trial: number): string {
  const settings = settingsOf(document.results[point]!.params, [...document.changed, ...document.swept]);
  return replayCommand({ model: document.modelFile ?? document.model, seed: document.seed, point, trial, settings });
}
