import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';

// In /proc/PID/stat, counted from the field after the program's name.
const LAST_CORE_FIELD = 36;

/**
 * Keeps the main threads of some processes on the core where the first of them last ran. The cores of a shared
 * machine can differ in speed by a quarter for seconds on end, and the scheduler likes to give each process its own.
 */
export async function shareCore(pids: readonly number[]): Promise<void> {
  if (process.platform !== 'linux') return;
  try {
    const stat = await readFile(`/proc/${pids[0]}/stat`, 'latin1');
    const core = stat.slice(stat.lastIndexOf(')') + 2).split(' ')[LAST_CORE_FIELD]!;
    await Promise.all(pids.map((pid) => promisify(execFile)('taskset', ['-pc', core, String(pid)])));
  } catch {
    // Without taskset the pairs scatter more, and the gate measures more of them.
  }
}
