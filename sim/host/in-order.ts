// The one loop that runs tasks side by side and hands back their replies in order, so that what is merged from them is
// the same on any number of workers.

/** While one task is slow, the others may run this many windows ahead before their replies pile up. */
export const MOST_WINDOWS_AHEAD = 16;

export interface Flow<Task, Reply> {
  /** Asked whenever there is room. The flow ends once it has no task and none is under way. */
  next(): Task | undefined;
  run(task: Task): Promise<Reply>;
  /** How many tasks to keep under way, so that no worker waits. */
  window(): number;
  /** How many may be under way or waiting for their turn. Default: `MOST_WINDOWS_AHEAD` windows. */
  mostAhead?(): number;
  /** The tasks that a reply gives rise to. They come straight after it, before any other. */
  followUps?(task: Task, reply: Reply): Task[];
}

interface Entry<Task, Reply> {
  task: Task;
  isBegun?: boolean;
  ending?: { reply: Reply } | { error: unknown };
}

/** Ends early at an abort, without an error. A task's failure is thrown when its turn comes. */
export async function* inOrder<Task, Reply>(
  flow: Flow<Task, Reply>,
  signal?: AbortSignal,
): AsyncGenerator<[Task, Reply]> {
  const queue: Entry<Task, Reply>[] = [];
  let [running, unbegun] = [0, 0];
  let [isOver, hasFailed] = [false, false];
  let failure: { error: unknown } | undefined;
  let wake = (): void => {};
  const onAbort = (): void => wake();

  async function begin(entry: Entry<Task, Reply>): Promise<void> {
    entry.isBegun = true;
    running++;
    const ending = await flow.run(entry.task).then(
      (reply) => ({ reply }),
      (error) => ({ error }),
    );
    entry.ending = ending;
    running--;
    hasFailed ||= 'error' in ending;
    // The workers go on while the caller is busy with a reply.
    fill();
  }

  function fill(): void {
    const mostAhead = flow.mostAhead?.() ?? MOST_WINDOWS_AHEAD * flow.window();
    const hasRoom = () => !isOver && !signal?.aborted && running < flow.window();
    const launch = (entry: Entry<Task, Reply>) =>
      begin(entry)
        .catch((error) => (failure ??= { error }))
        .then(() => wake());
    for (const entry of unbegun > 0 ? queue.slice(0, mostAhead) : []) {
      if (entry.isBegun || !hasRoom()) continue;
      unbegun--;
      launch(entry);
    }
    while (hasRoom() && !hasFailed && queue.length < mostAhead) {
      const task = flow.next();
      if (task === undefined) return;
      queue.push({ task });
      launch(queue.at(-1)!);
    }
  }

  signal?.addEventListener('abort', onAbort);
  try {
    for (fill(); !signal?.aborted; fill()) {
      if (failure) throw failure.error;
      if (queue.length === 0) return;
      const { task, ending } = queue[0]!;
      if (!ending) {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
        continue;
      }
      if ('error' in ending) throw ending.error;
      const followUps = flow.followUps?.(task, ending.reply) ?? [];
      queue.shift();
      queue.unshift(...followUps.map((task) => ({ task })));
      unbegun += followUps.length;
      yield [task, ending.reply];
    }
  } finally {
    isOver = true;
    signal?.removeEventListener('abort', onAbort);
  }
}
