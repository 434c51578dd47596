import { CommanderError } from 'commander';
import { visibleText } from '../reports/render/visible-text.ts';
import { InputError, messageOf, RunError } from '../sim/core/input/errors.ts';
import { WriteError } from '../sim/host/files/files.ts';

export const EXIT = { done: 0, checkFailed: 1, badInput: 2, couldNotFinish: 3, interrupted: 130 } as const;

let interruption: AbortController | undefined;

/** Aborts on Ctrl-C, SIGTERM or SIGHUP, so that the work can save and clean up. A second Ctrl-C ends the process at once. */
export function interruptSignal(): AbortSignal {
  if (!interruption) {
    const controller = new AbortController();
    let firstMs = 0;
    const interrupt = (name: NodeJS.Signals) => {
      // Under `npm run`, one Ctrl-C arrives twice: from the terminal and from npm. A closing terminal insists on nothing.
      const isRepeated = controller.signal.aborted && performance.now() - firstMs > 500;
      if (isRepeated && name !== 'SIGHUP') process.exit(EXIT.interrupted);
      firstMs ||= performance.now();
      process.exitCode = EXIT.interrupted;
      controller.abort(name);
    };
    process.on('SIGINT', interrupt).on('SIGTERM', interrupt).on('SIGHUP', interrupt);
    interruption = controller;
  }
  return interruption.signal;
}

/** A line on standard error. A Redis URL typed in the wrong place would be quoted there, so its password is masked. */
export function notify(message: string): void {
  process.stderr.write(`${visibleText(message).replace(/(rediss?:\/\/)\S*@/gi, '$1***@')}\n`);
}

export function warn(warnings: string[]): void {
  for (const warning of warnings) notify(`warning: ${warning}`);
}

export function failCheck(): void {
  process.exitCode ||= EXIT.checkFailed;
}

export function reportFailure(error: unknown): void {
  if (error instanceof CommanderError) {
    // Commander has printed the help or the complaint itself.
    if (error.exitCode !== 0) process.exitCode = EXIT.badInput;
  } else if (interruption?.signal.aborted && !(error instanceof WriteError)) {
    notify('Interrupted.');
  } else {
    for (const line of `error: ${messageOf(error)}`.split('\n')) notify(line);
    if (error instanceof RunError) for (const frame of error.frames) notify(`    ${frame}`);
    if (process.env.SHUFFLEKIT_DEBUG) console.error(error);
    process.exitCode = error instanceof InputError ? EXIT.badInput : EXIT.couldNotFinish;
  }
}

/** Reports a file that the work could not write, and gives its result all the same, for the other outputs. */
export async function despiteUnwritten<Result>(work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof WriteError && error.result)) throw error;
    reportFailure(error);
    return error.result as Result;
  }
}
