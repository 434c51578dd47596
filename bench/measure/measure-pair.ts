// One sample of a comparison. Two fresh processes take turns of a few milliseconds, so that whatever slows the machine
// for longer than that slows both alike. What differs between two processes of the same code (memory layout, the
// compiler's choices) is constant within a pair, which is why the pair, not the slice, is the sample.
import { type Suite, startCase } from './open-suite.ts';
import { shareCore } from './share-core.ts';
import type { ProcessSettings, SuiteProcess } from './suite-process.ts';

const SLICE_SECONDS = 0.002;
const TIMED_SECONDS = { perStartUpSecond: 0.75, least: 0.25, most: 1 };
const NODE_FLAGS = [
  // Otherwise one side's collector threads would work on, uncharged, during the other side's slice.
  '--single-threaded-gc',
  // The young heap starts at the size it would grow to, or one side might grow it in the middle of the timing.
  '--min-semi-space-size=16',
];

type Two<T> = [T, T];

/** The seconds that one call takes on each side. */
export async function measurePair(
  base: Suite,
  head: Suite,
  name: string,
  settings: ProcessSettings,
): Promise<{ base: number; head: number }> {
  const startMs = performance.now();
  const baseLeads = Math.random() < 0.5;
  const suites = baseLeads ? [base, head] : [head, base];
  const children = suites.map((suite) => startCase(suite, name, { ...settings, nodeFlags: NODE_FLAGS }));
  try {
    await Promise.all(children.map((child, side) => child.ask('setUp', suites[side]!.url, suites[side]!.path, name)));
    const warm = await Promise.all(children.map((child) => child.ask('warmUp')));
    // An async case may start threads or processes, which would inherit the single core.
    if (!warm.some(({ isAsync }) => isAsync)) await shareCore(children.map(({ pid }) => pid));
    const secondsPerCall = warm.map(({ roughSecondsPerCall }) => roughSecondsPerCall);
    const calls = callsPerSlice(secondsPerCall);
    const seconds = timedSeconds((performance.now() - startMs) / 1000);
    const rehearsalSeconds = seconds / 3;
    // Much code is still being compiled after its warm-up, on one side sooner than the other, so the first turns do
    // not count. A call that outlasts the rehearsal had as long in its warm-up.
    if (Math.max(...secondsPerCall) < rehearsalSeconds) await alternate(children, calls, rehearsalSeconds);
    const [leader, follower] = await alternate(children, calls, seconds);
    await Promise.all(children.map((child) => child.ask('tearDown')));
    return baseLeads ? { base: leader, head: follower } : { base: follower, head: leader };
  } finally {
    await Promise.all(children.map((child) => child.end()));
  }
}

/** A pair that was slow to start, from much code or a busy machine, is slow to settle and dear to replace. */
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
  const endMs = performance.now() + forSeconds * 1000;
  let slices = 0;
  do {
    // In the order A B B A, a steady drift in the machine's speed cancels.
    for (const side of [0, 1, 1, 0] as const) seconds[side] += await children[side]!.ask('slice', calls[side]!);
    slices += 2;
  } while (performance.now() < endMs);
  return [seconds[0] / (slices * calls[0]!), seconds[1] / (slices * calls[1]!)];
}
