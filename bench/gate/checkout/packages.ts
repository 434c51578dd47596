import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { globSync } from 'tinyglobby';
import { InputError } from '../../../sim/core/input/errors.ts';
import { readTextFile } from '../../../sim/host/files/files.ts';
import type { FoundFile } from '../../../sim/host/files/find-files.ts';
import { readJsonFile } from '../../../sim/host/files/read-json.ts';
import { MOST_SOURCE_MEGABYTES } from '../../../sim/host/user-code/bundle.ts';
import { findSuites, OWN_SUITE } from '../suites/open-suite.ts';
import { toolOf } from '../suites/other-tools.ts';
import { repositoryOf } from './git.ts';

interface Manifest {
  name?: string;
  scripts?: Record<string, string>;
  dependencies?: object;
  devDependencies?: object;
  peerDependencies?: object;
  workspaces?: string[] | { packages?: string[] };
}

export interface Package {
  folder: string;
  manifest: Manifest;
}

export function manifestIn(folder: string): Manifest | undefined {
  const path = join(folder, 'package.json');
  return existsSync(path) ? ((readJsonFile(path) ?? {}) as Manifest) : undefined;
}

/** The packages that hold a file, from the nearest to that at `root`. */
export function packagesAround(file: string, root: string): Package[] {
  const packages: Package[] = [];
  for (let folder = dirname(file); folder.length >= root.length; folder = dirname(folder)) {
    const manifest = manifestIn(folder);
    if (manifest) packages.push({ folder, manifest });
  }
  return packages;
}

export async function workspacesOf({ folder, manifest: { workspaces } }: Package): Promise<Package[]> {
  const pnpmFile = join(folder, 'pnpm-workspace.yaml');
  const declared = existsSync(pnpmFile) ? (await import('yaml')).parse(readFileSync(pnpmFile, 'utf8')) : workspaces;
  const globs: string[] = (Array.isArray(declared) ? declared : declared?.packages) ?? [];
  const manifests = globs.map((glob) => `${glob.replace(/\/$/, '')}/package.json`);
  return globSync(manifests, { cwd: folder, ignore: ['**/node_modules/**'] })
    .sort()
    .map((path) => join(folder, dirname(path)))
    .map((place) => ({ folder: place, manifest: manifestIn(place)! }));
}

/** The `wanted` packages and the workspaces that they depend on, each after those that it needs. */
export function inBuildOrder(wanted: Package[], workspaces: Package[]): Package[] {
  const [ordered, seen] = [[] as Package[], new Set<string>()];
  function visit(one: Package): void {
    if (seen.has(one.folder)) return;
    seen.add(one.folder);
    const { dependencies, devDependencies, peerDependencies } = one.manifest;
    const needs = Object.keys({ ...dependencies, ...devDependencies, ...peerDependencies });
    for (const other of workspaces) if (needs.includes(other.manifest.name!)) visit(other);
    ordered.push(one);
  }
  for (const one of wanted) visit(one);
  return ordered;
}

export interface Layout {
  /** The user's repository. The other paths are relative to it. */
  root: string;
  suites: FoundFile[];
  setup: string[];
  workingPath: string;
}

/** Also finds what is wrong with the files, before an install is spent on them. */
export async function locateSuites(words: string[], setup: string[]): Promise<Layout> {
  const found = words.length > 0 ? findSuites(words) : [];
  for (const { path } of found) toolOf(path, readTextFile(path, MOST_SOURCE_MEGABYTES));
  for (const path of setup) readTextFile(path, MOST_SOURCE_MEGABYTES);
  const root = await repositoryOf(found[0] ? dirname(realpathSync(found[0].path)) : realpathSync('.'));
  if (found.length === 0 && manifestIn(root)?.name !== 'shufflekit') {
    throw new InputError('the suite of --built-in can be compared only in a checkout of shufflekit');
  }
  function inRepository(path: string): string {
    const inside = pathInside(root, realpathSync(path));
    if (inside === undefined) throw new InputError(`${path} lies outside the repository to compare, ${root}`);
    return inside;
  }
  const suites = found.map(({ path, prefix }) => ({ path: inRepository(path), prefix }));
  return {
    root,
    suites: found.length > 0 ? suites : [{ path: OWN_SUITE, prefix: '' }],
    setup: setup.map(inRepository),
    workingPath: pathInside(root, realpathSync('.')) ?? '',
  };
}

export function pathInside(root: string, path: string): string | undefined {
  const inside = relative(root, path);
  return isAbsolute(inside) || inside.split(sep)[0] === '..' ? undefined : inside;
}
