#!/usr/bin/env node
import { Command } from 'commander';
import { refusedRead } from '../sim/host/files/protect-inputs.ts';
import { PACKAGE_VERSION } from '../sim/host/installation.ts';
import { notify, reportFailure } from './exit.ts';
import { examplesText, exitWhenFlushed, print, reserveStandardOutput, terminalOptions } from './standard-output.ts';

// Each is exported by the file that it names in commands/, which is loaded only when asked for, to keep start-up quick.
const COMMANDS: Record<string, Record<string, [file: string, summary: string]>> = {
  'Simulate:': {
    demo: ['demo', 'take the tour'],
    run: ['simulate', 'simulate a game, a model or an experiment file'],
    tune: ['simulate', 'find the parameters that bring a metric to a goal'],
    sensitivity: ['simulate', 'rank parameters by how much each moves a metric'],
    tournament: ['simulate', "rate a game's bots, and find the edge of each seat"],
    worker: ['simulate', 'serve runs from other machines through Redis'],
  },
  'Check:': {
    props: ['props', 'search a game for bugs, or run property tests'],
    bench: ['bench', 'time a suite, or compare two and gate on slowdowns'],
    path: ['path', 'find paths on a level, or check that every spawn has a route'],
  },
  'Poker:': {
    hand: ['poker', 'name hands and find the winners'],
    count: ['poker', 'count the hands of each category exactly'],
    equity: ['poker', 'work out the equities of hands and ranges'],
    paytable: ['poker', 'work out the exact return of a video poker table or a side bet'],
    audit: ['poker', 'test whether a shuffle, or a log of deals, is fair'],
  },
  'Results:': {
    report: ['results', 'render stored results, or compare two'],
    replay: ['results', 'run one trial of a result again'],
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
    .exitOverride();
  program.addHelpText(
    'after',
    examplesText(['shufflekit demo', 'shufflekit run poker --trials 100M --set wild=2', 'shufflekit run --help']),
  );
  const wanted = words[0] === 'help' ? words[1] : words[0];
  for (const [group, commands] of Object.entries(COMMANDS)) {
    program.commandsGroup(group);
    for (const [name, [file, summary]] of Object.entries(commands)) {
      const command = program.command(name).summary(summary);
      if (name !== wanted) continue;
      const [declarations, { configure }] = await Promise.all([
        import(`./commands/${file}.js`),
        import('./command.ts'),
      ]);
      configure(command, declarations[name]);
    }
  }
  program.commandsGroup('Help:').helpCommand(true);
  await program.parseAsync(words.length > 0 ? words : ['--help'], { from: 'user' });
}

reserveStandardOutput();
await main(process.argv.slice(2)).catch((error) => reportFailure(refusedRead() ?? error));
await exitWhenFlushed();
