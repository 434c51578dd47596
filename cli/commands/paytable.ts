import type { Command } from 'commander';
import { paytableOutline } from '../../reports/kinds/paytable.ts';
import { solvePaytable } from '../../sim/engines/poker/jobs/solve-paytable.ts';
import { notify } from '../exit.ts';
import { addExamples } from '../help.ts';
import { addOutputOptions, emit, type OutputOptions } from '../output.ts';

export default function configure(command: Command): void {
  command
    .description('Work out the exact return of a video poker paytable under the best play, or of a side bet.')
    .usage('FILE [options]')
    .argument('<file>', 'YAML or JSON with the rows under "pays", and perhaps wild, jokers, deck, cards and draw')
    .option('--hand <cards...>', 'rank the 32 holds of these five cards')
    .action(solve);
  addOutputOptions(command);
  addExamples(command, [
    'shufflekit paytable examples/paytables/jacks-or-better.yaml',
    'shufflekit paytable examples/paytables/deuces-wild.yaml --hand 2c Th Jh Qh 9h',
    'shufflekit paytable examples/paytables/seven-card-bonus.yaml --json',
  ]);
}

async function solve(file: string, flags: OutputOptions & { hand?: string[] }): Promise<void> {
  const document = await solvePaytable({ file, hand: flags.hand });
  for (const warning of document.warnings) notify(`warning: ${warning}`);
  await emit(document, paytableOutline, flags);
}
