// A run through Redis against the local pool, and what its coordinator and server spend on it.
import { execFileSync } from 'node:child_process';
import { run } from '../../../sim/jobs/run/run.ts';
import { processorSeconds } from '../../gate/child/process-meters.ts';
import { stillArena } from './arena.ts';
import { type Comparison, type Group, type Measurement, timeCommand } from './measurement.ts';
import { withRedisWorker } from './redis-worker.ts';

const THREADS = 2;
const TRIALS = 30_000;
// Loading, compiling and the first short chunks are paid once, however many threads a run has.
const WARM_UP_SECONDS = 4;
const WATCHED_SECONDS = 6;

const arenaRate = (...args: (string | number)[]): number => TRIALS / timeCommand(...stillArena(TRIALS), ...args)[1];

function serverCpuSeconds(url: string): number {
  const info = execFileSync('redis-cli', ['-u', url, 'info', 'cpu'], { encoding: 'utf8' });
  return [...info.matchAll(/^used_cpu_(?:user|sys):([\d.]+)/gm)].reduce((sum, [, seconds]) => sum + Number(seconds), 0);
}

/** Coordinates an endless run of the default arena, and divides the threads' time by what a CPU clock shows. */
function threadsFed(clock: (url: string) => number): Promise<number> {
  return withRedisWorker(THREADS, async (url) => {
    const signal = AbortSignal.timeout((WARM_UP_SECONDS + WATCHED_SECONDS) * 1000);
    let before = Number.NaN;
    setTimeout(() => {
      before = clock(url);
    }, WARM_UP_SECONDS * 1000);
    await run({ model: 'arena', trials: 1e9, redis: url, signal });
    return (THREADS * WATCHED_SECONDS) / (clock(url) - before);
  });
}

const measurements: Record<string, Measurement> = {
  'arena through Redis: trials': () => withRedisWorker(THREADS, (url) => arenaRate('--redis', url)),
  'the same arena run, locally: trials': () => arenaRate('--workers', THREADS),
  'threads fed by the coordinator': () => threadsFed(processorSeconds),
  'threads fed by the server': () => threadsFed(serverCpuSeconds),
};

const comparisons = (): Comparison[] => [
  {
    work: 'The arena through Redis, two threads',
    unit: 'trials/s',
    ours: 'arena through Redis: trials',
    against: { name: 'Two local workers', figure: 'the same arena run, locally: trials' },
  },
  { work: 'What a core of the coordinator can feed', unit: 'threads', ours: 'threads fed by the coordinator' },
  { work: 'What a core of the Redis server can feed', unit: 'threads', ours: 'threads fed by the server' },
];

export const group: Group = { rounds: 1, measurements, comparisons };
