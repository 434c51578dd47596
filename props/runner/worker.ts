// The entry point of a pool thread. The command runs users' code only here, where it can be stopped.
import { parentPort } from 'node:worker_threads';
import { InputError, messageOf, RunError } from '../../sim/core/input/errors.ts';
import { loadFile } from './load.ts';
import { traceLooseWork } from './loose-work.ts';
import { type Reply, serve } from './serve.ts';
import { Cursor, type Source, type Task } from './task.ts';

export interface Request {
  id: number;
  source: Source;
  task: Task;
  cursor: Float64Array;
  timeoutSeconds: number;
}

// Standard output is for results, so whatever a property prints goes to standard error.
process.stdout.write = process.stderr.write.bind(process.stderr);

let loaded: Awaited<ReturnType<typeof loadFile>> | undefined;

export default async function answer({ id, source, task, cursor: slots, timeoutSeconds }: Request): Promise<Reply> {
  const cursor = new Cursor(slots);
  cursor.enter('loading');
  try {
    if (!loaded) {
      loaded = await loadFile(source);
      if (!('game' in loaded)) traceLooseWork();
    }
  } catch (error) {
    if (task.type !== 'list') throw error;
    // An error loses its class on the way out of a thread, so it travels as data.
    const frames = error instanceof RunError ? error.frames : [];
    return { problem: messageOf(error), isInputError: error instanceof InputError, frames };
  }
  return serve(loaded, task, {
    cursor,
    timeoutSeconds,
    onProgress: (soFar) => parentPort!.postMessage({ id, soFar }),
    onLate: (name, late) => parentPort!.postMessage({ name, late }),
  });
}
