import { closeSync, constants, existsSync, mkdtempSync, openSync, readSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { at, InputError, messageOf, RunError } from '../../core/input/errors.ts';
import { decodeText } from './decode-text.ts';
import { followLinks } from './follow-links.ts';
import { checkInput, refusedRead } from './protect-inputs.ts';
import type { Content } from './replace-file.ts';

const MEGABYTE = 2 ** 20;

const REASONS: Record<string, string> = {
  ENOENT: 'no such file or folder',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EBUSY: 'another program has it open',
  EISDIR: 'it is a folder',
  ENOTDIR: 'part of the path is not a folder',
  EEXIST: 'part of the path is not a folder',
  EROFS: 'the file system is read-only',
  ELOOP: 'its links go round in a circle',
  ENAMETOOLONG: 'the name is too long',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'it would pass the limit on the size of a file',
};

/** An output could not be written. `result` is what the work came to, if it was finished all the same. */
export class WriteError extends RunError {
  result: unknown;

  constructor(message: string, result?: unknown) {
    super(message);
    this.result = result;
  }
}

export function reasonOf(error: unknown): string {
  return REASONS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
}

/** The one way to read a user's text file. `-` is standard input. `mayBeKept` is as for `checkInput`. */
export function readTextFile(path: string, mostMegabytes: number, mayBeKept = false): string {
  checkInput(path === '-' ? 0 : path, mayBeKept);
  let bytes: Buffer;
  try {
    bytes = readBounded(path, mostMegabytes);
  } catch (error) {
    throw new InputError(`cannot read ${path}: ${reasonOf(error)}`);
  }
  return at(path, () => decodeText(bytes));
}

// Reads piece by piece, because a pipe does not tell its size.
function readBounded(path: string, mostMegabytes: number): Buffer {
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
    let folder = dirname(targetOf(path));
    while (!existsSync(folder)) folder = dirname(folder);
    // Permission bits do not tell the whole story (root, special file systems), so really try.
    rmSync(mkdtempSync(join(folder, '.shufflekit-')), { recursive: true, maxRetries: 5 });
    // Windows replaces no file that is read-only, or that a program such as Excel holds.
    if (process.platform === 'win32' && existsSync(path)) closeSync(openSync(path, constants.O_WRONLY));
  } catch (error) {
    const failure = cannotWrite(path, error);
    const isFull = ['ENOSPC', 'EDQUOT'].includes((error as NodeJS.ErrnoException).code!);
    throw isFull ? failure : new InputError(failure.message);
  }
}

/** The one way to write a file: a reader sees the old content or the new, never a part. Links are followed. */
export async function writeTextFile(path: string, content: Content): Promise<void> {
  const { replaceFile } = await import('./replace-file.ts');
  const refusal = refusedRead(path);
  if (refusal) throw refusal;
  try {
    await replaceFile(targetOf(path), content);
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

/** Runs `write`, and names `path` in any error it raises. */
export function writing(path: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

export function cannotWrite(path: string, error: unknown): WriteError {
  return new WriteError(`cannot write ${path}: ${reasonOf(error)}`);
}

/** Only a plain file can be written whole or not at all; anything else would be destroyed by the attempt. */
function targetOf(path: string): string {
  const found = statSync(path, { throwIfNoEntry: false });
  if (found?.isDirectory()) throw new Error(REASONS.EISDIR);
  if (found && !found.isFile()) throw new Error('it is a pipe, a socket or a device; name a plain file');
  return followLinks(path);
}
