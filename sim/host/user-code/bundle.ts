import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, extname, join, relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type BuildFailure, type BuildOptions, build, type Loader, transform, version } from 'esbuild';
import type { SourceStamp } from '../../core/documents/run.ts';
import { InputError } from '../../core/input/errors.ts';
import { decodeText } from '../files/decode-text.ts';
import { readTextFile, writing } from '../files/files.ts';
import { checkInput } from '../files/protect-inputs.ts';
import { removeLeftover } from '../files/replace-file.ts';
import { PACKAGE_ROOT } from '../installation.ts';
import { borrowModule, lendModule, linkPackages, loadFiles, SOURCE_FILE } from './plugins.ts';
import { type Origin, UNBUNDLING_OPTIONS, unbundle } from './unbundle.ts';

export const MOST_SOURCE_MEGABYTES = 64;
const BUNDLE_ENDING = '.bundle.mjs';

interface UserFile {
  /** For `import()`, in this thread, a worker or a child process. The file lasts until this process ends. */
  url: string;
  /** Identifies the code, whatever its location, file name, comments and layout. */
  stamp: SourceStamp;
}

/**
 * Bundles a user's TypeScript or JavaScript file once, so that it runs at full speed with no build step of theirs.
 * `shufflekit` resolves to the copy at `packageRoot`.
 */
export async function bundleUserFile(path: string, packageRoot: string = PACKAGE_ROOT): Promise<UserFile> {
  readTextFile(path, MOST_SOURCE_MEGABYTES);
  const entry = realpathSync(path);
  const { urls, sources } = await writeBundles([entry], { folder: scratchFolder(), packageRoot }, {});
  const hashes = await Promise.all(sources.filter(existsSync).map(hashSource));
  // Hashes are compared only under the same `compiler`, so another way of making them needs another name.
  return { url: urls[0]!, stamp: { hash: digest(hashes.sort().join()), compiler: `esbuild ${version}, by file` } };
}

const digest = (data: string | Buffer): string => createHash('sha256').update(data).digest('hex').slice(0, 16);

/** What esbuild cannot print alone, such as an image, counts byte for byte. */
async function hashSource(path: string): Promise<string> {
  const bytes = readFileSync(path);
  if (!SOURCE_FILE.test(path) && !path.endsWith('.json')) return digest(bytes);
  const loader = extname(path).replace(/^\.[cm]?/, '') as Loader;
  const printed = transform(decodeText(bytes), { loader, minifyWhitespace: true, legalComments: 'none' });
  return digest(await printed.then(({ code }) => code).catch(() => bytes));
}

interface Extras extends Pick<BuildOptions, 'define' | 'plugins' | 'ignoreAnnotations'> {
  /** The modules that this thread has already, which the bundle uses in place of second copies. */
  loaded?: ReadonlyMap<string, object>;
}

interface Bundles {
  /** One for each entry. Modules that several of them import are loaded once. */
  urls: string[];
  /** Each file that went in. */
  sources: string[];
}

export async function writeBundles(entries: string[], origin: Origin, { loaded, ...extras }: Extras): Promise<Bundles> {
  const { folder, packageRoot } = origin;
  const main = entries.at(-1)!;
  const names = entries.map(() => randomUUID());
  const attempt = async (edit: (text: string, path: string) => string) => {
    const { outputFiles, metafile } = await compile(main, {
      ...UNBUNDLING_OPTIONS,
      ...extras,
      define: { ...UNBUNDLING_OPTIONS.define, ...extras.define },
      entryPoints: entries.map((entry, index) => ({ in: entry, out: names[index]! })),
      splitting: entries.length > 1,
      outdir: folder,
      chunkNames: `${names[0]}-[hash]`,
      outExtension: { '.js': BUNDLE_ENDING },
      plugins: [...(extras.plugins ?? []), linkPackages(packageRoot), loadFiles(dirname(main), edit)],
    });
    const texts = new Map(outputFiles.map(({ path, text }) => [path, text]));
    const files = [...texts]
      .filter(([path]) => path.endsWith(BUNDLE_ENDING))
      .map(([path, code]) => ({ path, ...unbundle(code, texts.get(`${path}.map`)!, origin) }));
    return { inputs: metafile.inputs, files };
  };
  const borrow = (text: string, path: string): string => (loaded?.has(path) ? borrowModule(path, loaded) : text);
  let { inputs, files } = await attempt(borrow);
  if (files.some(({ importsLater }) => importsLater) || loaded) {
    const formatOf = (path: string) => inputs[relative(dirname(main), path).replaceAll(sep, '/')]?.format;
    ({ files } = await attempt((text, path) =>
      loaded?.has(path) ? borrow(text, path) : text + lendModule(path, formatOf(path)),
    ));
  }
  const sources = Object.keys(inputs).map((name) => resolve(dirname(main), name.replace(/\?\w+$/, '')));
  for (const path of [...sources, ...settingsFiles(dirname(main))]) checkInput(path);
  for (const { path, code } of files) writing(path, () => writeFileSync(path, code));
  return { urls: names.map((name) => pathToFileURL(join(folder, name + BUNDLE_ENDING)).href), sources };
}

/** The compiler reads these too, but does not list them among its inputs. */
function settingsFiles(folder: string): string[] {
  const here = ['package.json', 'tsconfig.json', 'jsconfig.json'].map((name) => join(folder, name));
  return dirname(folder) === folder ? here : [...here, ...settingsFiles(dirname(folder))];
}

async function compile(entry: string, options: BuildOptions) {
  try {
    return await build({
      ...options,
      absWorkingDir: dirname(entry),
      bundle: true,
      write: false,
      metafile: true,
      format: 'esm',
      platform: 'node',
      target: 'node20',
      // Pick the same file of a package as Node would.
      conditions: ['module-sync'],
      mainFields: ['main'],
      resolveExtensions: ['.tsx', '.ts', '.jsx', '.js', '.css', '.json', '.node'],
      logLevel: 'silent',
    });
  } catch (error) {
    const [first] = (error as BuildFailure).errors ?? [];
    if (!first) throw error;
    if (!first.location) throw new InputError(`${relative('.', entry)}: ${first.text}`);
    const { file, line, column } = first.location;
    throw new InputError(`${relative('.', resolve(dirname(entry), file))}:${line}:${column + 1}: ${first.text}`);
  }
}

let scratch: string | undefined;

/** A folder that lasts until this process ends. */
export function scratchFolder(): string {
  if (scratch === undefined) {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'shufflekit-')));
    process.once('exit', () => removeLeftover(folder));
    scratch = folder;
  }
  return scratch;
}
