import { pathToFileURL } from 'node:url';
import { InputError, RunError } from '../sim/core/input/errors.ts';
import { readTextFile } from '../sim/host/files/files.ts';
import { builtFile } from '../sim/host/installation.ts';
import { type Checked, checkListed } from './check-listed.ts';
import { propertyNames } from './game/tasks.ts';
import type { PropsOptions, Settings } from './options.ts';
import { filePool, type Pool } from './runner/property-pool.ts';
import type { Listing, Source } from './runner/task.ts';

/** Checks one file, in a pool of its own. The time budget counts from `startMs`. */
export function checkFile(
  source: Source,
  settings: Settings & { startMs: number },
  options: PropsOptions,
): Promise<Checked> {
  return withListing(source, settings, options, (listing, pool) => checkListed(pool, listing, settings, options));
}

export function namesIn(source: Source, settings: Settings, options: PropsOptions): Promise<string[]> {
  return withListing(source, { ...settings, workers: 1 }, options, async (listing) =>
    'game' in listing ? propertyNames(listing.game) : listing.names,
  );
}

async function withListing<T>(
  source: Source,
  settings: Settings,
  { params, signal }: PropsOptions,
  work: (listing: Listing, pool: Pool) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  const pool = filePool({ ...source, params }, settings, signal);
  try {
    return await work(await list(pool, source, signal), pool);
  } finally {
    await pool.close();
  }
}

export async function sourceOf(file: string | undefined): Promise<Source> {
  if (file === undefined)
    return { url: pathToFileURL(builtFile('props/catalogue/catalogue.js')).href, path: 'the catalogue' };
  const { bundleUserFile, MOST_SOURCE_MEGABYTES } = await import('../sim/host/user-code/bundle.ts');
  refuseTests(file, readTextFile(file, MOST_SOURCE_MEGABYTES));
  return { url: (await bundleUserFile(file)).url, path: file };
}

/** By its text, since a file of tests cannot even load outside its runner. */
function refuseTests(file: string, code: string): void {
  const exportsDefault = /\bexport\s*(default\b|=|\{[^}]*\bdefault\b)|\bmodule\.exports\b|\bexports\.default\b/.test(
    code,
  );
  if (exportsDefault || !/(?<![\w.])(describe|suite|it|test|testProps)(\.\w+)*\s*\(/.test(code)) return;
  throw new InputError(
    `${file} is a file of tests, so run it with vitest. For its fc.assert and test.prop tests to store their ` +
      "counterexamples, add 'shufflekit/vitest/setup' to setupFiles in vitest's configuration",
  );
}

async function list(pool: Pool, { path }: Source, signal: AbortSignal | undefined): Promise<Listing> {
  const ending = await pool.run({ type: 'list' });
  if ('loss' in ending) {
    const { loss } = ending;
    throw loss.reason === 'interrupted' ? signal!.reason : new RunError(`${path}: ${loss.message}`, loss.frames);
  }
  return ending.reply;
}
