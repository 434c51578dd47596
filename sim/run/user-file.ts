import { createHash } from 'node:crypto';
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type BuildFailure, type BuildOptions, build } from 'esbuild';
import { InputError } from '../input/errors.ts';
import { readTextFile } from './files.ts';
import { PACKAGE_ROOT } from './installation.ts';
import { linkPackages, loadSources } from './user-file-plugins.ts';

const MOST_SOURCE_MEGABYTES = 64;
// Bundled CommonJS calls `require`, which an ES module lacks.
const REQUIRE_BANNER = `import{createRequire as __createRequire}from'node:module';var require=__createRequire(import.meta.url);`;

export interface UserFile {
  /** For `import()`, in this thread, a worker or a child process. The file lasts until this process ends. */
  url: string;
  /** Identifies the code, whatever its location, file name, comments and layout. */
  hash: string;
}

/**
 * Bundles a user's TypeScript or JavaScript file once, so that it runs at full speed with no build step of theirs.
 * `shufflekit` resolves to the copy at `packageRoot`.
 */
export async function bundleUserFile(path: string, packageRoot: string = PACKAGE_ROOT): Promise<UserFile> {
  readTextFile(path, MOST_SOURCE_MEGABYTES);
  const entry = realpathSync(path);
  const common = {
    entryPoints: [entry],
    absWorkingDir: dirname(entry),
    bundle: true,
    write: false,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    // Pick the same file of a package as Node would.
    conditions: [],
    mainFields: ['main'],
    logLevel: 'silent',
  } satisfies BuildOptions;
  try {
    const portable = await build({
      ...common,
      minify: true,
      legalComments: 'none',
      plugins: [linkPackages(packageRoot, 'by name'), loadSources(false)],
    });
    const hash = createHash('sha256').update(portable.outputFiles[0]!.contents).digest('hex').slice(0, 16);
    const outfile = join(mkdtempSync(join(scratchFolder(), 'bundle-')), 'bundle.mjs');
    const runnable = await build({
      ...common,
      outfile,
      sourcemap: 'inline',
      sourcesContent: false,
      banner: { js: REQUIRE_BANNER },
      plugins: [linkPackages(packageRoot, 'by path'), loadSources(true)],
    });
    writeFileSync(outfile, runnable.outputFiles[0]!.contents);
    return { url: pathToFileURL(outfile).href, hash };
  } catch (error) {
    const [first] = (error as BuildFailure).errors ?? [];
    if (!first) throw error;
    if (!first.location) throw new InputError(`${path}: ${first.text}`);
    const { file, line, column } = first.location;
    throw new InputError(`${relative('.', resolve(dirname(entry), file))}:${line}:${column + 1}: ${first.text}`);
  }
}

let scratch: string | undefined;

function scratchFolder(): string {
  if (scratch === undefined) {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'shufflekit-')));
    process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
    scratch = folder;
  }
  return scratch;
}
