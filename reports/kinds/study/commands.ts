// The commands that repeat a study, or run one of its points.
import type { Breach, Range, StudyFields } from '../../../sim/jobs/vary/document.ts';
import { modelCommand, settingsOf, settingWords } from '../../commands/run-commands.ts';
import { sweepWords } from '../../commands/setting-words.ts';

export type Study = StudyFields & { params: Record<string, unknown> };
type Words = (string | number)[];

/** With the study's own settings, and `values` for what it varied. None can name a model that was passed as an object. */
export function commandsAt(study: Study, verb: string, values: Record<string, unknown>, words: Words): string[] {
  if (study.modelFile === undefined && !study.builtIn) return [];
  const settings = [...settingsOf(study.params, study.changed), ...Object.entries(values)];
  const setup = { ...study, model: study.modelFile ?? study.model, settings };
  const confidence = study.confidence === 0.95 || verb === 'replay' ? [] : ['--confidence', study.confidence];
  return [modelCommand(verb, setup, [...settingWords(setup), ...words, ...confidence])];
}

export function replayCommands(study: Study, { values, seed, trial }: Breach): string[] {
  return commandsAt(study, 'replay', values, ['--seed', seed, '--trial', trial]);
}

export function varyWords({ vary, ambiguous = [] }: Study): string[] {
  const textOf = ({ parameter, choices, from, to }: Range) =>
    choices ? sweepWords(parameter, choices, ambiguous.includes(parameter))[1]! : `${parameter}=${from}..${to}`;
  return vary.flatMap((range) => ['--vary', textOf(range)]);
}
