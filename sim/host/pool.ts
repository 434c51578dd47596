// The one pool. A job is some data and a service, which turns the data into a function that performs tasks. That function
// runs on threads, which are watched, ended and replaced, or on the calling thread for code that cannot leave it.
//
// Each task has a cursor: a few numbers in shared memory, which its thread sets as it goes, such as a trial and a move.
// A cursor that stands still is a task that is stuck, and it says where, even once the thread is gone.
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { SHARE_ENV, Worker } from 'node:worker_threads';
import { parseAmount } from '../core/input/amount.ts';
import { InputError, messageOf, RunError } from '../core/input/errors.ts';
import { apartFromHost } from '../core/random/math-random.ts';
import { after } from '../core/soon.ts';
import { usableCores } from './cores.ts';
import { builtFile } from './installation.ts';
import type { Line, Order, Perform, Word } from './thread.ts';

const MOST_WORKERS = 256;
const MOST_ATTEMPTS = 3;
/** A thread keeps this many jobs ready. */
const MOST_KEPT_JOBS = 4;
const LONGEST_LOOK_GAP_SECONDS = 0.1;
const LEAST_LOOKS = 4;
const STUCK_AFTER_SECONDS = 0.25;
export const GRACE_SECONDS = 2;

/** How one task is watched. On the calling thread nothing can be ended, so only `cursor` counts there. */
export interface Limits {
  /** From `sharedCursor`, and used for one task only. */
  cursor?: Float64Array;
  /** Abandons the task, even inside an endless loop. */
  signal?: AbortSignal | undefined;
  /** After `signal`, the task goes on until it has reported something, and then for `GRACE_SECONDS`. */
  hasGrace?: boolean;
  /** How long the cursor may stand where it is now. Default: for ever. */
  stillSeconds?: () => number;
  /** How often the task is begun if its thread crashes. Default: 3. */
  attempts?: number;
}

/** A task whose thread was ended, or ended itself. The pool goes on with a new one. */
export class TaskLost extends RunError {
  readonly reason: 'hung' | 'crashed' | 'interrupted';
  /** What the task had last reported. */
  readonly soFar: unknown;

  constructor(reason: TaskLost['reason'], message: string, soFar?: unknown, cause?: unknown) {
    super(message);
    this.reason = reason;
    this.soFar = soFar;
    this.cause = cause;
  }
}

/** Those who perform the tasks of one job. */
export interface Workers<Task, Reply> {
  readonly count: number;
  /** Rejects with `TaskLost`, or with the `InputError` or `RunError` that the task threw. */
  run(task: Task, limits?: Limits): Promise<Reply>;
  /** The cursor of a task that is not moving, if one can be seen. The task is left running. */
  findStuck(): Promise<Float64Array | undefined>;
  /** Abandons the tasks under way. */
  close(): Promise<void>;
}

interface PoolOptions {
  /** For a pool that is never closed: threads start as they are needed, and follow changes to the environment. */
  isLasting?: boolean;
  /** Hears what tasks `tell`. */
  onNote?(note: unknown): void;
}

export function workerCount(given: string | number | undefined): number {
  return parseAmount('workers', given ?? Math.min(usableCores(), MOST_WORKERS), 1, MOST_WORKERS);
}

export function sharedCursor(start: ArrayLike<number>): Float64Array {
  const cursor = new Float64Array(new SharedArrayBuffer(start.length * Float64Array.BYTES_PER_ELEMENT));
  cursor.set(start);
  return cursor;
}

/** `serviceFile` is a file in dist/ whose default export is a `Service`. */
export function onThreads<Task, Reply>(
  serviceFile: string,
  data: unknown,
  count: number,
  options?: PoolOptions,
): Workers<Task, Reply> {
  return new Pool(serviceFile, count, options).workersFor(data);
}

/** One task at a time, since tasks share `Math.random`. */
export function onThisThread<Task, Reply>(perform: Perform<Task, Reply>): Workers<Task, Reply> {
  let queue: Promise<unknown> = Promise.resolve();
  let isClosed = false;
  async function begin(task: Task, cursor: Float64Array): Promise<Reply> {
    // The pause lets an abort or a timer through, and whoever waited for the last task call this one off.
    await nextTurn();
    if (isClosed) throw new TaskLost('interrupted', 'the work was stopped');
    return apartFromHost(() => perform(task, { cursor, report() {}, tell() {} } satisfies Line));
  }
  return {
    count: 1,
    run(task, { cursor = new Float64Array(1) } = {}) {
      const reply = queue.then(() => begin(task, cursor));
      queue = reply.catch(() => {});
      return reply;
    },
    findStuck: async () => undefined,
    async close() {
      isClosed = true;
    },
  };
}

