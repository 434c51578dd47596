// What this thread's plays have started and not yet closed, so that a thread can close it before it is ended.

export const holds = {
  closers: new Set<() => unknown>(),
  /** Called at each new hold. It throws once the thread is ending. */
  onHold: (): void => {},
};
