import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { RunError } from '../../sim/input/errors.ts';
import type { Step } from './build-steps.ts';
import { detachedEnvironment } from './git.ts';

const KEPT_CHARACTERS = 4000;
const SHOWN_LINES = 12;
const HAS_PROCESS_GROUPS = process.platform !== 'win32';

/** Runs a shell command quietly, and shows the end of its output only if it fails. Nothing it starts outlives it. */
export async function runStep({ command, folder }: Step, side: string, signal: AbortSignal | undefined): Promise<void> {
  signal?.throwIfAborted();
  const child = spawn(command, {
    cwd: folder,
    env: detachedEnvironment(),
    shell: true,
    detached: HAS_PROCESS_GROUPS,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      output = (output + text).slice(-KEPT_CHARACTERS);
    });
  }

  function killAll(): void {
    try {
      if (child.pid) process.kill(HAS_PROCESS_GROUPS ? -child.pid : child.pid, 'SIGKILL');
    } catch {
      // They have all ended already.
    }
  }
  child.once('exit', killAll);
  process.prependOnceListener('exit', killAll);
  signal?.addEventListener('abort', killAll);
  try {
    const [status] = await once(child, 'close');
    signal?.throwIfAborted();
    if (status === 0) return;
    const lastLines = output.split(/\r?\n/).filter((line) => line.trim());
    throw new RunError(
      `preparing ${side} failed at \`${command}\`. --prepare sets the command that installs and builds a checkout.`,
      lastLines.slice(-SHOWN_LINES),
    );
  } finally {
    process.off('exit', killAll);
    signal?.removeEventListener('abort', killAll);
  }
}
