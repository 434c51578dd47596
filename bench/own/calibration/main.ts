// Measures the gate itself: real comparisons, with the command's defaults, whose right verdict is known.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { Command } from 'commander';
import { parseAmount } from '../../../sim/core/input/amount.ts';
import { messageOf } from '../../../sim/core/input/errors.ts';
import { usableCores } from '../../../sim/host/cores.ts';
import { builtFile, describeEnvironment } from '../../../sim/host/installation.ts';
import { scratchFolder } from '../../../sim/host/user-code/bundle.ts';
import { compareBench } from '../../gate/compare.ts';
import type { ComparedCase } from '../../gate/documents.ts';
import { MEASURES, type Measure, readChoice } from '../../gate/options.ts';
import { assess, type Change, type Outcome } from './criteria.ts';
import { WORKLOADS } from './workloads.ts';

const MOST_COMPARISONS = 100_000;
const NAMES = Object.keys(WORKLOADS);

interface Trial {
  comparisons: number;
  /** How often a call repeats the same work: 15% more for time, and 3% more for instructions. */
  repeats: Record<Change, number>;
  /** What the comparison of a round runs, and beside how many busy loops. */
  roundOf(round: number): { workloads: string[]; loops: number };
}

const TRIALS: Record<Measure, Trial> = {
  time: {
    comparisons: 120,
    repeats: { identical: 20, 'more work': 23 },
    // Each workload is busy in every second one of its turns.
    roundOf: (round) => ({ workloads: [NAMES[round % NAMES.length]!], loops: Math.floor(round / NAMES.length) % 2 }),
  },
  instructions: {
    comparisons: 20,
    repeats: { identical: 33, 'more work': 34 },
    roundOf: (round) => ({ workloads: ['arithmetic', 'allocating', 'json'], loops: (round % 2) * usableCores() }),
  },
};

async function compareOnce(
  measure: Measure,
  change: Change,
  round: number,
  mayBeBusy: boolean,
): Promise<ComparedCase[]> {
  const { repeats, roundOf } = TRIALS[measure];
  const { workloads, loops } = roundOf(round);
  // Threads, so that they end with this process however that ends.
  const busyLoops = Array.from({ length: mayBeBusy ? loops : 0 }, () => new Worker('for (;;);', { eval: true }));
  try {
    const sides = { baseFile: suiteOf(repeats.identical), file: suiteOf(repeats[change]) };
    const { cases } = await compareBench({ ...sides, measure, filter: workloads });
    for (const result of cases) console.log(describe(result, round, change, busyLoops.length > 0));
    return cases;
  } finally {
    await Promise.all(busyLoops.map((loop) => loop.terminate()));
  }
}

function suiteOf(repeats: number): string {
  const path = join(scratchFolder(), `${repeats}.bench.mjs`);
  const workloads = JSON.stringify(builtFile('bench/own/calibration/workloads.js'));
  writeFileSync(path, `import { suiteRepeating } from ${workloads};\nexport default suiteRepeating(${repeats});`);
  return path;
}

function describe(
  { name, verdict, ratio, low, high, timing }: ComparedCase,
  round: number,
  change: Change,
  busy: boolean,
) {
  const what = [String(round + 1).padStart(3), name.padEnd(10), busy ? 'busy ' : 'alone', change, verdict.padEnd(12)];
  const estimate = `${ratio.toFixed(4)} (${low.toFixed(4)} to ${high.toFixed(4)})`;
  const pairs = 'pairRatios' in timing ? [`${String(timing.pairRatios.length).padStart(2)} pairs`] : [];
  return [...what, estimate, ...pairs, `${timing.wallSeconds.toFixed(1)} s`].join('  ');
}

async function calibrate(flags: { measure?: string; comparisons?: string; busyLoops: boolean }): Promise<boolean> {
  const measure = readChoice('measure', MEASURES, flags.measure);
  const comparisons = parseAmount('comparisons', flags.comparisons ?? TRIALS[measure].comparisons, 1, MOST_COMPARISONS);
  const { cpu, cores, node } = describeEnvironment();
  console.log(`${comparisons} comparisons of each change in ${measure} on ${cpu}, ${cores} cores, Node ${node}\n`);
  const outcomes: Outcome[] = [];
  for (let round = 0; round < comparisons; round++) {
    for (const change of ['identical', 'more work'] as const) {
      const cases = await compareOnce(measure, change, round, flags.busyLoops);
      outcomes.push(...cases.map(({ verdict, timing }) => ({ change, verdict, seconds: timing.wallSeconds })));
    }
  }
  const findings = assess(outcomes, measure);
  console.log(`\n${findings.map(({ text, met }) => `${met ? 'met   ' : 'MISSED'}  ${text}`).join('\n')}`);
  return findings.every(({ met }) => met);
}

// Leaving through `exit` ends the measured processes and removes the bundles.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(130));
const command = new Command('npm run bench:calibrate --')
  .option('--measure <what>', 'time or instructions (default: time)')
  .option('--comparisons <count>', 'how many of each change (default: 120, or 20 of instructions)')
  .option('--no-busy-loops', 'start none, on a machine that is busy already')
  .parse();
try {
  process.exitCode = (await calibrate(command.opts())) ? 0 : 1;
} catch (error) {
  console.error(`error: ${messageOf(error)}`);
  process.exitCode = 3;
}
