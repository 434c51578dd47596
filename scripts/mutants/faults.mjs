// A fault puts `put` in the place of `find`, which must occur exactly once in `file`. Faults come in groups, each with
// the `filter` that picks the properties of its engine and the `runs` that those get. A fault may set its own.
import { readFileSync } from 'node:fs';
import arena from './faults/arena.mjs';
import paths from './faults/paths.mjs';
import poker from './faults/poker.mjs';
import readers from './faults/readers.mjs';
import rpg from './faults/rpg.mjs';
import runner from './faults/runner.mjs';

export const GROUPS = [...rpg, ...paths, ...arena, ...poker, ...runner, ...readers];

/** The source of the fault's file, with the fault in it. */
export function faultySource({ name, file, find, put }) {
  const pieces = readFileSync(new URL(`../../${file}`, import.meta.url), 'utf8').split(find);
  if (pieces.length === 2) return pieces.join(put);
  throw new Error(
    `the fault "${name}" needs \`${find}\` once in ${file}, and it is there ${pieces.length - 1} times; ` +
      'bring it up to date in scripts/mutants/faults/',
  );
}
