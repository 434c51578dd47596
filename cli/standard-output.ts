import { fstatSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import type { TerminalOptions } from '../reports/render/terminal.ts';
import { cannotWrite } from '../sim/host/files/files.ts';
import { reportFailure } from './exit.ts';

const { stdout } = process;
let isBroken = false;

/** From now on only `print` reaches standard output. What users' code writes there, on any thread, goes to standard error. */
export function reserveStandardOutput(): void {
  Object.defineProperty(process, 'stdout', { get: () => process.stderr });
  syncBuiltinESMExports();
  stdout.on('error', giveUp);
  // There is nowhere to tell of this one, and it must not cost the results.
  process.stderr.on('error', () => {});
}

/** The one way to standard output. A failure is reported and sets the exit status, but does not stop other outputs. */
export function print(text: string): void {
  if (isBroken) return;
  try {
    // Node's stream for a file takes a short write for a whole one.
    if (fstatSync(stdout.fd).isFile()) writeFileSync(stdout.fd, text);
    else stdout.write(text);
  } catch (error) {
    giveUp(error as Error);
  }
}

export function terminalOptions(): TerminalOptions {
  const color = stdout.isTTY ? stdout.hasColors() : Number(process.env.FORCE_COLOR) > 0;
  return { color, columns: stdout.columns || Infinity };
}

export function examplesText(examples: string[]): string {
  return `\nExamples:\n${examples.map((example) => `  ${example}`).join('\n')}`;
}

/** Ends the process, whatever users' code left running, once the readers of its pipes have taken everything. */
export async function exitWhenFlushed(): Promise<never> {
  for (const stream of [stdout, process.stderr]) {
    if (stream.writableLength > 0) await new Promise((resolve) => stream.write('', resolve));
    // A stream tells of an error a turn late.
    await new Promise(setImmediate);
  }
  process.exit();
}

function giveUp(error: NodeJS.ErrnoException): void {
  // A reader such as `head` may close the pipe early, and a terminal may be closed; neither is a failure.
  const isGone = error.code === 'EPIPE' || (error.code === 'EIO' && stdout.isTTY);
  if (!isBroken && !isGone) reportFailure(cannotWrite('standard output', error));
  isBroken = true;
}
