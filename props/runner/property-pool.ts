import { WatchedPool } from '../../sim/host/watched-pool.ts';
import { describeError } from './describe-error.ts';
import { Cursor, type Finding, type Replies, type Source, type Task } from './task.ts';
import type { Request } from './worker.ts';

export interface Loss {
  reason: 'hung' | 'crashed';
  message: string;
  frames: string[];
}

export const INTERRUPTION = { reason: 'interrupted', message: 'the run was interrupted' } as const;
export type Interruption = typeof INTERRUPTION;

/** `soFar` is what a lost thread had to say by then, such as the smallest failure that it had found. */
export type Ending<Reply> = { cursor: Cursor } & (
  | { reply: Reply }
  | { loss: Loss | Interruption; soFar: Reply | undefined }
);

export interface Pool {
  /** By property, an error in work that a check left running, which came after its task had ended. */
  readonly late?: ReadonlyMap<string, Finding>;
  run<Given extends Task>(task: Given): Promise<Ending<Replies[Given['type']]>>;
}

// Loading takes in compiling a file's imports, which a short timeout for one input should not cut off.
const LEAST_LOADING_SECONDS = 10;
/** How long a game's play may go on shrinking after an interruption. */
const GRACE = { looks: 10, gapMs: 200 };

interface Limits {
  timeoutSeconds: number;
  signal: AbortSignal | undefined;
}

/** Threads that check the properties of one file. One that shows no sign of life for the timeout is ended. */
export class PropertyPool implements Pool {
  readonly late = new Map<string, Finding>();
  readonly #pool: WatchedPool<Request, unknown>;
  readonly #source: Source;
  readonly #limits: Limits;
  readonly #soFar = new Map<number, unknown>();
  #lastId = 0;

  static async start(source: Source, workers: number, limits: Limits): Promise<PropertyPool> {
    return new PropertyPool(await WatchedPool.start('props/runner/worker.js', workers), source, limits);
  }

  private constructor(pool: WatchedPool<Request, unknown>, source: Source, limits: Limits) {
    this.#pool = pool;
    this.#source = source;
    this.#limits = limits;
    // A property may post messages of its own.
    pool.onMessage((message: { id: number; soFar: unknown; name: string; late?: Finding } | undefined) => {
      if (message?.late && !this.late.has(message.name)) this.late.set(message.name, message.late);
      if (message && this.#soFar.has(message.id)) this.#soFar.set(message.id, message.soFar);
    });
  }

  async run<Given extends Task>(task: Given): Promise<Ending<Replies[Given['type']]>> {
    const { timeoutSeconds } = this.#limits;
    const id = ++this.#lastId;
    const cursor = new Cursor();
    const request = { id, source: this.#source, task, cursor: cursor.slots, timeoutSeconds };
    const stillSeconds = () => {
      // Confirming a hang takes the whole timeout itself.
      if (cursor.phase === 'confirming') return timeoutSeconds + LEAST_LOADING_SECONDS;
      return Math.max(timeoutSeconds, cursor.phase === 'loading' ? LEAST_LOADING_SECONDS : 0);
    };
    this.#soFar.set(id, undefined);
    const { signal, timer } = this.#stopper(task, id);
    try {
      const ending = await this.#pool.run(request, { signal, stillSeconds });
      if ('reply' in ending) return { cursor, reply: ending.reply as Replies[Given['type']] };
      const { message: cause, frames } = describeError(ending.error);
      const message =
        ending.lost === 'hung'
          ? `no answer in ${stillSeconds()} s while ${cursor.phase}`
          : `its thread ended: ${cause}`;
      return { cursor, loss: { reason: ending.lost, message, frames }, soFar: this.#soFar.get(id) as never };
    } catch (error) {
      if (!signal?.aborted) throw error;
      return { cursor, loss: INTERRUPTION, soFar: this.#soFar.get(id) as never };
    } finally {
      clearInterval(timer);
      this.#soFar.delete(id);
    }
  }

  /** An interruption ends a search at once. A play that was found has yet to be turned into moves and told. */
  #stopper({ type }: Task, id: number): { signal?: AbortSignal | undefined; timer?: NodeJS.Timeout } {
    const { signal } = this.#limits;
    if (type === 'tell') return {};
    if (type !== 'shrink') return { signal };
    const stop = new AbortController();
    let looks = 0;
    const look = () => signal?.aborted && this.#soFar.get(id) && ++looks > GRACE.looks && stop.abort();
    return { signal: stop.signal, timer: setInterval(look, GRACE.gapMs) };
  }

  close(): Promise<void> {
    return this.#pool.close();
  }
}
