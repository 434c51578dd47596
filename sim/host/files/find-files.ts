import { existsSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { globSync, isDynamicPattern } from 'tinyglobby';
import { InputError } from '../../core/input/errors.ts';

const MOST_FILES = 1000;
const SOURCE_EXTENSIONS = '{js,mjs,cjs,jsx,ts,mts,cts,tsx}';
const NOT_OURS = ['**/node_modules/**', '**/*.d.{ts,mts,cts}'];

export interface FoundFile {
  path: string;
  /** Goes before the names in the file, to keep them apart from those in others. Empty for a file given alone. */
  prefix: string;
}

/**
 * The files that a command was given as files, folders and globs, each once. A folder gives the sources that are named
 * for one of the `kinds`, as `sort.bench.ts` is for `bench`. A word that starts with `!` leaves files out.
 */
export function findFiles(words: readonly string[], kinds: readonly string[]): FoundFile[] {
  if (!Array.isArray(words) || words.some((word) => typeof word !== 'string' || word === '')) {
    throw new InputError('files must be a list of files, folders and globs');
  }
  // A missing file counts, so that its reader says what is wrong with it.
  const isPlainFile = (word: string) => (existsSync(word) ? !isFolder(word) : !isDynamicPattern(slashed(word)));
  if (words.length === 1 && isPlainFile(words[0]!)) return [{ path: words[0]!, prefix: '' }];
  for (const word of words.filter((word) => !word.startsWith('!'))) {
    if (expand(word, kinds, '.').length > 0) continue;
    if (isFolder(word)) throw new InputError(`${word} holds no file with a name like NAME.${kinds[0]}.ts`);
    throw new InputError(isDynamicPattern(word) ? `no file matches ${word}` : `cannot read ${word}: no such file`);
  }
  const found = matchFiles(words, kinds, '.');
  if (found.length === 0 || found.length > MOST_FILES) {
    throw new InputError(`give from 1 to ${MOST_FILES} files; these words come to ${found.length}: ${words.join(' ')}`);
  }
  return found;
}

/** What the words match as seen from another folder, which may be nothing. Paths are relative to that folder. */
export function matchFiles(words: readonly string[], kinds: readonly string[], from: string): FoundFile[] {
  const pathsOf = (word: string) => expand(word, kinds, from);
  const realOf = (path: string) => realpathSync(resolve(from, path));
  const unwanted = words.filter((word) => word.startsWith('!')).flatMap((word) => pathsOf(word.slice(1)));
  const seen = new Set(unwanted.map(realOf));
  return words
    .filter((word) => !word.startsWith('!'))
    .flatMap(pathsOf)
    .filter((path) => !seen.has(realOf(path)) && seen.add(realOf(path)))
    .map((path) => ({ path, prefix: `${path} > ` }));
}

/** One spelling for each path, since names are made of it. */
function expand(word: string, kinds: readonly string[], from: string): string[] {
  const tidy = (path: string) => slashed(relative(from, resolve(from, path)));
  const pattern = slashed(isAbsolute(word) ? relative('.', word) || '.' : word);
  const place = resolve(from, pattern);
  if (isFolder(place)) {
    const patterns = kinds.map((kind) => `**/*.${kind}.${SOURCE_EXTENSIONS}`);
    const paths = globSync(patterns, { cwd: place, ignore: [...NOT_OURS, '**/dist/**'] });
    return paths.sort().map((path) => tidy(join(place, path)));
  }
  if (existsSync(place)) return [tidy(place)];
  return globSync(pattern, { cwd: from, ignore: NOT_OURS, expandDirectories: false }).sort().map(tidy);
}

const slashed = (path: string): string => path.replaceAll(sep, '/');
const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();
