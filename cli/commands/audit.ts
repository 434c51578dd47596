import type { Command } from 'commander';
import { auditOutline } from '../../reports/kinds/audit.ts';
import { type AuditOptions, auditDealer, isModule } from '../../sim/engines/poker/jobs/audit/audit-dealer.ts';
import { failCheck, notify } from '../exit.ts';
import { addExamples } from '../help.ts';
import { addOutputOptions, emit, type OutputOptions } from '../output.ts';
import { POKER_OPTIONS } from '../poker-options.ts';
import { withProgress } from '../progress.ts';

export default function configure(command: Command): void {
  command
    .description('Test whether a shuffle, or a log of deals, is fair. Exits 1 for a biased dealer.')
    .argument('<file>', 'a log with one deal a line (- for standard input), or a module that exports a shuffle')
    .option('--deals <count>', 'how often to call the shuffle (default: 100k)')
    .option('--seed <text>', "the seed of the shuffle's Math.random (default: a new one)")
    .option('--timeout <seconds>', 'the longest that one call of the shuffle may take (default: 10)')
    .option('--cards <count>', 'test only the first cards of each deal')
    .option('--unordered', 'the cards of a deal are sorted, or otherwise not in the order of dealing')
    .addOption(POKER_OPTIONS.deck)
    .option('--jokers <count>', 'jokers in the deck: 0 or 1')
    .option('--confidence <level>', 'the least chance that a fair dealer passes (default: 99.9%)')
    .action(audit);
  addOutputOptions(command);
  addExamples(command, [
    'shufflekit audit examples/shuffles/fisher-yates.ts --deals 1M',
    'shufflekit audit examples/shuffles/byte-modulo.ts --out audit.html',
    'shufflekit audit hands.log --cards 5 --unordered',
  ]);
}

async function audit(file: string, flags: AuditOptions & OutputOptions): Promise<void> {
  const work = (control = {}) => auditDealer({ ...flags, file, ...control });
  // A log is read in one go, during which a handler of Ctrl-C could not run.
  const document = await (isModule(file) ? withProgress('deals', work) : work());
  for (const warning of document.warnings) notify(`warning: ${warning}`);
  await emit(document, auditOutline, flags);
  if (document.biased) failCheck();
}
