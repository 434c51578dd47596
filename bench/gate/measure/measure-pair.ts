// One sample of a comparison. Two fresh processes take turns of a few milliseconds, so that whatever slows the machine
// for longer than that slows both alike. What differs between two processes of the same code (memory layout, the
// compiler's choices) is constant within a pair, which is why the pair, not the slice, is the sample.

import { execFile } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { Profiler } from 'node:inspector';
import { promisify } from 'node:util';
import { EXPOSE_COLLECTOR } from '../child/meter.ts';
import type { Case } from '../suites/open-suite.ts';
import type { Two } from './measurement.ts';
import { setUp, startCase } from './start-case.ts';
import type { ProcessSettings, SuiteProcess } from './suite-process.ts';

// In /proc/PID/stat, counted from the field after the program's name.
const LAST_CORE_FIELD = 36;

/**
 * Keeps the main threads of some processes on the core where the first of them last ran. The cores of a shared
 * machine can differ in speed by a quarter for seconds on end, and the scheduler likes to give each process its own.
 */
async function shareCore(pids: readonly number[]): Promise<void> {
  if (process.platform !== 'linux') return;
  try {
    const stat = await readFile(`/proc/${pids[0]}/stat`, 'latin1');
    const core = stat.slice(stat.lastIndexOf(')') + 2).split(' ')[LAST_CORE_FIELD]!;
    await Promise.all(pids.map((pid) => promisify(execFile)('taskset', ['-pc', core, String(pid)])));
  } catch {
    // Without taskset the pairs scatter more, and the gate measures more of them.
  }
}

const SLICE_SECONDS = 0.002;
const TIMED_SECONDS = { perStartUpSecond: 0.75, least: 0.25, most: 1, profiled: 2 };
const NODE_FLAGS = [
  // Otherwise one side's collector threads would work on, uncharged, during the other side's slice.
  '--single-threaded-gc',
  // The young heap starts at the size it would grow to, or one side might grow it in the middle of the timing.
  '--min-semi-space-size=16',
  // V8 likes to collect from the event loop. That is between slices, untimed, and may happen to one side only.
  '--no-minor-gc-task',
  '--no-incremental-marking-task',
  EXPOSE_COLLECTOR,
];

// An inlined function's samples would go to its caller, and in the end to our own loop.
const NO_INLINING = ['--no-turbo-inlining', '--no-maglev-inlining'];

interface PairTiming {
  secondsPerCall: Two<number>;
  /** What the pair would have taken on an idle machine. */
  spentSeconds: number;
  profiles: Two<Profiler.Profile> | undefined;
}

export async function measurePair(pair: Two<Case>, settings: ProcessSettings, profiled = false): Promise<PairTiming> {
  const baseLeads = Math.random() < 0.5;
  const inTurn = <T>([first, second]: T[]) => (baseLeads ? [first, second] : [second, first]) as Two<T>;
  const cases = inTurn(pair);
  // V8 seeds its string hashes at random, and the collisions move the cost of JSON.parse by about 1%.
  // Both sides get the same luck, there and in Math.random, and each pair draws again.
  const seeds = ['--hash-seed', '--random-seed'].map((flag) => `${flag}=${randomInt(1, 2 ** 31)}`);
  const nodeFlags = [...NODE_FLAGS, ...(profiled ? NO_INLINING : []), ...seeds];
  const children = cases.map((info) => startCase(info, { ...settings, nodeFlags }));
  const each = <T>(ask: (child: SuiteProcess, side: number) => Promise<T>) => Promise.all(children.map(ask));
  try {
    await each((child, side) => setUp(child, cases[side]!));
    const warm = await each((child) => child.ask('warmUp'));
    // The warm-ups made unequal numbers of calls. From clean heaps, like sides meet their collections in the same calls.
    await each((child) => child.ask('collectGarbage', 'whole'));
    // An async case may start threads or processes, which would inherit the single core. So would the profiler.
    if (!profiled && !warm.some(({ isAsync }) => isAsync)) await shareCore(children.map(({ pid }) => pid));
    const roughSeconds = warm.map(({ roughSecondsPerCall }) => roughSecondsPerCall);
    const calls = callsPerSlice(roughSeconds);
    // The two start side by side.
    const startUps = children.map(({ spentSeconds }) => spentSeconds);
    const seconds = profiled ? TIMED_SECONDS.profiled : timedSeconds(Math.max(...startUps));
    // Its length varies, or every pair would start its timing at the same point between two collections.
    const rehearsalSeconds = (seconds / 3) * (0.5 + Math.random());
    // Much code is still being compiled after its warm-up, on one side sooner than the other, so the first turns do
    // not count. A call that outlasts the rehearsal had as long in its warm-up.
    if (Math.max(...roughSeconds) < rehearsalSeconds) await alternate(children, calls, rehearsalSeconds);
    if (profiled) await each((child) => child.ask('startProfile'));
    const secondsPerCall = inTurn(await alternate(children, calls, seconds));
    const profiles = profiled ? inTurn(await each((child) => child.ask('stopProfile'))) : undefined;
    await each((child) => child.ask('tearDown'));
    return { secondsPerCall, spentSeconds: spentBy(children) - Math.min(...startUps), profiles };
  } finally {
    await each((child) => child.end());
  }
}

function spentBy(children: SuiteProcess[]): number {
  return children.reduce((sum, { spentSeconds }) => sum + spentSeconds, 0);
}

/** A pair that has much to load is slow to settle and dear to replace. */
function timedSeconds(startUpSeconds: number): number {
  return Math.min(Math.max(startUpSeconds * TIMED_SECONDS.perStartUpSecond, TIMED_SECONDS.least), TIMED_SECONDS.most);
}

/** Sides of like speed make the same calls, and so meet the same inputs and collections; others get equal time. */
function callsPerSlice(secondsPerCall: number[]): number[] {
  const calls = secondsPerCall.map((seconds) => Math.ceil(SLICE_SECONDS / seconds));
  const fewest = Math.min(...calls);
  return Math.max(...calls) <= 2 * fewest ? [fewest, fewest] : calls;
}

// Totals, not medians of slices: a cost that comes only now and then, such as a collection, is still a cost.
async function alternate(children: SuiteProcess[], calls: number[], forSeconds: number): Promise<Two<number>> {
  const seconds: Two<number> = [0, 0];
  const endSeconds = spentBy(children) + forSeconds;
  let slices = 0;
  do {
    // In the order A B B A, a steady drift in the machine's speed cancels.
    for (const side of [0, 1, 1, 0] as const) seconds[side] += await children[side]!.ask('slice', calls[side]!);
    slices += 2;
  } while (spentBy(children) < endSeconds);
  return [seconds[0] / (slices * calls[0]!), seconds[1] / (slices * calls[1]!)];
}
