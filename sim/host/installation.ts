import { createRequire } from 'node:module';
import { cpus } from 'node:os';
import { dirname, join } from 'node:path';
import type { Environment } from '../core/documents/envelope.ts';
import { usableCores } from './cores.ts';

const require = createRequire(import.meta.url);

/** The folder of the running copy, whether this code runs from the source or from dist/. */
export const PACKAGE_ROOT: string = dirname(require.resolve('shufflekit/package.json'));
export const PACKAGE_VERSION: string = require('shufflekit/package.json').version;

/** A compiled file, for workers and child processes, which cannot load TypeScript. */
export function builtFile(path: string): string {
  return join(PACKAGE_ROOT, 'dist', path);
}

export function describeEnvironment(): Environment {
  return {
    shufflekit: PACKAGE_VERSION,
    node: process.versions.node,
    platform: `${process.platform}-${process.arch}`,
    cpu: cpus()[0]?.model.trim() ?? 'unknown',
    cores: usableCores(),
    date: new Date().toISOString(),
  };
}
