import { AUDIT_OPTIONS, HAND_OPTIONS, PAYTABLE_OPTIONS } from '../../sim/engines/poker/jobs/options.ts';
import { COUNT_OPTIONS, EQUITY_OPTIONS } from '../../sim/engines/poker/options.ts';
import { WORKERS_OPTION } from '../../sim/jobs/job.ts';
import { defineCommand } from '../command.ts';
import { failCheck, notify, warn } from '../exit.ts';
import { emit } from '../output.ts';
import { withProgress } from '../progress.ts';

export const hand = defineCommand({
  description: 'Name the best five-card hand in 5 to 7 cards, and find the winners of a showdown.',
  examples: [
    'shufflekit hand h4 s4 c6 s6 c4',
    'shufflekit hand 5c 6h 7d 9c 4d 2s Tc --wild 2',
    'shufflekit hand AhKh vs QsQd on 2h7h9cQh3s',
    'shufflekit hand As2sKdKh vs Ah2hQcJc on 3c5d8hKsTd --game omaha-hilo',
  ],
  usage: '[options] HAND [vs HAND]... [on BOARD]',
  options: HAND_OPTIONS,
  async run(options, output) {
    const { judgeHands } = await import('../../sim/engines/poker/jobs/judge-hands.ts');
    const { handOutline } = await import('../../reports/kinds/hand.ts');
    await emit(await judgeHands({ ...options, onNotice: notify }), handOutline, output);
  },
});

export const count = defineCommand({
  description: 'Count exactly how many poker hands fall in each category.',
  examples: [
    'shufflekit count --cards 5',
    'shufflekit count --wild 2,Jh,Js --jokers 2',
    'shufflekit count --deck short --json',
  ],
  options: COUNT_OPTIONS,
  async run(options, output) {
    const { countCategories } = await import('../../sim/engines/poker/jobs/count-categories.ts');
    const { countOutline } = await import('../../reports/kinds/count.ts');
    await emit(await countCategories(options), countOutline, output);
  },
});

export const equity = defineCommand({
  description: "Work out each player's share of the pot: exactly where that is quick, and otherwise by sampling.",
  examples: [
    'shufflekit equity AhKh vs QsQd',
    'shufflekit equity QQ+,AKs vs 22+,A2s+ vs random on 7h8h2c --wild 2',
    'shufflekit equity 5dQsQc7d vs KdKhAdKs on 2d5cQhJs --game omaha',
    'shufflekit equity AsAh2s3h vs random --game omaha-hilo',
    'shufflekit equity 15% vs AhKh --by hand',
  ],
  usage: '[options] RANGE vs RANGE... [on BOARD]',
  options: { ...EQUITY_OPTIONS, ...WORKERS_OPTION },
  async run(options, output) {
    const { computeEquity, planEquity } = await import('../../sim/engines/poker/jobs/equity.ts');
    const { equityOutline } = await import('../../reports/kinds/equity/kind.ts');
    const workers = (await import('../../sim/host/pool.ts')).workerCount(options.workers);
    const plan = planEquity(options);
    const document = await withProgress(plan.sampling ? 'showdowns' : 'slices', (control) =>
      computeEquity(plan, workers, control),
    );
    await emit(document, equityOutline, output);
  },
});

export const paytable = defineCommand({
  description: 'Work out the exact return of a video poker paytable under the best play, or of a side bet.',
  examples: [
    'shufflekit paytable examples/paytables/jacks-or-better.yaml',
    'shufflekit paytable examples/paytables/deuces-wild.yaml --hand 2c Th Jh Qh 9h',
    'shufflekit paytable examples/paytables/seven-card-bonus.yaml --json',
  ],
  usage: 'FILE [options]',
  options: PAYTABLE_OPTIONS,
  async run(options, output) {
    const { solvePaytable } = await import('../../sim/engines/poker/jobs/solve-paytable.ts');
    const { paytableOutline } = await import('../../reports/kinds/paytable.ts');
    const document = await solvePaytable(options);
    warn(document.warnings);
    await emit(document, paytableOutline, output);
  },
});

export const audit = defineCommand({
  description: 'Test whether a shuffle, or a log of deals, is fair. Exits 1 for a biased dealer.',
  examples: [
    'shufflekit audit examples/shuffles/fisher-yates.ts --deals 1M',
    'shufflekit audit examples/shuffles/byte-modulo.ts --out audit.html',
    'shufflekit audit hands.log --cards 5 --unordered',
  ],
  options: AUDIT_OPTIONS,
  async run(options, output) {
    const { auditDealer, isModule } = await import('../../sim/engines/poker/jobs/audit/audit-dealer.ts');
    const { auditOutline } = await import('../../reports/kinds/audit.ts');
    const work = (control = {}) => auditDealer({ ...options, ...control });
    // A log is read in one go, during which a handler of Ctrl-C could not run.
    const document = await (isModule(options.file!) ? withProgress('deals', work) : work());
    warn(document.warnings);
    await emit(document, auditOutline, output);
    if (document.biased) failCheck();
  },
});
