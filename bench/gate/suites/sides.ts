// Which code each side runs. Whatever base is given from head is compared with itself, so nothing is given on a guess.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { LOCKS } from 'package-manager-detector';
import { globSync } from 'tinyglobby';
import type { FoundFile } from '../../../sim/host/files/find-files.ts';
import { checkInput } from '../../../sim/host/files/protect-inputs.ts';
import { type Checkouts, type Copy, withCheckouts } from '../checkout/checkouts.ts';
import type { ComparePlan } from '../compare-options.ts';
import type { Comparison } from '../documents.ts';
import { isSuiteError, throwUnlessAccepted } from '../verdict.ts';
import { type Case, checkDeclared, openSuite, packageRootFor, SUITE_KINDS, someCases } from './open-suite.ts';

export interface SideCase extends Case {
  /** Equal on both sides if the suite and all the sources that it imports are. */
  digest: string | undefined;
}

/** What to measure, and what the document says of it. */
export interface Sides {
  head: SideCase[];
  /** The cases of base's own suites, each of which the gate must account for. */
  base: SideCase[];
  /** Head's cases on base's code, which may lack what they need. They are tried before base's own. */
  borrowed: SideCase[];
  /** Those of head's cases whose suites were to run on both sides. */
  shared: Set<SideCase>;
  /** Base's files that do not load, so that their cases are unknown. */
  broken: string[];
  accept: string[];
  described: Pick<Comparison, 'base' | 'head' | 'borrowedFiles' | 'differingFiles'>;
  /** Where a file that was run lies among the user's own. */
  realPath(path: string): string;
  /** Says why something does not run on base, and throws any other error. */
  explain(error: unknown): undefined;
}

/** Paths are from the top of the repository. */
interface Opened {
  cases: SideCase[];
  files: string[];
}

export async function withSides<T>(plan: ComparePlan, work: (sides: Sides) => Promise<T>): Promise<T> {
  const { baseRef: ref, baseFile, words, loading, mergeBase, prepare, onNotice, settings } = plan;
  if (ref === undefined) return work(await sidesOfFiles(baseFile!, words[0]!, plan));
  const request = { ref, mergeBase, words, setup: loading.setup, prepare, onNotice, signal: settings.signal };
  return withCheckouts(request, async (checkouts) => work(await sidesOfCheckouts(checkouts, plan)));
}

async function sidesOfFiles(baseFile: string, file: string, plan: ComparePlan): Promise<Sides> {
  async function open(side: 'base' | 'head', path: string): Promise<SideCase[]> {
    const source = { side, path, prefix: '', packageRoot: packageRootFor(path) };
    const { cases, sources } = await openSuite(source, plan.loading, plan.settings);
    // Files in two folders may find different packages.
    return withDigest(cases, dirname(baseFile) === dirname(file) ? sources : undefined);
  }
  return {
    head: someCases(await open('head', file), [file]),
    base: await open('base', baseFile),
    borrowed: [],
    shared: new Set(),
    broken: [],
    accept: plan.accept,
    described: { base: { file: baseFile }, head: { file } },
    realPath: (path) => path,
    explain: explainer(plan, (text) => text),
  };
}

