import { cpSync, existsSync, lstatSync, mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join, parse, posix, relative, resolve } from 'node:path';
import { InputError } from '../../../sim/core/input/errors.ts';
import { commitOf, git } from './git.ts';
import { manifestIn } from './packages.ts';

const TREE_ENTRY = /^\d+ (\w+) (\w+)\t(.*)$/s;

const within = (folder: string, paths: string[]) => paths.map((path) => posix.join(folder, path));
const isRepository = (folder: string) => existsSync(join(folder, '.git'));

/**
 * Writes out a commit through an index of its own, and lists its files. `git worktree` would leave a record in the
 * user's repository.
 */
export async function copyCommit(root: string, commit: string, target: string): Promise<string[]> {
  mkdirSync(target, { recursive: true });
  const env = { GIT_INDEX_FILE: `${target}.shufflekit-index` };
  const plainIndex = ['-c', 'core.splitIndex=false', '-c', 'core.sparseCheckout=false'];
  await git(root, [...plainIndex, 'read-tree', commit], env);
  await git(root, [...plainIndex, `--work-tree=${target}`, 'checkout-index', '--all'], env);
  rmSync(env.GIT_INDEX_FILE, { force: true });
  const paths: string[][] = [];
  for (const entry of (await git(root, ['ls-tree', '-r', '-z', commit])).split('\0')) {
    const [, kind, id, path] = TREE_ENTRY.exec(entry) ?? [];
    if (kind === 'blob') paths.push([path!]);
    if (kind !== 'commit' || !isRepository(join(root, path!))) continue;
    const submodule = join(root, path!);
    if (!(await commitOf(submodule, id!))) {
      const fetch = `git -C ${relative('.', submodule) || '.'} fetch origin ${id}`;
      throw new InputError(`the submodule ${path} lacks the commit that base has it at. Run \`${fetch}\`.`);
    }
    paths.push(within(path!, await copyCommit(submodule, id!, join(target, path!))));
  }
  return paths.flat();
}

/** Copies and lists the files as they are now, edited and untracked ones too, but none that git ignores. */
export async function copyWorkingTree(root: string, target: string, signal?: AbortSignal): Promise<string[]> {
  mkdirSync(target, { recursive: true });
  const listed = await git(root, [
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
    '-x',
    'node_modules',
  ]);
  const paths: string[][] = [];
  for (const path of new Set(listed.split('\0').filter(Boolean))) {
    signal?.throwIfAborted();
    const [from, to] = [join(root, path), join(target, path)];
    const found = lstatSync(from, { throwIfNoEntry: false });
    if (found?.isFile() || found?.isSymbolicLink()) {
      await cp(from, to, { verbatimSymlinks: true });
      paths.push([path]);
    } else if (isRepository(from)) paths.push(within(path, await copyWorkingTree(from, to, signal)));
  }
  return paths.flat();
}

/** Those of some paths that are a plain file in one tree, and in the other have different contents or none. */
export function changedFiles(paths: string[], baseRoot: string, headRoot: string): Set<string> {
  const contentsOf = (path: string) => (existsSync(path) && lstatSync(path).isFile() ? readFileSync(path) : undefined);
  return new Set(
    [...new Set(paths)].filter((path) => {
      const [base, head] = [contentsOf(join(baseRoot, path)), contentsOf(join(headRoot, path))];
      return base && head ? !base.equals(head) : base !== head;
    }),
  );
}

/**
 * A dependency such as `file:../tools-1.0.0.tgz` lies outside the repository, so a copy of the repository lacks it.
 * pnpm locks even an absolute path as such a relative one.
 * `mirror` stands for the root of the file system, and `folder` is where the package lies in the real one.
 */
export function copyTarballs(mirror: string, folder: string): void {
  const { dependencies, devDependencies } = manifestIn(mirrored(mirror, folder)) ?? {};
  for (const source of Object.values({ ...dependencies, ...devDependencies })) {
    if (!String(source).startsWith('file:')) continue;
    const path = resolve(folder, String(source).slice('file:'.length));
    const copy = mirrored(mirror, path);
    if (statSync(path, { throwIfNoEntry: false })?.isFile() && !existsSync(copy)) cpSync(path, copy);
  }
}

export function mirrored(mirror: string, path: string): string {
  return join(mirror, path.slice(parse(path).root.length));
}
