import { type ChildProcess, fork } from 'node:child_process';
import { InputError, RunError } from '../../../sim/core/input/errors.ts';
import { builtFile } from '../../../sim/host/installation.ts';
import type { Commands, Failure, Reply, Request } from '../child/main.ts';

export interface ProcessSettings {
  /** Where the process runs. Default: here. */
  folder?: string | undefined;
  nodeFlags?: string[];
  /** A program that runs Node, and its arguments. */
  under?: string[];
  timeoutSeconds: number;
  signal?: AbortSignal | undefined;
}

/** A child process that loads a suite and does as it is asked, one thing at a time. Its owner must `end` it. */
export class SuiteProcess {
  /** What its work so far would have taken on an idle machine. */
  spentSeconds = 0;
  /** Names what runs in the process, for messages. */
  subject: string;
  readonly #child: ChildProcess;
  readonly #settings: ProcessSettings;
  readonly #ended: Promise<void>;
  #waiting: { command: keyof Commands; resolve(value: unknown): void; reject(error: unknown): void } | undefined;
  #failure: unknown;

  constructor(subject: string, settings: ProcessSettings) {
    const { folder, nodeFlags = [], under = [], signal } = settings;
    const [execPath, ...execArgv] = [...under, process.execPath, ...nodeFlags];
    signal?.throwIfAborted();
    this.subject = subject;
    this.#settings = settings;
    // What a case prints goes to standard error, to keep standard output for the results.
    const child = fork(builtFile('bench/gate/child/main.js'), {
      cwd: folder,
      execPath,
      execArgv,
      stdio: ['ignore', 2, 2, 'ipc'],
    });
    this.#child = child;

    const kill = () => child.kill('SIGKILL');
    const abort = () => this.#fail(signal?.reason);
    process.once('exit', kill);
    signal?.addEventListener('abort', abort);
    child.on('message', (reply: Reply) => {
      if ('failure' in reply) return this.#fail(this.#errorOf(reply.failure));
      this.spentSeconds = reply.spentSeconds;
      this.#waiting?.resolve(reply.value);
    });
    this.#ended = new Promise((resolve) => {
      const ended = (how: string) => {
        process.off('exit', kill);
        signal?.removeEventListener('abort', abort);
        this.#fail(new RunError(`${this.subject} ${how}`));
        resolve();
      };
      child.on('error', (error) => ended(`could not run: ${error.message}`));
      child.on('exit', (status, signalName) => ended(`ended its process (${signalName ?? `exit status ${status}`})`));
    });
  }

  get pid(): number {
    return this.#child.pid!;
  }

  async ask<Name extends keyof Commands>(
    command: Name,
    ...args: Parameters<Commands[Name]>
  ): Promise<Awaited<ReturnType<Commands[Name]>>> {
    if (this.#failure) throw this.#failure;
    const { timeoutSeconds } = this.#settings;
    const timer = setTimeout(() => {
      this.#fail(new RunError(`${this.subject} gave no answer in ${timeoutSeconds} s. Raise --timeout if it is slow.`));
    }, timeoutSeconds * 1000);
    try {
      const value = await new Promise((resolve, reject) => {
        this.#waiting = { command, resolve, reject };
        // Sending fails only when the process has died, and its exit says more about why.
        this.#child.send({ command, args } satisfies Request, () => {});
      });
      return value as Awaited<ReturnType<Commands[Name]>>;
    } finally {
      clearTimeout(timer);
    }
  }

  /** Resolves once the process is gone, so that it cannot disturb the next measurement. */
  end(): Promise<void> {
    this.#child.kill('SIGKILL');
    return this.#ended;
  }

  #fail(error: unknown): void {
    this.#failure ??= error;
    this.#waiting?.reject(this.#failure);
  }

  #errorOf({ name, message, frames }: Failure): Error {
    // Our own complaints about a suite that will not load already name its file.
    if (this.#waiting?.command === 'list') {
      if (name === 'InputError') return new InputError(message);
      if (name === 'RunError') return new RunError(message, frames);
    }
    return new RunError(`${this.subject} failed: ${message}`, frames);
  }
}
