import { brokenText } from '../../sim/core/model/invariant.ts';
import { settingText } from '../../sim/core/parameters/text.ts';
import { formatCount, formatSeconds } from '../../sim/core/text/numbers.ts';
import type { Breach, Range, StudyFields } from '../../sim/jobs/vary/document.ts';
import { modelCommand, settingsOf, settingWords } from '../commands/run-commands.ts';
import { sweepWords } from '../commands/setting-words.ts';
import { modelFacts, type Provenance } from '../kind.ts';
import type { Block } from '../render/outline.ts';
import { NOT_REPEATABLE } from './run/warnings.ts';

export type Study = StudyFields & { params: Record<string, unknown> };
type Words = (string | number)[];

const MOST_CHOICES_SHOWN = 4;

// What the reports of `tune` and `sensitivity` share.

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
  const { wallSeconds, workers, resumedTrials } = study.timing;
  const resumed = resumedTrials > 0 ? `${formatCount(resumedTrials, 'trial')} came from the checkpoint. ` : '';
  const time =
    workers > 0 ? `${formatSeconds(wallSeconds)} on ${formatCount(workers, 'worker')}.` : 'No new trials were run.';
  return [
    ...(study.repeatable === false
      ? [{ type: 'text', text: `✗ Some ${NOT_REPEATABLE}.`, tone: 'warning' } as const]
      : []),
    ...study.violations.flatMap((breach): Block[] => [
      {
        type: 'text',
        text: `✗ Violated at ${valuesText(breach.values)}: ${brokenText(breach.invariant, breach.message)}`,
        tone: 'bad',
      },
      ...verbatim(replayCommands(study, breach)),
    ]),
    { type: 'text', text: `${resumed}${time}${commands.length > 0 ? ` ${lead}` : ''}`, tone: 'quiet' },
    ...verbatim(commands),
  ];
}

const verbatim = (lines: string[]): Block[] => (lines.length > 0 ? [{ type: 'verbatim', lines }] : []);

export function studyProvenance(study: Study, commands: string[]): Provenance {
  return {
    facts: modelFacts(study),
    params: study.params,
    varied: { names: study.vary.map(({ parameter }) => parameter), text: '(varied)' },
    commands: study.partial || study.repeatable === false ? [] : commands,
  };
}

// The commands that repeat a study, or run one of its points.

/** With the study's own settings, and `values` for what it varied. None can name a model that was passed as an object. */
export function commandsAt(study: Study, verb: string, values: Record<string, unknown>, words: Words): string[] {
  if (study.modelFile === undefined && !study.builtIn) return [];
  const settings = [...settingsOf(study.params, study.changed), ...Object.entries(values)];
  const setup = { ...study, model: study.modelFile ?? study.model, settings };
  const confidence = study.confidence === 0.95 || verb === 'replay' ? [] : ['--confidence', study.confidence];
  return [modelCommand(verb, setup, [...settingWords(setup), ...words, ...confidence])];
}

function replayCommands(study: Study, { values, seed, trial }: Breach): string[] {
  return commandsAt(study, 'replay', values, ['--seed', seed, '--trial', trial]);
}

export function varyWords({ vary, ambiguous = [] }: Study): string[] {
  const textOf = ({ parameter, choices, from, to }: Range) =>
    choices ? sweepWords(parameter, choices, ambiguous.includes(parameter))[1]! : `${parameter}=${from}..${to}`;
  return vary.flatMap((range) => ['--vary', textOf(range)]);
}
