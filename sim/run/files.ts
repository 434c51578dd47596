import { closeSync, existsSync, mkdirSync, mkdtempSync, openSync, readSync, rmdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { decodeText } from '../input/decode-text.ts';
import { at, InputError, messageOf, RunError } from '../input/errors.ts';

const MEGABYTE = 2 ** 20;

const REASONS: Record<string, string> = {
  ENOENT: 'no such file or folder',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EISDIR: 'it is a folder',
  ENOTDIR: 'part of the path is not a folder',
  EEXIST: 'part of the path is not a folder',
  EROFS: 'the file system is read-only',
  ENOSPC: 'the disk is full',
};

export function reasonOf(error: unknown): string {
  return REASONS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
}

/** The one way to read a user's text file. `-` is standard input. */
export function readTextFile(path: string, mostMegabytes: number): string {
  let bytes: Uint8Array;
  try {
    bytes = readBounded(path, mostMegabytes);
  } catch (error) {
    throw new InputError(`cannot read ${path}: ${reasonOf(error)}`);
  }
  return at(path, () => decodeText(bytes));
}

// Reads piece by piece, because a pipe does not tell its size.
function readBounded(path: string, mostMegabytes: number): Uint8Array {
  const descriptor = path === '-' ? 0 : openSync(path, 'r');
  try {
    const pieces: Buffer[] = [];
    for (let total = 0; total <= mostMegabytes * MEGABYTE; ) {
      const piece = Buffer.allocUnsafe(MEGABYTE / 16);
      const length = readSync(descriptor, piece);
      if (length === 0) return Buffer.concat(pieces);
      pieces.push(piece.subarray(0, length));
      total += length;
    }
    throw new Error(`it is larger than the limit of ${mostMegabytes} MB`);
  } finally {
    if (descriptor !== 0) closeSync(descriptor);
  }
}

/** Fails now, not after the work, if `path` cannot be written. Missing folders are made when it is written. */
export function checkWritable(path: string): void {
  try {
    if (existsSync(path) && statSync(path).isDirectory()) throw new Error(REASONS.EISDIR);
    let folder = dirname(resolve(path));
    while (!existsSync(folder)) folder = dirname(folder);
    if (!statSync(folder).isDirectory()) throw new Error(REASONS.ENOTDIR);
    // Permission bits do not tell the whole story (root, special file systems), so really try.
    rmdirSync(mkdtempSync(join(folder, '.shufflekit-')));
  } catch (error) {
    throw new InputError(`cannot write ${path}: ${reasonOf(error)}`);
  }
}

/** The one way to write a file: a reader sees the old content or the new, never a part. */
export async function writeTextFile(path: string, text: string): Promise<void> {
  const { default: writeFileAtomic } = await import('write-file-atomic');
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic.sync(path, text);
  } catch (error) {
    throw new RunError(`cannot write ${path}: ${reasonOf(error)}`);
  }
}
