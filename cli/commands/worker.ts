import type { Command } from 'commander';
import { InputError } from '../../sim/core/input/errors.ts';
import { EXIT, interruptSignal, notify } from '../exit.ts';
import { addExamples, collect, WORKERS_HELP } from '../help.ts';

interface WorkerFlags {
  redis?: string;
  model?: string[];
  workers?: string;
}

export default function defineWorker(command: Command): void {
  command
    .description(
      'Compute chunks for runs started with --redis, until stopped. SIGTERM lets it finish the chunks it has.',
    )
    .option('--redis <url>', 'redis://[user:password@]host[:port][/database], or rediss:// (or SHUFFLEKIT_REDIS_URL)')
    .option('--model <file>', 'a model file to serve, besides the built-in models (may repeat)', collect)
    .option('--workers <count>', WORKERS_HELP)
    .action(async ({ redis = process.env.SHUFFLEKIT_REDIS_URL, model = [], workers }: WorkerFlags) => {
      if (!redis) throw new InputError('a worker needs --redis URL, or SHUFFLEKIT_REDIS_URL');
      const { serve } = await import('../../sim/jobs/run/distribute/serve.ts');
      const signal = interruptSignal();
      await serve({ redis, modelFiles: model, workers, signal, log: notify });
      // SIGTERM is how a service is meant to end. Exiting outright spares the wait for BullMQ's timers.
      process.exit(signal.reason === 'SIGINT' ? EXIT.interrupted : EXIT.done);
    });
  addExamples(command, ['shufflekit worker --redis redis://localhost:6379 --model examples/dice.ts']);
}
