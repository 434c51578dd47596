import type { Kind } from '../../reports/kind.ts';
import type { RunDocument } from '../../sim/core/documents/run.ts';
import { InputError, RunError } from '../../sim/core/input/errors.ts';
import { option } from '../../sim/core/input/options.ts';
import { WORKERS_OPTION } from '../../sim/jobs/job.ts';
import type { Threading } from '../../sim/jobs/run/head-start.ts';
import { RUN_OPTIONS, type RunOptions, TRIAL_OPTIONS } from '../../sim/jobs/run/options.ts';
import { TOURNAMENT_OPTIONS } from '../../sim/jobs/tournament/options.ts';
import { SENSITIVITY_OPTIONS, TUNE_OPTIONS } from '../../sim/jobs/vary/options.ts';
import { defineCommand } from '../command.ts';
import { despiteUnwritten, EXIT, failCheck, interruptSignal, notify, warn } from '../exit.ts';
import { emit, type OutputOptions, printOutline } from '../output.ts';
import { withProgress } from '../progress.ts';

export const run = defineCommand({
  description: 'Simulate a model on every core, and report each outcome with its interval.',
  usage: '<model> [options]',
  options: { ...RUN_OPTIONS, model: { ...RUN_OPTIONS.model, flag: '[model]' } },
  experiment: 'run',
  ownHelp: "display this help, or after a model, the model's parameters",
  examples: [
    'shufflekit run poker --trials 100M --set wild=2',
    'shufflekit run arena --trials 1000 --sweep ai=classic,robust',
    "shufflekit run rpg --target-error won=0.001 --expect 'won>=0.4'",
    'shufflekit run rpg --sweep spell.cost=10..20:2 --best max:won',
    'shufflekit run arena --help',
  ],
  async run(options, output, command) {
    const { help } = command.opts();
    if (options.model === undefined) return command.help({ error: !help });
    if (help) return printParameters(String(options.model));
    await headStart(options);
    const { runOutline } = await import('../../reports/kinds/run/outline.ts');
    const { runWarnings } = await import('../../reports/kinds/run/warnings.ts');
    const document = await runModel(options, keepsFilms(output));
    await emit(document, runOutline, output);
    warn(runWarnings(document));
  },
});

const headStart = async (options: Threading) =>
  (await import('../../sim/jobs/run/head-start.ts')).giveHeadStart(options);

const keepsFilms = ({ json, out = [] }: OutputOptions): boolean =>
  json || out.some((path) => /\.(html|json)$/i.test(path));

function failsChecks({
  repeatable,
  invariants,
  expectations,
}: Pick<RunDocument, 'repeatable' | 'invariants' | 'expectations'>): boolean {
  return (repeatable === false && invariants.length > 0) || expectations.some(({ verdict }) => verdict !== 'passed');
}

async function printParameters(given: string): Promise<void> {
  const { loadModel } = await import('../../sim/jobs/run/plan/load-model.ts');
  const { parametersOutline } = await import('../../reports/kinds/run/parameters.ts');
  printOutline(parametersOutline((await loadModel(given)).model, given));
}

/** Runs a model with progress, and sets the exit status. */
export async function runModel(options: RunOptions, film = true): Promise<RunDocument> {
  const { run } = await import('../../sim/jobs/run/run.ts');
  const { breaksBounds } = await import('../../reports/kinds/run/blocks/doubts.ts');
  const document = await play(options.exact ? 'paths' : 'trials', options, (all) => run(all, { film }));
  const violated = document.results.some(
    ({ violations, metrics }) => violations.length > 0 || Object.values(metrics).some(breaksBounds),
  );
  if (violated || document.failedPath || failsChecks(document)) failCheck();
  return document;
}

