import { existsSync, lstatSync, mkdirSync, rmSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { git } from './git.ts';

const SUBMODULE_ENTRY = /^160000 commit (\w+)\t(.*)$/s;

const isRepository = (folder: string) => existsSync(join(folder, '.git'));

/** Writes out a commit through an index of its own. `git worktree` would leave a record in the user's repository. */
export async function copyCommit(root: string, commit: string, target: string): Promise<void> {
  mkdirSync(target, { recursive: true });
  const env = { GIT_INDEX_FILE: `${target}.shufflekit-index` };
  const plainIndex = ['-c', 'core.splitIndex=false', '-c', 'core.sparseCheckout=false'];
  await git(root, [...plainIndex, 'read-tree', commit], env);
  await git(root, [...plainIndex, `--work-tree=${target}`, 'checkout-index', '--all'], env);
  rmSync(env.GIT_INDEX_FILE, { force: true });
  for (const entry of (await git(root, ['ls-tree', '-r', '-z', commit])).split('\0')) {
    const [, pinned, path] = SUBMODULE_ENTRY.exec(entry) ?? [];
    if (pinned && path && isRepository(join(root, path)))
      await copyCommit(join(root, path), pinned, join(target, path));
  }
}

/** Copies the files as they are now, edited and untracked ones too, but none that git ignores. */
export async function copyWorkingTree(root: string, target: string, signal?: AbortSignal): Promise<void> {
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
  for (const path of new Set(listed.split('\0').filter(Boolean))) {
    signal?.throwIfAborted();
    const [from, to] = [join(root, path), join(target, path)];
    const found = lstatSync(from, { throwIfNoEntry: false });
    if (found?.isFile() || found?.isSymbolicLink()) await cp(from, to, { verbatimSymlinks: true });
    else if (isRepository(from)) await copyWorkingTree(from, to, signal);
  }
}
