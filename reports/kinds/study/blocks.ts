// What the reports of `tune` and `sensitivity` share.

import { brokenText } from '../../../sim/core/model/invariant.ts';
import { settingText } from '../../../sim/core/parameters/text.ts';
import { formatCount, formatSeconds } from '../../../sim/core/text/numbers.ts';
import type { Range } from '../../../sim/jobs/vary/document.ts';
import { type Provenance, paramFacts } from '../../provenance.ts';
import type { Block } from '../../render/outline.ts';
import { modelFacts } from '../run/provenance.ts';
import { NOT_REPEATABLE } from '../run/warnings.ts';
import { replayCommands, type Study } from './commands.ts';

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
  const isVaried = (name: string) => study.vary.some(({ parameter }) => parameter === name);
  return {
    facts: modelFacts(study),
    params: paramFacts(study.params).map(([name, value]) => [name, isVaried(name) ? '(varied)' : value]),
    commands: study.partial || study.repeatable === false ? [] : commands,
  };
}
