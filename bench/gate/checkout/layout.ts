import { realpathSync } from 'node:fs';
import { dirname, isAbsolute, relative, sep } from 'node:path';
import { InputError } from '../../../sim/core/input/errors.ts';
import { readTextFile } from '../../../sim/host/files/files.ts';
import type { FoundFile } from '../../../sim/host/files/find-files.ts';
import { MOST_SOURCE_MEGABYTES } from '../../../sim/host/user-code/bundle.ts';
import { findSuites, OWN_SUITE } from '../suites/open-suite.ts';
import { toolOf } from '../suites/other-tools.ts';
import { repositoryOf } from './git.ts';
import { manifestIn } from './packages.ts';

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