async function sidesOfCheckouts(checkouts: Checkouts, plan: ComparePlan): Promise<Sides> {
  const { base, head, suites, setup, changed } = checkouts;
  const accept = [...new Set([...plan.accept, ...checkouts.accept])];
  const explain = explainer(plan, checkouts.shorten);
  const open = (copy: Copy, suite: FoundFile) => openIn(copy, suite, checkouts, plan);

  // First, so that a fault in head's suite costs no install of base.
  const heads = new Map<FoundFile, Opened>();
  for (const suite of suites) {
    heads.set(suite, await open(head, suite));
    checkDeclared({ ...suite, path: join(head.root, suite.path) }, heads.get(suite)!.cases, plan.onNotice);
  }
  const headCases = someCases(casesOf(heads.values()), plan.words);
  await checkouts.prepareBase();

  const entries = [...setup, ...suites.map(({ path }) => path)];
  // Git may ignore a suite, which then is among no changes.
  const lacking = new Set([...entries, ...changed].filter((path) => baseLacks(path, checkouts)));
  const named = [...setup, ...namedFiles(plan.suiteFiles ?? [], checkouts)];
  const differing = ({ path }: FoundFile) => [path, ...named].filter((one) => changed.has(one) || lacking.has(one));
  const needsSetup = setup.some((path) => lacking.has(path));
  // shufflekit's own suite is part of its build.
  const toBorrow = suites.filter(
    ({ path }) => plan.words.length > 0 && (plan.suite === 'head' || needsSetup || lacking.has(path)),
  );

  if (needsSetup) give(lacking, checkouts);
  const [owns, broken] = [new Map<FoundFile, Opened>(), [] as string[]];
  for (const suite of [...suites.filter(({ path }) => !lacking.has(path)), ...checkouts.removedSuites]) {
    try {
      owns.set(suite, await open(base, suite));
    } catch (error) {
      const name = suite.prefix.replace(/ > $/, '') || suite.path;
      if (suites.includes(suite)) throwUnlessAccepted(error, name, accept);
      explain(error);
      broken.push(name);
    }
  }

  // Only now, so that base's own suites were bundled from base's own files.
  if (toBorrow.length > 0) give(new Set([...lacking, ...toBorrow.flatMap(differing)]), checkouts);
  const [borrowed, lent] = [[] as SideCase[], new Set<string>()];
  const lostSuite = [...changed].find((path) => isNamedAsSuite(path) && !existsSync(join(head.root, path)));
  for (const suite of toBorrow) {
    const [opened, own] = [await open(base, suite).catch(explain), owns.get(suite)];
    if (!opened) continue;
    const novel = opened.files.filter((path) => lacking.has(path));
    // A new file where an old one was dropped may be the code under test, moved. Base's own cases still time the old.
    const isUnnamed = (path: string) => !differing(suite).includes(path);
    const hasMoved = novel.some(isUnnamed) && own?.files.some((path) => !opened.files.includes(path));
    // If the suite was renamed as well, base has no cases of that name to stand in.
    if (lostSuite && lacking.has(suite.path) && novel.some(isUnnamed)) {
      plan.onNotice?.(
        `Not run on base: ${suite.path} is new and ${lostSuite} is gone, so ${novel.find(isUnnamed)} may be the code ` +
          'under test, moved. If it is a helper, name it with --suite-files.',
      );
      continue;
    }
    const kept = new Set(hasMoved ? own!.cases.map(({ name }) => name) : []);
    const cases = opened.cases.filter(({ name }) => !kept.has(name));
    borrowed.push(...cases);
    if (cases.length > 0) for (const path of [...differing(suite), ...novel]) lent.add(path);
  }

  const { file, files } = plan.given;
  const isNew = entries.some((path) => lacking.has(path));
  return {
    head: headCases,
    base: casesOf(owns.values()),
    borrowed,
    shared: new Set(casesOf(toBorrow.map((suite) => heads.get(suite)!))),
    broken,
    accept,
    realPath: checkouts.realPath,
    explain,
    described: {
      base: { file, ref: plan.baseRef, ...checkouts.baseCommit, ...(isNew && { borrowedSuite: true }) },
      head: { file, files, ...checkouts.workingTree },
      borrowedFiles: [...lent].sort(),
      differingFiles: [...new Set(suites.filter((suite) => !toBorrow.includes(suite)).flatMap(differing))].sort(),
    },
  };
}

async function openIn(
  copy: Copy,
  { path, prefix }: FoundFile,
  checkouts: Checkouts,
  plan: ComparePlan,
): Promise<Opened> {
  const { side, root, folder } = copy;
  const file = join(root, path);
  const source =
    plan.words.length > 0 ? { path: file, packageRoot: packageRootFor(file) } : { path: undefined, packageRoot: root };
  const loading = { ...plan.loading, setup: checkouts.setup.map((path) => join(root, path)) };
  const { cases, sources } = await openSuite({ ...source, prefix, side, folder }, loading, plan.settings);
  const manifests = ['package.json', ...Object.keys(LOCKS)];
  // Packages are not among the sources. Nor is shufflekit, even in a checkout of its own.
  const samePackages =
    source.packageRoot !== root && ![...checkouts.changed].some((path) => manifests.includes(path.split('/').at(-1)!));
  for (const path of sources) checkInput(checkouts.realPath(path));
  const files = sources.map((path) => inTree(root, path));
  return { cases: withDigest(cases, samePackages ? sources : undefined), files };
}

const casesOf = (suites: Iterable<Opened>) => [...suites].flatMap(({ cases }) => cases);
const isNamedAsSuite = (path: string) => SUITE_KINDS.includes(path.split('.').at(-2) ?? '');
const inTree = (root: string, path: string) => relative(root, path).replaceAll(sep, '/');

function withDigest(cases: Case[], sources: string[] = []): SideCase[] {
  const paths = sources.filter((path) => existsSync(path));
  const hashOf = (contents: Buffer | string) => createHash('sha256').update(contents).digest('hex');
  const digest = paths.length > 0 ? hashOf(paths.map((path) => hashOf(readFileSync(path))).join()) : undefined;
  return cases.map((info) => ({ ...info, digest }));
}

function explainer({ onNotice }: ComparePlan, shorten: (text: string) => string): Sides['explain'] {
  return (error) => {
    if (!isSuiteError(error)) throw error;
    onNotice?.(`Does not run on base: ${shorten(error.message)}`);
    return undefined;
  };
}

/** A file has no place at base if one of its folders is a file there. */
function baseLacks(path: string, { base, changed }: Checkouts): boolean {
  const folders = path.split('/').map((_, depth, parts) => parts.slice(0, depth).join('/'));
  return !existsSync(join(base.root, path)) && !folders.some((folder) => changed.has(folder));
}

function namedFiles(globs: string[], { base, head }: Checkouts): string[] {
  return [base, head].flatMap(({ root, folder }) =>
    globSync(globs, { cwd: folder, absolute: true, ignore: ['**/node_modules/**'] }).map((path) => inTree(root, path)),
  );
}

/** Makes some of base's files as they are at head, be that absent. */
function give(paths: Set<string>, { base, head }: Checkouts): void {
  for (const path of paths) {
    const [from, to] = [join(head.root, path), join(base.root, path)];
    rmSync(to, { force: true });
    if (existsSync(from)) cpSync(from, to, { verbatimSymlinks: true });
  }
}
