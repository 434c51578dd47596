// Everything here only reads the repository.
import { execFile } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { promisify } from 'node:util';
import { InputError, quote, RunError } from '../../sim/input/errors.ts';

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

export async function resolveCommit(root: string, ref: string): Promise<string> {
  const commitOf = (name: string) =>
    git(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`]).catch(() => undefined);
  const commit = await commitOf(ref);
  if (commit) return commit;
  let advice = 'Check its spelling, or run `git fetch`.';
  if (await commitOf(`origin/${ref}`)) advice = `Did you mean ${quote(`origin/${ref}`)}?`;
  else if ((await git(root, ['rev-parse', '--is-shallow-repository'])) === 'true') {
    advice = 'This clone is shallow: run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`.';
  }
  throw new InputError(`git knows no commit ${quote(ref)}. ${advice}`);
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
