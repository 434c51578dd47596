import { pathToFileURL } from 'node:url';
import type { Piscina } from 'piscina';
import { parseAmount } from '../core/input/amount.ts';
import { usableCores } from './cores.ts';
import { builtFile } from './installation.ts';

const MOST_WORKERS = 256;

export function workerCount(given: string | number | undefined): number {
  return parseAmount('workers', given ?? Math.min(usableCores(), MOST_WORKERS), 1, MOST_WORKERS);
}

/**
 * A pool of exactly `workers` threads that run the default export of a file in dist/.
 * They find `data` in `workerData.data`. The caller destroys it.
 */
export async function createPool<Task, Result>(
  workerFile: string,
  workers: number,
  data?: unknown,
): Promise<Piscina<Task, Result>> {
  const { Piscina } = await import('piscina');
  const filename = builtFile('sim/host/start-thread.cjs');
  const workerData = { url: pathToFileURL(builtFile(workerFile)).href, data };
  const pool = new Piscina<Task, Result>({
    filename,
    minThreads: workers,
    maxThreads: workers,
    workerData,
    ...threadFlags(),
  });
  // A worker that dies while idle has no task to reject; the pool replaces it, and the event would crash the process.
  pool.on('error', () => {});
  return pool;
}

// A thread inherits Node's flags, and with this one from `node -e` it refuses to load a file.
export function threadFlags(): { execArgv?: string[] } {
  return process.execArgv.some((flag) => flag.startsWith('--input-type')) ? { execArgv: [] } : {};
}
