import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { RunError } from '../../../sim/core/input/errors.ts';
import type { Step } from './build-steps.ts';
import { detachedEnvironment } from './git.ts';

const KEPT_CHARACTERS = 4000;
const SHOWN_LINES = 12;
const ADVICE = {
  general: '--prepare sets the command that installs and builds a checkout.',
  // That is npm's safeguard, and so the user's to lift: a pull request may add any dependency.
  onGit: 'npm 12 installs git dependencies only if told to: set npm_config_allow_git=root in the environment.',
};
const HAS_PROCESS_GROUPS = process.platform !== 'win32';

/** Runs a shell command quietly, and shows the end of its output only if it fails. Nothing it starts outlives it. */
export async function runStep({ command, folder }: Step, side: string, signal: AbortSignal | undefined): Promise<void> {
  signal?.throwIfAborted();
  const child = spawn(command, {
    cwd: folder,
    // With Plug'n'Play, the copies and the user's tree would all claim the same packages in Yarn's cache.
    env: { ...detachedEnvironment(), YARN_NODE_LINKER: 'node-modules' },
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
    const advice = output.includes('EALLOWGIT') ? ADVICE.onGit : ADVICE.general;
    throw new RunError(`preparing ${side} failed at \`${command}\`. ${advice}`, lastLines.slice(-SHOWN_LINES));
  } finally {
    process.off('exit', killAll);
    signal?.removeEventListener('abort', killAll);
  }
}