interface Assignment extends Limits {
  data: unknown;
  task: unknown;
  cursor: Float64Array;
  /** How the cursor read before the task began. */
  start: Float64Array;
  crashes: number;
  soFar?: unknown;
  thread?: Thread | undefined;
  watchdog?: NodeJS.Timeout;
  resolve(reply: unknown): void;
  reject(error: unknown): void;
}

interface Thread {
  worker: Worker;
  /** The data of the jobs that it has been sent, by slot. */
  jobs: unknown[];
  jobsSent: number;
  /** It has answered before, so its silence is not that of starting up. */
  isWarm: boolean;
  /** Its plays start things that must be closed. */
  holds?: boolean;
  ended?: Promise<unknown>;
  assignment?: Assignment | undefined;
}

/** Threads for one service, which any number of jobs may share. Idle ones do not keep the process alive. */
export class Pool {
  readonly #url: string;
  readonly #count: number;
  readonly #options: PoolOptions;
  readonly #threads = new Set<Thread>();
  /** The last has worked most recently. */
  #idle: Thread[] = [];
  readonly #waiting = new Set<Assignment>();
  #isClosed = false;

  constructor(serviceFile: string, count: number, options: PoolOptions = {}) {
    this.#url = pathToFileURL(builtFile(serviceFile)).href;
    this.#count = count;
    this.#options = options;
    if (!options.isLasting) this.#idle = Array.from({ length: count }, () => this.#startThread()).reverse();
  }

