import type { Command } from 'commander';
import { equityOutline } from '../../reports/kinds/equity/kind.ts';
import { computeEquity, type EquityOptions, planEquity } from '../../sim/engines/poker/jobs/equity.ts';
import { workerCount } from '../../sim/host/pool.ts';
import { addExamples, collect, WORKERS_HELP } from '../help.ts';
import { addOutputOptions, emit, type OutputOptions } from '../output.ts';
import { POKER_OPTIONS } from '../poker-options.ts';
import { withProgress } from '../progress.ts';

type Flags = Omit<EquityOptions, 'players' | 'dead'> & OutputOptions & { dead?: string[]; workers?: string };

export default function configure(command: Command): void {
  command
    .description("Work out each player's share of the pot: exactly where that is quick, and otherwise by sampling.")
    .usage('[options] RANGE vs RANGE... [on BOARD]')
    .argument('<players...>', 'hands or ranges such as AhKh, QQ+,AKs, JTo:0.25, 15% or random')
    .option('--board <cards>', 'the same as "on BOARD"')
    .option('--dead <cards>', 'cards that cannot be dealt (may repeat)', collect)
    .addOption(POKER_OPTIONS.game)
    .addOption(POKER_OPTIONS.wild)
    .addOption(POKER_OPTIONS.jokers)
    .addOption(POKER_OPTIONS.deck)
    .option('--by <what>', 'hand: the equity of each hand of a range; card: after each next card of the board')
    .option('--exact', 'go through every deal, even if that takes long')
    .option('--trials <amount>', 'sample this many showdowns, such as 10M')
    .option('--seed <text>', 'the seed for sampling (default: drawn and printed)')
    .option('--confidence <level>', 'the level of the intervals (default: 0.95)')
    .option('--workers <count>', WORKERS_HELP)
    .action(showEquity);
  addOutputOptions(command);
  addExamples(command, [
    'shufflekit equity AhKh vs QsQd',
    'shufflekit equity QQ+,AKs vs 22+,A2s+ vs random on 7h8h2c --wild 2',
    'shufflekit equity 5dQsQc7d vs KdKhAdKs on 2d5cQhJs --game omaha',
    'shufflekit equity AsAh2s3h vs random --game omaha-hilo',
    'shufflekit equity 15% vs AhKh --by hand',
  ]);
}

async function showEquity(words: string[], flags: Flags): Promise<void> {
  const workers = workerCount(flags.workers);
  const plan = planEquity({ ...flags, players: words.join(' '), dead: flags.dead?.join(' ') });
  const document = await withProgress(plan.sampling ? 'showdowns' : 'slices', (control) =>
    computeEquity(plan, workers, control),
  );
  await emit(document, equityOutline, flags);
}
