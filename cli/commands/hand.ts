import type { Command } from 'commander';
import { handOutline } from '../../reports/kinds/hand.ts';
import { type JudgeHandsOptions, judgeHands } from '../../sim/engines/poker/jobs/judge-hands.ts';
import { notify } from '../exit.ts';
import { addExamples } from '../help.ts';
import { addOutputOptions, emit, type OutputOptions } from '../output.ts';
import { POKER_OPTIONS } from '../poker-options.ts';

export default function configure(command: Command): void {
  command
    .description('Name the best five-card hand in 5 to 7 cards, and find the winners of a showdown.')
    .usage('[options] HAND [vs HAND]... [on BOARD]')
    .argument('[cards...]', 'cards such as h4, 4h, 10d, Q♦, AsKs, or X for a joker')
    .option('--file <file>', 'read one hand or showdown from each line (- for standard input)')
    .addOption(POKER_OPTIONS.wild)
    .addOption(POKER_OPTIONS.deck)
    .addOption(POKER_OPTIONS.game)
    .action(nameHands);
  addOutputOptions(command);
  addExamples(command, [
    'shufflekit hand h4 s4 c6 s6 c4',
    'shufflekit hand 5c 6h 7d 9c 4d 2s Tc --wild 2',
    'shufflekit hand AhKh vs QsQd on 2h7h9cQh3s',
    'shufflekit hand As2sKdKh vs Ah2hQcJc on 3c5d8hKsTd --game omaha-hilo',
  ]);
}

async function nameHands(words: string[], flags: JudgeHandsOptions & OutputOptions): Promise<void> {
  const cards = words.length > 0 ? words.join(' ') : undefined;
  const document = await judgeHands({ ...flags, cards, onNotice: notify });
  await emit(document, handOutline, flags);
}
