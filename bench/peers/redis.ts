// A run through Redis against the local pool, and what its coordinator and server spend on it.
import { execFileSync } from 'node:child_process';
import { run } from '../../sim/run/run.ts';
import { stillArena } from './arena.ts';
import { type Comparison, type Measurement, ratioOf, timeCommand } from './measurement.ts';
import { withRedisWorker } from './redis-worker.ts';

const THREADS = 2;
const TRIALS = 75_000;
// Loading, compiling and the first short chunks are paid once, however many threads a run has.
const WARM_UP_SECONDS = 5;
const WATCHED_SECONDS = 15;

const arenaRate = (...args: (string | number)[]): number => TRIALS / timeCommand(...stillArena(TRIALS), ...args)[1];

function ownCpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function serverCpuSeconds(url: string): number {
  const info = execFileSync('redis-cli', ['-u', url, 'info', 'cpu'], { encoding: 'utf8' });
  return [...info.matchAll(/^used_cpu_(?:user|sys):([\d.]+)/gm)].reduce((sum, [, seconds]) => sum + Number(seconds), 0);
}

/** Coordinates an endless run of the default arena, and reads a CPU clock over a stretch of it. */
function cpuSecondsSpent(clock: (url: string) => number): Promise<number> {
  return withRedisWorker(THREADS, async (url) => {
    const signal = AbortSignal.timeout((WARM_UP_SECONDS + WATCHED_SECONDS) * 1000);
    let before = Number.NaN;
    setTimeout(() => {
      before = clock(url);
    }, WARM_UP_SECONDS * 1000);
    await run({ model: 'arena', trials: 1e9, redis: url, signal });
    return clock(url) - before;
  });
}

export const measurements: Record<string, Measurement> = {
  'arena through Redis: trials': () => withRedisWorker(THREADS, (url) => arenaRate('--redis', url)),
  'the same arena run, locally: trials': () => arenaRate('--workers', THREADS),
  'CPU seconds of the coordinator': () => cpuSecondsSpent(ownCpuSeconds),
  'CPU seconds of the server': () => cpuSecondsSpent(serverCpuSeconds),
};

export const comparisons: Comparison[] = [
  {
    name: 'redis: arena, against the local pool',
    target: 0.9,
    ratio: ratioOf('arena through Redis: trials', 'the same arena run, locally: trials'),
  },
  ...['coordinator', 'server'].map(
    (part): Comparison => ({
      name: `redis: the threads’ time, against the ${part}’s CPU time`,
      ratio: (figure) => (THREADS * WATCHED_SECONDS) / figure(`CPU seconds of the ${part}`),
    }),
  ),
];
