// A fault puts `put` in the place of `find`, which must occur exactly once in the whole source, so a fault follows its
// code from file to file. Faults come in groups, each with the `filter` that picks the properties of its engine and the
// `runs` that those get. A fault may set its own. A group with `tests` meets those test files instead.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { globSync } from 'tinyglobby';
import arena from './faults/arena.mjs';
import audit from './faults/audit.mjs';
import balance from './faults/balance.mjs';
import gate from './faults/gate.mjs';
import levels from './faults/levels.mjs';
import paths from './faults/paths.mjs';
import paytables from './faults/paytables.mjs';
import poker from './faults/poker.mjs';
import proofs from './faults/proofs.mjs';
import readers from './faults/readers.mjs';
import reports from './faults/reports.mjs';
import results from './faults/results.mjs';
import rpg from './faults/rpg.mjs';
import runner from './faults/runner.mjs';
import search from './faults/search.mjs';

export const GROUPS = [
  rpg,
  paths,
  levels,
  arena,
  poker,
  paytables,
  audit,
  runner,
  search,
  readers,
  proofs,
  results,
  balance,
  gate,
  reports,
].flat();

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

// The catalogue and our own benchmarks hold plain copies of the engines, which are never patched.
const SOURCES = globSync('{sim,bench,props,reports,cli}/**/*.ts', {
  cwd: ROOT,
  ignore: ['**/*.test.ts', '**/{testing,samples,generated}/**', 'props/catalogue/**', 'bench/own/**'],
}).map((file) => ({ file, text: readFileSync(join(ROOT, file), 'utf8') }));

/** The file that the fault belongs in, and its source with the fault in it. */
export function plant({ name, find, put }) {
  const places = SOURCES.flatMap((source) => Array(source.text.split(find).length - 1).fill(source));
  if (places.length === 1) return { file: places[0].file, source: places[0].text.split(find).join(put) };
  const found = places.length === 0 ? 'nowhere' : `in ${places.map(({ file }) => file).join(' and ')}`;
  throw new Error(
    `the fault "${name}" needs \`${find}\` once in the source, and it is ${found}; bring it up to date in scripts/mutants/faults/`,
  );
}
