import type { Confirmation, TuneDocument } from '../../../sim/jobs/tune/document.ts';
import { ratioWords } from '../../commands/run-commands.ts';
import { commandsAt, varyWords } from '../study/commands.ts';

export function goalText({ goal: { metric, aim } }: TuneDocument): string {
  return typeof aim === 'number' ? `${metric}=${aim}` : `${aim}:${metric}`;
}

function askedWords({ ratios = {}, expect }: TuneDocument): string[] {
  return [
    ...Object.entries(ratios).flatMap(([name, outcomes]) => ratioWords(name, outcomes)),
    ...expect.flatMap((text) => ['--expect', text]),
  ];
}

export function tuneCommands(document: TuneDocument): string[] {
  const { goal, budget, seed } = document;
  return commandsAt(document, 'tune', {}, [
    ...[...varyWords(document), '--goal', goalText(document), ...askedWords(document)],
    ...(goal.targetError === null ? [] : ['--target-error', goal.targetError]),
    ...['--trials', budget, '--seed', seed],
  ]);
}

/** Plays the very trials that confirmed a setting. */
export function confirmingCommands(document: TuneDocument, { values, trials, seed, estimate }: Confirmation): string[] {
  const statistic = estimate.statistic ? ['--metric', document.goal.metric] : [];
  return commandsAt(document, 'run', values, [
    '--trials',
    trials,
    '--seed',
    seed,
    ...statistic,
    ...askedWords(document),
  ]);
}
