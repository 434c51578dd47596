// What the reports of `tune` and `sensitivity` share.
import { brokenText } from '../../sim/core/model/invariant.ts';
import { settingText } from '../../sim/core/parameters/text.ts';
import { formatCount } from '../../sim/core/text/numbers.ts';
import type { Breach, Range, StudyFields } from '../../sim/jobs/vary/document.ts';
import { modelCommand, settingsOf, settingWords } from '../commands/run-commands.ts';
import { sweepWords } from '../commands/setting-words.ts';
import { confidenceFlag, type Words } from '../commands/shell-command.ts';
import { modelFacts, type Provenance } from '../kind.ts';
import * as block from '../render/block.ts';
import type { Block } from '../render/outline.ts';
import { workText } from './run/outline.ts';
import { NOT_REPEATABLE } from './run/warnings.ts';

export type Study = StudyFields & { params: Record<string, unknown> };

const MOST_CHOICES_SHOWN = 4;

export function studyTitle({ model, trials, seed, partial }: Study, subject: string): string {
  return `${model}: ${subject}, ${formatCount(trials, 'trial')}, seed ${seed}${partial ? ' (partial: stopped early)' : ''}`;
}

export function valuesText(values: Record<string, unknown>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}=${settingText(value)}`)
    .join(', ');
}

export function rangeText({ choices, from, to }: Range): string {
  if (!choices) return `${from} to ${to}`;
  return choices.length > MOST_CHOICES_SHOWN
    ? formatCount(choices.length, 'value')
    : choices.map(settingText).join(', ');
}

/** Broken invariants, the time taken, and last the commands to go on with. */
export function closingBlocks(study: Study, lead: string, commands: string[]): Block[] {
  const time = workText(study.timing);
  return block.all(
    study.repeatable === false && block.text(`✗ Some ${NOT_REPEATABLE}.`, 'warning'),
    study.violations.map((breach) => [
      block.text(`✗ Violated at ${valuesText(breach.values)}: ${brokenText(breach.invariant, breach.message)}`, 'bad'),
      replayCommands(study, breach).map((command) => block.verbatim([command])),
    ]),
    commands.length > 0
      ? [block.text(`${time} ${lead}`, 'quiet'), block.verbatim(commands)]
      : block.text(time, 'quiet'),
  );
}

export function studyProvenance(study: Study, commands: string[]): Provenance {
  return {
    facts: modelFacts(study),
    params: study.params,
    varied: { names: study.vary.map(({ parameter }) => parameter), text: '(varied)' },
    commands: study.partial || study.repeatable === false ? [] : commands,
  };
}

/** With the study's own settings, and `values` for what it varied. None can name a model that was passed as an object. */
export function commandsAt(study: Study, verb: string, values: Record<string, unknown>, words: Words): string[] {
  if (study.modelFile === undefined && !study.builtIn) return [];
  const settings = [...settingsOf(study.params, study.changed), ...Object.entries(values)];
  const setup = { ...study, model: study.modelFile ?? study.model, settings };
  const confidence = verb === 'replay' ? {} : confidenceFlag(study.confidence);
  return [modelCommand(verb, setup, [...settingWords(setup), ...words, confidence])];
}

function replayCommands(study: Study, { values, seed, trial }: Breach): string[] {
  return commandsAt(study, 'replay', values, [{ seed, trial }]);
}

export function varyWords({ vary, ambiguous = [] }: Study): string[] {
  const textOf = ({ parameter, choices, from, to }: Range) =>
    choices ? sweepWords(parameter, choices, ambiguous.includes(parameter))[1]! : `${parameter}=${from}..${to}`;
  return vary.flatMap((range) => ['--vary', textOf(range)]);
}