export const tune = defineCommand({
  description:
    'Find the parameters that bring a metric to a value, or to its most or least, and confirm them on fresh trials.',
  options: TUNE_OPTIONS,
  experiment: 'tune',
  examples: [
    'shufflekit tune arena --vary zombies.speed=40..200 --goal survived=0.5',
    "shufflekit tune rpg --vary spell.cost=5..40 --vary revives=0,1 --goal max:won --expect 'deaths<0.5'",
  ],
  async run(options, output) {
    await headStart(options);
    const document = await play('trials', options, (await import('../../sim/public-jobs.ts')).tune);
    if (document.violations.length > 0 || document.status !== 'reached') failCheck();
    await emitStudy(document, (await import('../../reports/kinds/tune.ts')).tune, output);
  },
});

export const sensitivity = defineCommand({
  description: "Rank parameters by the share of a metric's variance that each explains, with the model's chance apart.",
  options: SENSITIVITY_OPTIONS,
  experiment: 'sensitivity',
  examples: ['shufflekit sensitivity rpg --vary spell.cost=5..30 --vary monster.health=100..300 --metric won'],
  async run(options, output) {
    await headStart(options);
    const document = await play('trials', options, (await import('../../sim/public-jobs.ts')).sensitivity);
    if (document.violations.length > 0) failCheck();
    await emitStudy(document, (await import('../../reports/kinds/sensitivity.ts')).sensitivity, output);
  },
});

export const tournament = defineCommand({
  description: 'Play every pairing of bots, in every order of seats and on the same deals, and rate them.',
  options: TOURNAMENT_OPTIONS,
  experiment: 'tournament',
  examples: [
    'shufflekit tournament examples/pig.ts --bots hold10,hold20,random --out pig.html',
    "shufflekit tournament examples/pig.ts --target-error rating=10 --expect 'seat.0<=0.55'",
  ],
  async run(options, output) {
    await headStart(options);
    const { tournament } = await import('../../sim/jobs/tournament/tournament.ts');
    const document = await play('deals', options, (all) => tournament(all, { film: keepsFilms(output) }));
    if (failsChecks(document) || document.violations.length > 0) failCheck();
    await emitStudy(document, (await import('../../reports/kinds/tournament.ts')).tournament, output);
  },
});

async function emitStudy<Study extends Parameters<typeof emit>[0]>(
  document: Study,
  kind: Kind<Study>,
  output: OutputOptions,
) {
  await emit(document, kind.outline, output);
  warn(kind.warnings!(document));
}

/** Runs a job that plays trials. The error of a trial gains the command that replays it. */
async function play<Options extends Pick<RunOptions, 'model'>, Result>(
  unit: string,
  options: Options,
  job: (options: Options) => Promise<Result>,
): Promise<Result> {
  try {
    return await withProgress(unit, (control) => despiteUnwritten(job({ ...options, ...control, onNotice: notify })));
  } catch (error) {
    const { TrialError } = await import('../../sim/jobs/run/execute/trial-error.ts');
    if (!(error instanceof TrialError)) throw error;
    const { replayCommand } = await import('../../reports/commands/run-commands.ts');
    const command = replayCommand({ ...error, model: String(options.model) });
    throw new RunError(error.message, [...error.frames, `replay it: ${command}`]);
  }
}

export const worker = defineCommand({
  description: 'Compute chunks for runs started with --redis, until stopped. SIGTERM lets it finish the chunks it has.',
  options: {
    redis: {
      ...TRIAL_OPTIONS.redis,
      help: 'redis://[user:password@]host[:port][/database], or rediss:// (or SHUFFLEKIT_REDIS_URL)',
    },
    modelFiles: option.texts<string[]>('--model <file>', 'a model file to serve, besides the built-in models'),
    ...WORKERS_OPTION,
  },
  silent: true,
  examples: ['shufflekit worker --redis redis://localhost:6379 --model examples/dice.ts'],
  async run({ redis, modelFiles = [], workers }) {
    if (!redis) throw new InputError('a worker needs --redis URL, or SHUFFLEKIT_REDIS_URL');
    const { serve } = await import('../../sim/jobs/run/distribute/serve.ts');
    const signal = interruptSignal();
    await serve({ redis, modelFiles, workers, signal, log: notify });
    // SIGTERM is how a service is meant to end. Exiting outright spares the wait for BullMQ's timers.
    process.exit(signal.reason === 'SIGINT' ? EXIT.interrupted : EXIT.done);
  },
});
