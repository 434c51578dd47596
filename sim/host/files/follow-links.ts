import { type BigIntStats, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

/** Where `path` leads, whether or not a file is there yet. */
export function followLinks(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    // On Windows the root itself may be missing, as a drive that is not plugged in.
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT' || dirname(path) === path) throw error;
  }
  const folder = followLinks(dirname(path));
  const entry = join(folder, basename(path));
  const isLink = lstatSync(entry, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? followLinks(resolve(folder, readlinkSync(entry))) : entry;
}

/** One spelling of the place that `path` leads to. Windows and macOS take letters of either case for the same. */
export function placeName(path: string): string {
  return ['win32', 'darwin'].includes(process.platform) ? followLinks(path).toLowerCase() : followLinks(path);
}

export const inodeOf = ({ dev, ino }: BigIntStats): string => `${dev}:${ino}`;

/** The same for all the names of one file, whether or not it exists yet. */
export function identityOf(path: string): string {
  try {
    const found = statSync(path, { bigint: true, throwIfNoEntry: false });
    // Some network drives number every file 0.
    return found?.ino ? inodeOf(found) : placeName(path);
  } catch {
    // What is wrong with such a path is told when it is opened.
    return path;
  }
}
