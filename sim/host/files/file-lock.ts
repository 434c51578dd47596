// A lock is something that the kernel takes back when its process ends, so none is ever stale, and a process that is
// busy or suspended keeps it. Lock files can promise neither, and Node has no flock.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, constants, openSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../core/input/errors.ts';
import { cannotWrite, writeTextFile } from './files.ts';
import { followLinks, placeName } from './follow-links.ts';
import { removeDrafts } from './replace-file.ts';

export type Unlock = () => void;

// Some versions of Node pad a shorter name to this length and others do not, so they would miss each other's locks.
const NAME_LENGTH = 107;
const BSD_EXCLUSIVE_LOCK = 0x20;
const RETRY_MS = 20;
const MOST_UPDATE_WAIT_MS = 30_000;

/** Keeps other runs on this machine, in this process too, from the file that `path` leads to. */
export async function lockFile(path: string, mostWaitMs = 0): Promise<Unlock> {
  const target = followLinks(path);
  const name = `shufflekit-${createHash('sha512').update(placeName(path)).digest('hex')}`.slice(0, NAME_LENGTH);
  for (const startMs = performance.now(); ; await sleep(RETRY_MS)) {
    const unlock = await holdName(name).catch(unlessTaken);
    if (unlock) {
      removeDrafts(target);
      return unlock;
    }
    if (performance.now() - startMs >= mostWaitMs) {
      throw new InputError(`${path} is in use by another run. Wait for that to end, or name another file`);
    }
  }
}

/** Writes what `newText` makes of the present file. Commands that do so at once take turns, and so lose nothing. */
export async function updateTextFile(path: string, newText: () => string): Promise<void> {
  const unlock = await lockFile(path, MOST_UPDATE_WAIT_MS).catch((error) => {
    throw error instanceof InputError ? error : cannotWrite(path, error);
  });
  try {
    await writeTextFile(path, newText());
  } finally {
    unlock();
  }
}

async function holdName(name: string): Promise<Unlock> {
  if (process.platform !== 'linux' && process.platform !== 'win32') {
    const descriptor = openSync(join(tmpdir(), name), constants.O_CREAT | constants.O_NONBLOCK | BSD_EXCLUSIVE_LOCK);
    return () => closeSync(descriptor);
  }
  // An abstract socket or a named pipe: no file, no port, and nothing is read from it.
  const path = process.platform === 'linux' ? `\0${name}` : `\\\\.\\pipe\\${name}`;
  const holder = createServer((socket) => socket.destroy());
  await once(holder.listen({ path, exclusive: true }), 'listening');
  holder.unref();
  return () => void holder.close();
}

// Where a sandbox allows no locks, the work goes on without one.
function unlessTaken({ code }: NodeJS.ErrnoException): Unlock | undefined {
  return code === 'EADDRINUSE' || code === 'EAGAIN' ? undefined : () => {};
}
