// One rule keeps inputs safe: while a job runs, reading a file that it would replace is an error. The list of those
// files is in the environment, so that it holds in every thread and child process too.
import fs, { existsSync, fstatSync, type PathLike, rmSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../../core/input/errors.ts';
import { identityOf, inodeOf } from './follow-links.ts';

const VARIABLE = 'SHUFFLEKIT_OUTPUTS';

interface Outputs {
  /** Files that are only written. */
  replaced?: unknown[];
  /** Files that the job also reads back, such as a checkpoint. */
  kept?: unknown[];
}

interface Output {
  name: string;
  path: string;
  isKept: boolean;
  /** A file that a refused reader leaves, since users' code may catch the error, or a property may fail with it. */
  mark: string;
}

/** The marks of the outputs that this thread writes. */
const ownMarks = new Set<string>();
let isWatching = false;

const outputs = (): Output[] => JSON.parse(process.env[VARIABLE] || '[]');
const refusal = ({ name }: Output) =>
  new InputError(`${name} is named for two purposes: it is read as an input, which writing it would lose`);

function setOutputs(list: Output[]): void {
  if (list.length > 0) process.env[VARIABLE] = JSON.stringify(list);
  else delete process.env[VARIABLE];
}

/** Refuses reads of these files until the returned function is called. One that does not exist yet can lose nothing. */
export function reserveOutputs({ replaced = [], kept = [] }: Outputs): () => void {
  const added = [...replaced, ...kept]
    .filter((name): name is string => typeof name === 'string' && existsSync(name))
    .map((name) => {
      const mark = join(tmpdir(), `shufflekit-read-${crypto.randomUUID()}`);
      return { name, path: resolve(name), isKept: kept.includes(name), mark };
    });
  for (const { mark } of added) ownMarks.add(mark);
  setOutputs([...outputs(), ...added]);
  return () => {
    setOutputs(outputs().filter(({ mark }) => !added.some((output) => output.mark === mark)));
    for (const { mark } of added) {
      ownMarks.delete(mark);
      rmSync(mark, { force: true });
    }
  };
}

/** Call before reading a path or a descriptor. `mayBeKept` is for a reader that jobs use on their own kept files. */
export function checkInput(file: string | number, mayBeKept = false): void {
  const candidates = outputs().filter(({ isKept, mark }) => !(mayBeKept && isKept && ownMarks.has(mark)));
  if (candidates.length === 0) return;
  const identity = typeof file === 'number' ? inodeOf(fstatSync(file, { bigint: true })) : identityOf(file);
  const clashes = candidates.filter(({ path }) => identityOf(path) === identity);
  for (const { mark } of clashes) if (!existsSync(mark)) writeFileSync(mark, '');
  if (clashes[0]) throw refusal(clashes[0]);
}

/** The error for an output that any thread has tried to read, if there is one: among all, or for `path` alone. */
export function refusedRead(path?: string): InputError | undefined {
  const read = outputs().find((output) => existsSync(output.mark) && (!path || resolve(path) === output.path));
  return read && refusal(read);
}

/**
 * Holds users' code to the rule, when it opens files by itself. A program's own thread is left alone: what it reads
 * while a job runs is not the job's doing.
 */
export function watchReads({ evenOwnThread = false } = {}): void {
  if (isWatching || outputs().length === 0 || (ownMarks.size > 0 && !evenOwnThread)) return;
  isWatching = true;
  // Each name is looked up once, so that a benchmark which reads files keeps its speed.
  const cleared = new Set<unknown>();
  function check(file: PathLike | number): void {
    const isPath = typeof file === 'string' || file instanceof URL || Buffer.isBuffer(file);
    if (!isPath || cleared.has(String(file))) return;
    checkInput(file instanceof URL ? fileURLToPath(file) : String(file), true);
    cleared.add(String(file));
  }
  const readers = [
    ...['open', 'openSync', 'readFile', 'readFileSync', 'createReadStream'].map((name) => [fs, name] as const),
    ...['open', 'readFile'].map((name) => [fs.promises, name] as const),
  ];
  for (const [owner, name] of readers) {
    const apply = (read: () => unknown, self: unknown, args: [PathLike | number, unknown]) => {
      if (args[1] !== fs.constants.O_WRONLY) check(args[0]);
      return Reflect.apply(read, self, args);
    };
    Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), { apply }));
  }
  syncBuiltinESMExports();
}
