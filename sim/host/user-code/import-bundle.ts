import { pathToFileURL } from 'node:url';
import { InputError, RunError } from '../../core/input/errors.ts';
import { watchReads } from '../files/protect-inputs.ts';
import { builtFile } from '../installation.ts';
import { describeThrown } from './thrown.ts';

const MOST_FRAMES = 5;

/** The lines of an error's stack that lie in the user's own code. */
export function userFrames(error: unknown): string[] {
  const ours = [builtFile(''), pathToFileURL(builtFile('')).href, 'node:', 'node_modules', 'bundle.mjs'];
  const lines = error instanceof Error ? (error.stack ?? '').split('\n') : [];
  return lines
    .filter((line) => /^\s+at .*:\d+:\d+/.test(line) && !ours.some((part) => line.includes(part)))
    .slice(0, MOST_FRAMES)
    .map((line) => line.trim());
}

/** The default export of a bundle from `bundleUserFile`. Errors in it point at the user's own source lines. */
export async function importUserFile(url: string, path: string): Promise<unknown> {
  process.setSourceMapsEnabled(true);
  watchReads();
  try {
    const exported = (await import(url)).default;
    // A module that was compiled to CommonJS keeps its default export one level down.
    return exported?.__esModule && 'default' in exported ? exported.default : exported;
  } catch (error) {
    throw loadFailure(error, path);
  }
}

export function loadFailure(error: unknown, path: string): Error {
  if (error instanceof InputError) return new InputError(`${path}: ${error.message}`);
  return new RunError(
    `${path} threw while loading: ${describeThrown(error).replace(/^Error: /, '')}`,
    userFrames(error),
  );
}
