// Both sides of `--base` are copies, installed and built alike. Measuring the working tree in place would time
// whatever was last built there, and a stale build would hide the very change under test.
import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, sep } from 'node:path';
import { InputError, RunError } from '../../../sim/core/input/errors.ts';
import { type FoundFile, matchFiles } from '../../../sim/host/files/find-files.ts';
import { SUITE_KINDS } from '../suites/open-suite.ts';
import { buildSteps, runStep } from './build-steps.ts';
import { changedFiles, copyCommit, copyTarballs, copyWorkingTree, mirrored } from './copy-tree.ts';
import { acceptedSince, type BaseCommit, describeWorkingTree, findBase, lendHistory } from './git.ts';
import { type Layout, locateSuites, pathInside } from './packages.ts';

interface CheckoutRequest {
  ref: string;
  mergeBase: boolean;
  words: string[];
  setup: string[];
  prepare: string | undefined;
  signal: AbortSignal | undefined;
  onNotice: ((note: string) => void) | undefined;
}

export interface Copy {
  side: 'base' | 'head';
  /** Stands for the root of the file system. */
  mirror: string;
  root: string;
  /** The counterpart of the current folder. */
  folder: string;
}

/** Paths of files are from the top of the repository. */
export interface Checkouts extends Pick<Layout, 'suites' | 'setup'> {
  base: Copy;
  head: Copy;
  baseCommit: BaseCommit;
  /** What the commits since base accept. */
  accept: string[];
  /** Head comes prepared. Base waits until head is known to be worth it. */
  prepareBase(): Promise<void>;
  workingTree: { commit?: string; dirty?: boolean };
  /** Those that a folder or a glob gives at base alone. */
  removedSuites: FoundFile[];
  changed: Set<string>;
  /** Where a file of either copy lies in the repository. */
  realPath(path: string): string;
  /** The copies are gone by the time a message is read, so it names their files as `head:src/sort.ts`. */
  shorten(text: string): string;
}

/** Runs `work` on copies of a commit and of the working tree, and removes them whatever happens. */
export async function withCheckouts<T>(request: CheckoutRequest, work: (copies: Checkouts) => Promise<T>): Promise<T> {
  const layout = await locateSuites(request.words, request.setup);
  const { root, suites, setup } = layout;
  const baseCommit = await findBase(root, request.ref, request.mergeBase);
  const { commit } = baseCommit;
  const workingTree = await describeWorkingTree(root);
  const accept = workingTree.commit ? await acceptedSince(root, commit) : [];

  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'shufflekit-compare-')));
  const [base, head] = (['base', 'head'] as const).map((side): Copy => {
    const mirror = join(scratch, side);
    const copy = mirrored(mirror, root);
    return { side, mirror, root: copy, folder: join(copy, layout.workingPath) };
  }) as [Copy, Copy];
  const shorten = (text: string) => [base, head].reduce(withShortPaths, text);
  const realPath = (path: string) => path.replace(base.root, () => root).replace(head.root, () => root);
  const remove = () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  process.once('exit', remove);
  try {
    const paths = [
      ...(await copyCommit(root, commit, base.root)),
      ...(await copyWorkingTree(root, head.root, request.signal)),
    ];
    const changed = changedFiles(paths, base.root, head.root);
    const removedSuites = suitesOnlyAt(base, request.words, layout);
    await lendHistory(root, commit, base.root);
    await lendHistory(root, workingTree.commit ?? commit, head.root);

    await prepareCopy(head, layout, request);
    // Git ignores these, and the build did not make them.
    for (const path of request.words.length > 0 ? [...suites.map(({ path }) => path), ...setup] : []) {
      if (!existsSync(join(head.root, path))) cpSync(join(root, path), join(head.root, path));
    }
    const prepareBase = () => prepareCopy(base, layout, request);
    const files = { suites, setup, removedSuites, changed, realPath, shorten };
    return await work({ base, head, baseCommit, workingTree, accept, prepareBase, ...files });
  } catch (error) {
    if (error instanceof RunError) throw new RunError(shorten(error.message), error.frames.map(shorten));
    throw error instanceof InputError ? new InputError(shorten(error.message)) : error;
  } finally {
    process.off('exit', remove);
    remove();
  }
}

function withShortPaths(text: string, { side, root }: Copy): string {
  // Either spelling of the path may contain the other.
  const [longer, other] = [root, relative('.', root)].sort((a, b) => b.length - a.length);
  return text.replaceAll(longer + sep, `${side}:`).replaceAll(other + sep, `${side}:`);
}

function suitesOnlyAt({ mirror, root }: Copy, words: string[], { suites }: Layout): FoundFile[] {
  if (suites[0]!.prefix === '') return [];
  const here = mirrored(mirror, realpathSync('.'));
  return matchFiles(words, SUITE_KINDS, here).flatMap(({ path, prefix }) => {
    const inside = pathInside(root, join(here, path));
    return inside === undefined || suites.some((suite) => suite.prefix === prefix) ? [] : [{ path: inside, prefix }];
  });
}

async function prepareCopy(copy: Copy, layout: Layout, { prepare, signal, onNotice }: CheckoutRequest): Promise<void> {
  const { side, mirror, root, folder } = copy;
  mkdirSync(folder, { recursive: true });
  const suites = layout.suites.map(({ path }) => join(root, path));
  const steps = prepare === undefined ? await buildSteps(root, suites) : [{ command: prepare, folder }];
  for (const step of steps.filter(({ command }) => command.trim())) {
    const place = relative(root, step.folder);
    copyTarballs(mirror, join(layout.root, place));
    onNotice?.(`Preparing ${side}: ${step.command}${step.folder === folder ? '' : ` (in ${place || '.'})`}`);
    await runStep(step, side, signal);
  }
}
