import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { InputError } from '../../../sim/core/input/errors.ts';
import { type FoundFile, findFiles, matchFiles } from '../../../sim/host/files/find-files.ts';
import { PACKAGE_ROOT } from '../../../sim/host/installation.ts';
import type { BundledSuite } from '../child/load-cases.ts';
import type { CaseInfo } from '../child/main.ts';
import { type ProcessSettings, SuiteProcess } from '../measure/suite-process.ts';
import type { Loading } from './bundle-suite.ts';

/** Where shufflekit's own suite lies in a built copy of the package. */
export const OWN_SUITE = 'dist/bench/own/suite.js';
/** As in `sort.bench.ts`. These are vitest's. */
export const SUITE_KINDS = ['bench', 'benchmark'];

interface SuiteSource {
  /** A user's file, or else the built suite of the copy at `packageRoot`. */
  path: string | undefined;
  prefix: string;
  /** The copy that `shufflekit` resolves to. Default: the running one. */
  packageRoot?: string;
  /** Where its processes run. Default: here. */
  folder?: string;
  side?: 'base' | 'head';
}

/** All that it takes to run a case. Its `name` is the one that reports show. */
export interface Case extends CaseInfo, Pick<SuiteSource, 'folder' | 'side'> {
  suite: BundledSuite;
  nameInSuite: string;
}

interface SuiteRequest {
  words: string[];
  loading: Loading;
  settings: ProcessSettings;
  onNotice: ((message: string) => void) | undefined;
}

export function findSuites(words: readonly string[]): FoundFile[] {
  if (words.join() === '.' && matchFiles(words, SUITE_KINDS, '.').length === 0) {
    throw new InputError(
      "no file below this folder has a name like NAME.bench.ts. Name your benchmark files, or give --built-in for shufflekit's own suite.",
    );
  }
  return findFiles(words, SUITE_KINDS);
}

/** The cases of some files, folders and globs, or with none of those, of shufflekit's own suite. */
export async function openSuites({ words, loading, settings, onNotice }: SuiteRequest): Promise<Case[]> {
  if (words.length === 0) return (await openSuite({ path: undefined, prefix: '' }, loading, settings)).cases;
  const cases: Case[] = [];
  for (const file of findSuites(words)) {
    const opened = await openSuite(file, loading, settings);
    checkDeclared(file, opened.cases, onNotice);
    cases.push(...opened.cases);
  }
  return someCases(cases, words);
}

/** One file among several may give no case only by skipping them, and not in silence. */
export function checkDeclared({ path, prefix }: FoundFile, cases: Case[], onNotice: SuiteRequest['onNotice']): void {
  if (cases.length > 0 || prefix === '') return;
  const name = prefix.replace(/ > $/, '');
  if (!/\.(skip|skipIf|runIf|todo)\b/.test(readFileSync(path, 'utf8'))) {
    throw new InputError(`${name} declares no case. If it is no benchmark, leave it out with '!${name}'.`);
  }
  onNotice?.(`Every case in ${name} is skipped.`);
}

export function someCases<Found extends Case>(cases: Found[], words: string[]): Found[] {
  if (cases.length > 0) return cases;
  throw new InputError(`there is nothing to run in ${words.join(' ')}: no bench() is declared, or each is skipped`);
}

/** Bundles a suite and lists its cases and the files that it is made of. None of its code runs in this process. */
export async function openSuite(
  { path, prefix, packageRoot = PACKAGE_ROOT, ...place }: SuiteSource,
  loading: Loading,
  settings: ProcessSettings,
): Promise<{ cases: Case[]; sources: string[] }> {
  const { suite, sources } =
    path === undefined
      ? ownSuite(packageRoot, loading)
      : await (await import('./bundle-suite.ts')).bundleSuite(path, packageRoot, loading, settings);
  const child = new SuiteProcess(suite.path, { ...settings, folder: place.folder });
  try {
    const listed = await child.ask('list', suite);
    const cases = listed.map((info) => ({
      ...info,
      ...place,
      suite,
      name: prefix + info.name,
      nameInSuite: info.name,
    }));
    return { cases, sources };
  } finally {
    await child.end();
  }
}

function ownSuite(packageRoot: string, { setup, define }: Loading): { suite: BundledSuite; sources: string[] } {
  if (setup.length + Object.keys(define).length > 0) throw new InputError('--define and --setup need a suite file');
  const path = resolve(packageRoot, OWN_SUITE);
  const suite = { url: pathToFileURL(path).href, path, setup: [], usesVitest: false, loadsAfresh: false };
  return { suite, sources: [] };
}

/** The copy of shufflekit that a file lies in or has installed, or else the running one. */
export function packageRootFor(file: string): string {
  try {
    return dirname(createRequire(resolve(file)).resolve('shufflekit/package.json'));
  } catch {
    return PACKAGE_ROOT;
  }
}
