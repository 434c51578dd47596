// Work that a check starts and does not await, such as a timer or a `then`. An error in it reaches no `catch`, so it is
// traced to its check by the async context.
import { AsyncLocalStorage, createHook } from 'node:async_hooks';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';

const MOST_WAIT_MS = 1000;
const LOOK_GAP_MS = 2;
const ERROR_EVENTS = ['uncaughtException', 'unhandledRejection'];

/** Node has no public way to ask when a timer is due, or whether it is done with. */
type Timer = NodeJS.Timeout & { _destroyed: boolean; _idleTimeout?: number };

export interface Origin {
  /** Those that the work has set, and that are due soon enough to wait for. */
  timers: Set<Timer>;
  /** False leaves the error to whoever else listens, such as a test runner. */
  onError(error: unknown): boolean;
}

const origins = new AsyncLocalStorage<Origin>();
/** Answers for an error that has lost its context. */
let latest: Origin | undefined;

const timerHook = createHook({
  init(_id, type, _trigger, resource) {
    if (type !== 'Timeout' && type !== 'Immediate') return;
    const timer = resource as Timer;
    if ((timer._idleTimeout ?? 0) <= MOST_WAIT_MS) origins.getStore()?.timers.add(timer);
  },
});

export function runFrom<Result>(origin: Origin, check: () => Result): Result {
  latest = origin;
  return origins.run(origin, check);
}

/** Takes over this thread's uncaught errors, and gives the function that hands them back. */
export function traceLooseWork(): () => void {
  const emitter: NodeJS.EventEmitter = process;
  const undoings = ERROR_EVENTS.map((event) => {
    const others = emitter.listeners(event) as ((...given: unknown[]) => void)[];
    emitter.removeAllListeners(event);
    const listener = (error: unknown, source: unknown) => {
      if ((origins.getStore() ?? latest)?.onError(error)) return;
      if (others.length === 0) throw error;
      for (const other of others) other(error, source);
    };
    emitter.on(event, listener);
    return () => {
      emitter.off(event, listener);
      for (const other of others) emitter.on(event, other);
    };
  });
  timerHook.enable();
  return () => {
    for (const undo of undoings) undo();
    timerHook.disable();
    latest = undefined;
  };
}

/** Waits a moment at most, until `timers` have fired and no request to the system, such as a read, is under way. */
export async function settle(timers: Origin['timers'], onWait: () => void): Promise<void> {
  const stopMs = performance.now() + MOST_WAIT_MS + LOOK_GAP_MS;
  await nextTurn();
  while (performance.now() < stopMs) {
    for (const timer of timers) if (timer._destroyed || !timer.hasRef()) timers.delete(timer);
    if (timers.size === 0 && !process.getActiveResourcesInfo().some((kind) => kind.includes('Req'))) break;
    onWait();
    await sleep(LOOK_GAP_MS);
  }
  timers.clear();
}
