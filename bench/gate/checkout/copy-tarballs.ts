import { cpSync, existsSync, statSync } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import { manifestIn } from './packages.ts';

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
