#!/usr/bin/env node
import { InputError } from '../sim/core/input/errors.ts';
import { refusedRead } from '../sim/host/files/protect-inputs.ts';
import { PACKAGE_VERSION } from '../sim/host/installation.ts';
import { Command } from './commander.ts';
import { notify, reportFailure } from './exit.ts';
import { checkFileClashes } from './file-clashes.ts';
import { addExamples } from './help.ts';
import { exitWhenFlushed, print, reserveStandardOutput, terminalOptions } from './standard-output.ts';

// Each has a file in commands/, which is loaded only when it is asked for, to keep start-up quick.
const COMMANDS: Record<string, Record<string, string>> = {
  'Simulate:': {
    demo: 'take the tour',
    run: 'simulate a game, a model or an experiment file',
    tune: 'find the parameters that bring a metric to a goal',
    sensitivity: 'rank parameters by how much each moves a metric',
    worker: 'serve runs from other machines through Redis',
  },
  'Check:': {
    props: 'search a game for bugs, or run property tests',
    bench: 'time a suite, or compare two and gate on slowdowns',
    path: 'find paths on a level, or check that every spawn has a route',
  },
  'Poker:': {
    hand: 'name hands and find the winners',
    count: 'count the hands of each category exactly',
    equity: 'work out the equities of hands and ranges',
    paytable: 'work out the exact return of a video poker table or a side bet',
    audit: 'test whether a shuffle, or a log of deals, is fair',
  },
  'Results:': {
    report: 'render stored results, or compare two',
    replay: 'run one trial of a result again',
  },
};

const PIPED_HELP_COLUMNS = 80;

async function main(words: string[]): Promise<void> {
  const { columns = Infinity } = terminalOptions();
  const program = new Command('shufflekit')
    .description('Headless simulation, property testing and benchmarking, with an error bar on every estimate.')
    .version(PACKAGE_VERSION)
    .enablePositionalOptions()
    .configureOutput({
      writeOut: print,
      getOutHelpWidth: () => (Number.isFinite(columns) ? columns : PIPED_HELP_COLUMNS),
      outputError: (text) => text.trimEnd().split('\n').forEach(notify),
    })
    .hook('preAction', (_, command) => checkWords(command))
    .exitOverride();
  addExamples(program, ['shufflekit demo', 'shufflekit run poker --trials 100M --set wild=2', 'shufflekit run --help']);
  const wanted = words[0] === 'help' ? words[1] : words[0];
  for (const [group, commands] of Object.entries(COMMANDS)) {
    program.commandsGroup(group);
    for (const [name, summary] of Object.entries(commands)) {
      const command = program.command(name).summary(summary);
      if (name === wanted) await (await import(`./commands/${name}.js`)).default(command);
    }
  }
  program.commandsGroup('Help:').helpCommand(true);
  await program.parseAsync(words.length > 0 ? words : ['--help'], { from: 'user' });
}

function checkWords(command: Command): void {
  // `--seed $SEED --json` with an empty variable would take the next flag for the seed.
  for (const option of command.options) {
    const values = [command.getOptionValue(option.attributeName())].flat();
    const swallowed = command.options.find(({ long }) => values.includes(long));
    if (swallowed) throw new InputError(`${option.long} needs a value, but ${swallowed.long} follows it`);
  }
  checkFileClashes(command.args, command.opts());
}

reserveStandardOutput();
await main(process.argv.slice(2)).catch((error) => reportFailure(refusedRead() ?? error));
await exitWhenFlushed();
