// Written here because write-file-atomic and atomically both take a short write for a whole one.
import { createHash, randomBytes } from 'node:crypto';
import {
  closeSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** What Windows, and its drives seen from elsewhere, answer while a virus scanner, an indexer or a reader holds a file. */
const HELD = ['EPERM', 'EACCES', 'EBUSY'];
const RETRY_WAITS_MS = [10, 20, 50, 100, 200, 500, 1000, 1000, 2000];

/** A text, or its pieces in order, so that a large one need not be held whole. */
export type Content = string | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** Writes a draft beside `target`, and renames it only once all of it is on the disk. */
export async function replaceFile(target: string, content: Content): Promise<void> {
  mkdirSync(dirname(target), { recursive: true });
  const draft = join(dirname(target), draftPrefix(target) + randomBytes(6).toString('hex'));
  const descriptor = openSync(draft, 'wx');
  try {
    try {
      copyPermissions(statSync(target, { throwIfNoEntry: false }), descriptor);
      for await (const piece of typeof content === 'string' ? [content] : content) writeFileSync(descriptor, piece);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    await whenLetGo(() => renameSync(draft, target));
  } catch (error) {
    removeLeftover(draft);
    throw error;
  }
}

async function whenLetGo(change: () => void): Promise<void> {
  for (const waitMs of RETRY_WAITS_MS) {
    try {
      return change();
    } catch (error) {
      if (!HELD.includes((error as NodeJS.ErrnoException).code!)) throw error;
    }
    await sleep(waitMs);
  }
  change();
}

/** Removes a file or folder of ours that has served. One that another program holds stays, and costs no result. */
export function removeLeftover(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // It is only litter.
  }
}

/** Removes the drafts that killed writers left. Only the holder of the file's lock knows that none is in use. */
export function removeDrafts(target: string): void {
  const [folder, prefix] = [dirname(target), draftPrefix(target)];
  try {
    for (const name of readdirSync(folder)) if (name.startsWith(prefix)) rmSync(join(folder, name));
  } catch {
    // The folder may be yet to come, or the draft another user's. Neither stands in the way.
  }
}

// A hash, since the name itself may leave no room for more.
function draftPrefix(target: string): string {
  return `.shufflekit-${createHash('sha256').update(basename(target)).digest('hex').slice(0, 12)}-`;
}

function copyPermissions(old: Stats | undefined, descriptor: number): void {
  if (!old) return;
  try {
    fchmodSync(descriptor, old.mode);
    fchownSync(descriptor, old.uid, old.gid);
  } catch {
    // Only root may give a file away, and some file systems keep no permissions.
  }
}
