import type { Command } from 'commander';
import { addExamples, collect, WORKERS_HELP } from '../help.ts';
import { addOutputOptions, printOutline } from '../output.ts';
import type { RunFlags } from '../run-request.ts';

export default function defineRun(command: Command): void {
  command
    .description('Simulate a model on every core, and report each outcome with its interval.')
    .usage('<model> [options]')
    .argument('[model]', 'poker, equity, arena, rpg, a model file (.ts, .js) or an experiment file (.yaml, .json)')
    .option('--trials <amount>', 'how many, such as 50000, 1e8 or 100M')
    .option('--exact', "in place of trials, play every sequence of the model's discrete draws")
    .option('--seed <text>', 'the same seed gives the same results (default: drawn at random)')
    .option('--workers <count>', WORKERS_HELP)
    .option('--set <name=value>', 'change a parameter (may repeat)', collect)
    .option('--sweep <name=values>', 'try a,b,c or from..to:step (may repeat)', collect)
    .option('--target-error <metric=halfwidth>', 'stop once the interval is this narrow (may repeat)', collect)
    .option('--target-relative-error <metric=share>', 'the same as a share of the estimate, such as paid=1%', collect)
    .option('--ratio <name=a/b>', 'add a metric: the sum of one outcome over that of another (may repeat)', collect)
    .option(
      '--metric <name>',
      'add a statistic, such as turns.p95 or turns.sd, with its interval (may repeat)',
      collect,
    )
    .option('--best <max:metric>', 'rank the points of a sweep (or min:), and say which are tied with the top one')
    .option('--expect <check>', "exit 1 unless the whole interval meets 'METRIC>=VALUE' (may repeat)", collect)
    .option('--confidence <level>', 'of every interval (default: 0.95)')
    .option('--checkpoint <file>', 'keep the progress in this file, and go on from it')
    .option('--rows <file>', 'write one CSV row for each trial')
    .option('--timeout <seconds>', 'give up on the run after this long, and exit 3')
    .option('--redis <url>', 'spread the run over `shufflekit worker` processes (or SHUFFLEKIT_REDIS_URL)');
  addOutputOptions(command)
    .helpOption(false)
    .option('-h, --help', "display this help, or after a model, the model's parameters")
    .action(async (model: string | undefined, { help, ...flags }: RunFlags & { help?: boolean }) => {
      if (model === undefined) return command.help({ error: !help });
      const { readRunRequest } = await import('../run-request.ts');
      const { options, output, explain } = readRunRequest(model, flags);
      if (help) return printParameters(options.model);
      const { emitRun, runModel } = await import('../run-model.ts');
      const isKept = output.json || output.out?.some((path) => /\.(html|json)$/i.test(path));
      await emitRun(await runModel(options, !!isKept).catch((error) => Promise.reject(explain(error))), output);
    });
  addExamples(command, [
    'shufflekit run poker --trials 100M --set wild=2',
    'shufflekit run arena --trials 1000 --sweep ai=classic,robust',
    "shufflekit run rpg --target-error won=0.001 --expect 'won>=0.4'",
    'shufflekit run rpg --sweep spell.cost=10..20:2 --best max:won',
    'shufflekit run arena --help',
  ]);
}

async function printParameters(given: string): Promise<void> {
  const { loadModel } = await import('../../sim/jobs/run/plan/load-model.ts');
  const { parametersOutline } = await import('../../reports/kinds/run/parameters.ts');
  printOutline(parametersOutline((await loadModel(given)).model, given));
}
