import type { Command } from 'commander';
import { countOutline } from '../../reports/kinds/count.ts';
import type { CountOptions } from '../../sim/engines/poker/count-hands.ts';
import { countCategories } from '../../sim/engines/poker/jobs/count-categories.ts';
import { addExamples } from '../help.ts';
import { addOutputOptions, emit, type OutputOptions } from '../output.ts';
import { POKER_OPTIONS } from '../poker-options.ts';

export default function configure(command: Command): void {
  command
    .description('Count exactly how many poker hands fall in each category.')
    .option('--cards <count>', 'cards in a hand: 5, 6 or 7 (the default)')
    .addOption(POKER_OPTIONS.wild)
    .addOption(POKER_OPTIONS.jokers)
    .addOption(POKER_OPTIONS.deck)
    .action(count);
  addOutputOptions(command);
  addExamples(command, [
    'shufflekit count --cards 5',
    'shufflekit count --wild 2,Jh,Js --jokers 2',
    'shufflekit count --deck short --json',
  ]);
}

async function count(options: CountOptions & OutputOptions): Promise<void> {
  await emit(countCategories(options), countOutline, options);
}
