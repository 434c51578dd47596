// Results are shared and committed, so they tell of no place on the machine that made them.
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { unescape as decodeEscapes } from 'node:querystring';
import { gatherFiles, type Texts } from './gather-files.ts';

/** What repeats a failure must stay to the letter. So must `prepare`, which runs elsewhere, and the texts in `files`. */
const VERBATIM_FIELDS = ['seed', 'moves', 'counterexample', 'arguments', 'prepare'];
/** A path starts a text or a word. */
const START = String.raw`(?<![\p{L}\p{N}_.~/\\-])`;
const TWO_FOLDERS = String.raw`(/[^/\s'"()]+/[^/\s'"():,]+)`;

const slashed = (path: string): string => path.replaceAll(sep, '/');
const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
// `/api` or `/home/menu` may be any text of the user's, so one folder proves nothing.
const isDeep = (path: string): boolean => dirname(path) !== dirname(dirname(path));

/** The document with each path of this machine, in a field, a name or a message, as seen from the working folder. */
export function withRelativePaths<Document>(document: Document): Document {
  const shorten = pathShortener();
  // Copies only what changes, since a document may hold millions of numbers.
  function visit(value: unknown, field = ''): unknown {
    if (typeof value === 'string') return VERBATIM_FIELDS.includes(field) ? value : shorten(value);
    if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
    if (Array.isArray(value)) return VERBATIM_FIELDS.includes(field) ? value : visitList(value);
    const record = value as Record<string, unknown>;
    let changes: Map<string, [string, unknown]> | undefined;
    for (const key in record) {
      const item = field === 'files' ? record[key] : visit(record[key], key);
      const name = shorten(key);
      if (name === key && Object.is(item, record[key])) continue;
      changes ??= new Map();
      changes.set(key, [name, item]);
    }
    if (!changes) return value;
    const entries = Object.entries(record).map((entry) => changes.get(entry[0]) ?? entry);
    return Object.setPrototypeOf(Object.fromEntries(entries), Object.getPrototypeOf(value));
  }
  function visitList(list: unknown[]): unknown[] {
    let copy: unknown[] | undefined;
    for (let index = 0; index < list.length; index++) {
      const item = visit(list[index]);
      if (Object.is(item, list[index])) continue;
      copy ??= [...list];
      copy[index] = item;
    }
    return copy ?? list;
  }
  return visit(document) as Document;
}

function pathShortener(): (text: string) => string {
  const here = process.cwd();
  const fromHere = (path: string) => slashed(relative(here, path)) || '.';
  const shortNames = new Map<string, string>();
  function learn(folder: string, name: string): void {
    // The last is how a quoted path looks on Windows.
    const spellings = [folder, slashed(folder), folder.replaceAll('\\', '\\\\')];
    for (const spelling of spellings) shortNames.set(spelling, name);
  }
  if (isDeep(homedir())) learn(homedir(), '~');
  for (let folder = here; folder !== dirname(folder); folder = dirname(folder)) {
    if (folder === here || isDeep(folder)) learn(folder, fromHere(folder));
  }
  const known = [...shortNames.keys()].sort((a, b) => b.length - a.length).map(literal);
  const folders = new RegExp(
    String.raw`${START}(?:(${known.join('|') || '(?!)'})(?![\p{L}\p{N}_-]|\.\w)([/\\]*)|${TWO_FOLDERS})`,
    'gu',
  );

  return (text) => {
    if (!text.includes('/') && !text.includes(sep)) return text;
    // A name alone may be opened again, so it gets no `~`.
    if (isAbsolute(text) && isDeep(text) && existsSync(text)) {
      return fromHere(join(realpathSync(dirname(text)), basename(text)));
    }
    const plain = withoutUrls(text);
    const short = plain.replace(folders, (whole, folder?: string, slash?: string, other?: string) => {
      if (other) return existsSync(other) ? fromHere(other) : whole;
      const name = shortNames.get(folder!)!;
      return name === '.' && slash ? '' : name + (slash && '/');
    });
    return short === plain ? text : short;
  };
}

/** The text with its `file:` URLs as plain paths. */
function withoutUrls(text: string): string {
  return text.replace(/file:\/\/(?:\/(?=[a-z]:))?(\S+)/gi, (_, path: string) => decodeEscapes(path));
}

/** A result's `files`, also under the absolute names that its model asks for and that the result has cut short. */
export function filesAsNamed(stored: Texts, namedBy: (texts: Readonly<Texts>) => string[]): Texts {
  const longestFirst = Object.keys(stored).sort((a, b) => b.length - a.length);
  function storedName(name: string): string | undefined {
    const isEnding = (other: string) => slashed(name).endsWith(`/${other.replace(/^(\.\.\/|~\/)+/, '')}`);
    return [withRelativePaths(name), ...longestFirst.filter(isEnding)].find((other) => Object.hasOwn(stored, other));
  }
  const cutNames = (texts: Readonly<Texts>) => namedBy(texts).filter((name) => isAbsolute(name) && storedName(name));
  return gatherFiles([], cutNames, Object.assign(Object.create(null), stored), (name) => stored[storedName(name)!]!);
}
