// Everything here only reads the user's repository.
import { execFile } from 'node:child_process';
import { cpSync, existsSync, realpathSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { InputError, quote, RunError } from '../../../sim/core/input/errors.ts';

const SHA1_DIGITS = 40;
// A shallow clone follows one branch, so `--unshallow` alone would not bring the others.
const SHALLOW_ADVICE =
  "This clone is shallow: run `git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'`, or give actions/checkout `fetch-depth: 0`.";

export interface BaseCommit {
  commit: string;
  behindRef?: true;
}

/** The environment without what a git hook or `npm run` sets to point at the user's own tree. */
export function detachedEnvironment(): NodeJS.ProcessEnv {
  const pointsAtTree = /^(GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR)|npm_config_local_prefix|INIT_CWD)$/i;
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !pointsAtTree.test(name)));
}

export async function git(folder: string, args: string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
  try {
    // Without this flag, even `git status` rewrites the index.
    const { stdout } = await promisify(execFile)('git', ['--no-optional-locks', '-C', folder, ...args], {
      env: { ...detachedEnvironment(), ...env },
      maxBuffer: Infinity,
    });
    return stdout.replace(/\n$/, '');
  } catch (error) {
    const { code, stderr, message } = error as NodeJS.ErrnoException & { stderr?: string };
    const reason = code === 'ENOENT' ? 'it is not installed' : (stderr || message).trim().split('\n')[0];
    throw new RunError(`git failed: ${reason}`);
  }
}

export async function repositoryOf(folder: string): Promise<string> {
  try {
    return realpathSync(await git(folder, ['rev-parse', '--show-toplevel']));
  } catch (error) {
    throw new InputError(`--base needs a git repository around ${folder}; ${(error as RunError).message}`);
  }
}

export function commitOf(root: string, name: string): Promise<string | undefined> {
  return git(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`]).catch(() => undefined);
}

/** The commit to compare with. What `given` gained after head branched from it is not head's doing. */
export async function findBase(root: string, given: string, mergeBase: boolean): Promise<BaseCommit> {
  // As `git diff` spells the merge base.
  const ref = mergeBase ? given.replace(/\.\.\.(HEAD)?$/, '') : given;
  const unlessShallow = async (advice: string) =>
    (await git(root, ['rev-parse', '--is-shallow-repository'])) === 'true' ? SHALLOW_ADVICE : advice;
  const tip = await commitOf(root, ref);
  if (!tip) {
    const advice = (await commitOf(root, `origin/${ref}`))
      ? `Did you mean ${quote(`origin/${ref}`)}?`
      : await unlessShallow('Check its spelling, or run `git fetch`.');
    throw new InputError(`git knows no commit ${quote(ref)}. ${advice}`);
  }
  const commit = mergeBase ? await git(root, ['merge-base', tip, 'HEAD']).catch(() => undefined) : tip;
  if (commit) return { commit, ...(commit !== tip && { behindRef: true }) };
  const advice = await unlessShallow('They share no history.');
  throw new InputError(
    `git finds no merge base of ${quote(ref)} and HEAD. ${advice} --no-merge-base compares with ${quote(ref)} itself.`,
  );
}

/** The texts of the `Bench-Accept:` lines in the commits that HEAD has and `commit` lacks. */
export async function acceptedSince(root: string, commit: string): Promise<string[]> {
  const messages = await git(root, ['log', '--no-show-signature', '--format=%B', `${commit}..HEAD`, '--']);
  return [...messages.matchAll(/^[ \t]*Bench-Accept:[ \t]*(\S.*)$/gim)].map(([, text]) => text!.trim());
}

/** Makes a copy a repository of its own at `commit`, for builds that ask git. It reads the objects where they lie. */
export async function lendHistory(root: string, commit: string, copy: string): Promise<void> {
  const pathOf = async (name: string) => resolve(root, await git(root, ['rev-parse', '--git-path', name]));
  // The user's defaults for new repositories need not suit this one's objects, or the tags written below.
  const formats = {
    GIT_DEFAULT_HASH: commit.length > SHA1_DIGITS ? 'sha256' : 'sha1',
    GIT_DEFAULT_REF_FORMAT: 'files',
  };
  await git(copy, ['init', '--quiet', '--template='], formats);
  writeFileSync(join(copy, '.git/objects/info/alternates'), `${await pathOf('objects')}\n`);
  const shallow = await pathOf('shallow');
  if (existsSync(shallow)) cpSync(shallow, join(copy, '.git/shallow'));
  const tags = await git(root, ['for-each-ref', '--format=%(objectname) %(refname)', 'refs/tags']);
  if (tags) writeFileSync(join(copy, '.git/packed-refs'), `${tags}\n`);
  await git(copy, ['update-ref', '--no-deref', 'HEAD', commit]);
  await git(copy, ['read-tree', commit]);
}

/** The commit that a folder is at, and whether it has changes beyond it. Empty outside a repository. */
export async function describeWorkingTree(folder: string): Promise<{ commit?: string; dirty?: boolean }> {
  try {
    const commit = await git(folder, ['rev-parse', '--verify', 'HEAD']);
    return { commit, dirty: (await git(folder, ['status', '--porcelain'])) !== '' };
  } catch {
    return {};
  }
}
