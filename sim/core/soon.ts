// Work that may be async, written once: where nothing gives a promise, none is made and nothing waits.

export type Soon<Value> = Value | Promise<Value>;

/** Also true of a promise from another realm or a library. */
export function isPromise(value: unknown): value is Promise<unknown> {
  return typeof (value as Promise<unknown> | undefined)?.then === 'function';
}

export function after<Value, Next>(value: Soon<Value>, next: (value: Value) => Soon<Next>): Soon<Next> {
  return isPromise(value) ? Promise.resolve(value).then(next) : next(value);
}

/** As `while`. */
export function repeat(isDue: () => boolean, work: () => unknown): Soon<void> {
  while (isDue()) {
    const done = work();
    if (isPromise(done)) return repeatAfter(done, isDue, work);
  }
}

async function repeatAfter(first: Promise<unknown>, isDue: () => boolean, work: () => unknown): Promise<void> {
  await first;
  while (isDue()) await work();
}

/** As `try` and `catch`. */
export function attempt<Value>(work: () => Soon<Value>, recover: (error: unknown) => Soon<Value>): Soon<Value> {
  try {
    const value = work();
    return isPromise(value) ? Promise.resolve(value).catch(recover) : value;
  } catch (error) {
    return recover(error);
  }
}

/** As `try` and `finally`, but an error of `work` outranks one of `cleanUp`, which it may well have caused. */
export function lastly<Value>(work: () => Soon<Value>, cleanUp: () => unknown): Soon<Value> {
  const done = attempt(work, (error) => {
    const rethrow = (): never => {
      throw error;
    };
    return after(attempt(cleanUp, rethrow), rethrow);
  });
  return after(done, (value) => after(cleanUp(), () => value));
}