  /** `data` is copied to each thread once. Closing the workers closes the pool. */
  workersFor<Task, Reply>(data: unknown): Workers<Task, Reply> {
    return {
      count: this.#count,
      run: (task, limits = {}) => this.#run(data, task, limits) as Promise<Reply>,
      findStuck: () => this.#findStuck(),
      close: () => this.close(),
    };
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const threads = [...this.#threads];
    for (const assignment of [...this.#waiting, ...this.#underWay()]) this.#abandon(assignment, 'interrupted');
    await Promise.all(threads.map(end));
  }

  #run(data: unknown, task: unknown, limits: Limits): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const { cursor = sharedCursor([0]), signal, hasGrace, stillSeconds } = limits;
      const assignment = { ...limits, data, task, cursor, start: cursor.slice(), crashes: 0, resolve, reject };
      if (this.#isClosed || (signal?.aborted && !hasGrace)) return this.#abandon(assignment, 'interrupted');
      if (signal || stillSeconds) this.#watch(assignment, 0, 0);
      this.#waiting.add(assignment);
      this.#handOut();
    });
  }

  #handOut(): void {
    for (const assignment of this.#waiting) {
      if (this.#isClosed || (this.#idle.length === 0 && this.#threads.size >= this.#count)) return;
      const thread = this.#idle.pop() ?? this.#startThread();
      const { data, task, cursor } = assignment;
      const known = thread.jobs.indexOf(data);
      const slot = known >= 0 ? known : thread.jobsSent++ % MOST_KEPT_JOBS;
      this.#waiting.delete(assignment);
      thread.assignment = assignment;
      assignment.thread = thread;
      thread.worker.ref();
      try {
        thread.worker.postMessage({ slot, task, cursor, ...(known < 0 && { data }) } satisfies Order);
        thread.jobs[slot] = data;
      } catch (error) {
        this.#release(assignment).reject(error);
      }
    }
  }

  #startThread(): Thread {
    const worker = new Worker(builtFile('sim/host/thread.js'), {
      workerData: this.#url,
      ...(this.#options.isLasting && { env: SHARE_ENV }),
      // A thread inherits Node's flags, and with this one from `node -e` it refuses to load a file.
      ...(process.execArgv.some((flag) => flag.startsWith('--input-type')) && { execArgv: [] }),
    });
    const thread: Thread = { worker, jobs: [], jobsSent: 0, isWarm: false };
    // Users' code may post messages of its own.
    worker.on('message', (message) => message?.toPool && this.#hear(thread, message.toPool));
    worker.on('error', (error) => this.#crash(thread, error));
    worker.on('exit', (code) => this.#crash(thread, new Error(`worker exited with code: ${code}`)));
    worker.unref();
    this.#threads.add(thread);
    return thread;
  }

  #hear(thread: Thread, word: Word): void {
    const { assignment } = thread;
    if ('note' in word) this.#options.onNote?.(word.note);
    else if ('holds' in word) thread.holds = true;
    else if ('crash' in word) this.#crash(thread, word.crash);
    else if (assignment && 'soFar' in word) assignment.soFar = word.soFar;
    else if (assignment) {
      thread.isWarm = true;
      this.#release(assignment);
      if ('reply' in word) assignment.resolve(word.reply);
      if ('message' in word)
        assignment.reject(word.frames ? new RunError(word.message, word.frames) : new InputError(word.message));
      this.#handOut();
    }
  }

  /** Stops watching a task, and frees its thread. */
  #release(assignment: Assignment): Assignment {
    const { thread, watchdog } = assignment;
    clearTimeout(watchdog);
    this.#waiting.delete(assignment);
    if (thread) {
      thread.assignment = undefined;
      thread.worker.unref();
      this.#idle.push(thread);
    }
    return assignment;
  }

  #endThread(thread: Thread): void {
    if (thread.assignment) thread.assignment.thread = undefined;
    thread.assignment = undefined;
    this.#threads.delete(thread);
    this.#idle = this.#idle.filter((other) => other !== thread);
    void end(thread);
  }

  #crash(thread: Thread, cause: unknown): void {
    const { assignment } = thread;
    if (!this.#threads.has(thread)) return;
    this.#endThread(thread);
    if (assignment && ++assignment.crashes < (assignment.attempts ?? MOST_ATTEMPTS)) {
      assignment.cursor.set(assignment.start);
      // It goes first, since the results of later tasks wait for it.
      const later = [...this.#waiting];
      this.#waiting.clear();
      for (const waiting of [assignment, ...later]) this.#waiting.add(waiting);
    } else if (assignment) {
      const message = `its worker died ${assignment.crashes} times (${messageOf(cause)})`;
      this.#release(assignment).reject(new TaskLost('crashed', message, assignment.soFar, cause));
    }
    this.#handOut();
  }

  #abandon(assignment: Assignment, reason: 'hung' | 'interrupted'): void {
    const { thread } = assignment;
    if (thread) this.#endThread(thread);
    const message = reason === 'hung' ? 'its worker gave no answer' : 'the work was stopped';
    const { reject, soFar } = this.#release(assignment);
    // Whoever hears of the loss may end the process, so a thread that is closing its plays finishes first.
    void after(thread?.ended, () => reject(new TaskLost(reason, message, soFar)));
    this.#handOut();
  }

  // Counts looks and not the clock, so that a machine that was suspended does not wake to a hang. Each look also checks
  // `signal`, on which Node would warn of a leak if a task on every core were listening.
  #watch(assignment: Assignment, stillFor: number, sparedFor: number): void {
    const { cursor, signal, hasGrace, stillSeconds = () => Infinity } = assignment;
    const seen = String(cursor);
    const gap = Math.min(stillSeconds() / LEAST_LOOKS, LONGEST_LOOK_GAP_SECONDS);
    assignment.watchdog = setTimeout(() => {
      // Waiting for a thread, or for one to start, is never taken for a hang.
      const isBegun = assignment.thread?.isWarm || hasMoved(assignment);
      const still = isBegun && String(cursor) === seen ? stillFor + gap : 0;
      const spared = signal?.aborted && assignment.soFar !== undefined ? sparedFor + gap : 0;
      if (signal?.aborted && (!hasGrace || spared >= GRACE_SECONDS)) this.#abandon(assignment, 'interrupted');
      else if (still >= stillSeconds()) this.#abandon(assignment, 'hung');
      else this.#watch(assignment, still, spared);
    }, 1000 * gap);
  }

  async #findStuck(): Promise<Float64Array | undefined> {
    const before = new Map(this.#underWay().map((assignment) => [assignment, String(assignment.cursor)]));
    await sleep(1000 * STUCK_AFTER_SECONDS);
    const now = new Set(this.#underWay());
    return [...before].find(([it, seen]) => now.has(it) && hasMoved(it) && String(it.cursor) === seen)?.[0].cursor;
  }

  #underWay(): Assignment[] {
    return [...this.#threads].flatMap(({ assignment }) => assignment ?? []);
  }
}

/** A thread that is waiting can close what it holds. One in an endless loop cannot, and is ended all the same. */
function end(thread: Thread): Promise<unknown> {
  const { worker } = thread;
  if (!thread.holds || worker.threadId < 0) return worker.terminate();
  thread.ended ??= new Promise((resolve) => {
    const deadline = setTimeout(() => worker.terminate(), 1000 * GRACE_SECONDS);
    worker.once('exit', () => resolve(clearTimeout(deadline))).postMessage('end');
  });
  return thread.ended;
}

const hasMoved = ({ cursor, start }: Assignment): boolean => String(cursor) !== String(start);
