import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { readJsonFile } from '../../../sim/host/files/read-json.ts';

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
  const declared = existsSync(pnpmFile)
    ? (await import('../../../sim/core/yaml.ts')).parse(readFileSync(pnpmFile, 'utf8'))
    : workspaces;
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
