// What Linux knows about this process. Elsewhere, each meter falls back on what Node offers.
import { existsSync, openSync, readFileSync, readSync } from 'node:fs';

const SCHEDULER_FILE = '/proc/thread-self/schedstat';
const STATUS_FILE = '/proc/self/status';

const scheduler = existsSync(SCHEDULER_FILE) ? openSync(SCHEDULER_FILE, 'r') : undefined;
const line = Buffer.alloc(128);

/** How long this thread has been ready to run but waiting for a core. Sleep and I/O are no part of it. */
export function queuedSeconds(): number {
  if (scheduler === undefined) return 0;
  const length = readSync(scheduler, line, 0, line.length, 0);
  const [, queuedNs] = line.toString('latin1', 0, length).split(' ');
  return Number(queuedNs) / 1e9 || 0;
}

/** A clock that stands still while this thread waits for a core. */
export function unqueuedSeconds(): number {
  return process.uptime() - queuedSeconds();
}

export function processorSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

export function peakMemoryBytes(): number {
  // On Linux, maxRSS starts at the size of the parent that forked this process.
  const highWater = existsSync(STATUS_FILE) ? /VmHWM:\s*(\d+)/.exec(readFileSync(STATUS_FILE, 'utf8')) : null;
  return 1024 * (highWater ? Number(highWater[1]) : process.resourceUsage().maxRSS);
}
