// The runner against itself on fewer workers or trials, and against a bare Node process.
import { builtFile } from '../../../sim/host/installation.ts';
import { stillArena } from './arena.ts';
import {
  type Comparison,
  checkShare,
  type Group,
  type Measurement,
  median,
  timeCommand,
  timeNode,
} from './measurement.ts';

const DICE = ['run', builtFile('bench/own/peers/two-dice.js')];
// About 10 s on one worker, beside the half second of starting up.
const LONG_RUNS = {
  poker: ['run', 'poker', '--trials', '2e9'],
  arena: stillArena(16_000),
  dice: [...DICE, '--trials', '8e7'],
};
const START_UPS = 21;

function trialRate(...args: (string | number)[]): number {
  const [{ results }, seconds] = timeCommand(...args);
  const { trials, metrics } = results[0]!;
  if (metrics.double) checkShare(metrics.double.mean!, 1 / 6, trials, 'the share of doubles');
  return trials / seconds;
}

const peakMegabytes = (args: string[], trials: number): number =>
  timeCommand(...args, '--trials', trials, '--workers', 2)[0].timing.peakMemoryBytes / 1e6;

const startUpMs = (...args: string[]): number =>
  median(Array.from({ length: START_UPS }, () => timeNode(args)[1] * 1000));

const measurements: Record<string, Measurement> = {
  ...Object.fromEntries(
    Object.entries(LONG_RUNS).flatMap(([name, args]) =>
      [1, 2].map((workers) => [`${name} on ${workers}: trials`, () => trialRate(...args, '--workers', workers)]),
    ),
  ),
  'peak MB, 1e8 deals': () => peakMegabytes(['run', 'poker'], 1e8),
  'peak MB, 1e9 deals': () => peakMegabytes(['run', 'poker'], 1e9),
  'peak MB, 1e7 dice': () => peakMegabytes(DICE, 1e7),
  'peak MB, 1e8 dice': () => peakMegabytes(DICE, 1e8),
  'ms for hand': () => startUpMs(builtFile('cli/main.js'), 'hand', 'h4 s4 c6 s6 c4'),
  'ms for --help': () => startUpMs(builtFile('cli/main.js'), '--help'),
  'ms for bare Node': () => startUpMs('-e', '0'),
};

const comparisons = (): Comparison[] => [
  ...Object.keys(LONG_RUNS).map((name) => ({
    work: `Two workers, ${name}`,
    unit: 'trials/s',
    ours: `${name} on 2: trials`,
    against: { name: 'One worker', figure: `${name} on 1: trials` },
  })),
  {
    work: 'Peak memory, 1e9 deals',
    unit: 'MB',
    ours: 'peak MB, 1e9 deals',
    against: { name: '1e8 deals', figure: 'peak MB, 1e8 deals' },
  },
  {
    work: 'Peak memory, 1e8 dice trials',
    unit: 'MB',
    ours: 'peak MB, 1e8 dice',
    against: { name: '1e7 trials', figure: 'peak MB, 1e7 dice' },
  },
  ...['hand', '--help'].map((command) => ({
    work: `Time of \`shufflekit ${command}\``,
    unit: 'ms',
    ours: `ms for ${command}`,
    against: { name: '`node -e 0`', figure: 'ms for bare Node' },
  })),
];

export const group: Group = { rounds: 1, measurements, comparisons };
