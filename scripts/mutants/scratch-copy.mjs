import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { buildKernels } from '../kernels.mjs';
import { UNLINKED } from '../link.mjs';
import { plant, ROOT } from './faults.mjs';

const TIMEOUT_SECONDS = 5;

/** Moves this process into a copy of the built project, which is removed when it exits. */
export function enterScratchCopy() {
  const folder = mkdtempSync(join(tmpdir(), 'shufflekit-mutants-'));
  process.once('exit', () => {
    process.chdir(ROOT);
    rmSync(folder, { recursive: true, force: true });
  });
  process.chdir(folder);
  for (const path of ['package.json', 'sim', 'dist']) restore(path);
  cpSync(join(ROOT, UNLINKED), 'dist', { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), 'node_modules', 'junction');
}

/** Runs `work` with the fault built in. Only the faulty file and the kernels that import it are compiled again. */
export async function withFault(fault, work) {
  const { file: faulty, source } = plant(fault);
  writeFileSync(faulty, source);
  // The build gathers the map readers into one file, so that one is compiled again too, to import them one by one.
  const gathering = faulty.startsWith('sim/engines/path/maps/') ? ['sim/engines/path/maps/parse-map.ts'] : [];
  const changed = [faulty, ...gathering, ...(await buildKernels())].filter((file) => existsSync(builtPath(file)));
  for (const file of changed) {
    const { code } = transformSync(readFileSync(file, 'utf8'), { loader: 'ts', target: 'node20' });
    writeFileSync(builtPath(file), code.replace(/("\.\.?\/[^"]*)\.ts"/g, '$1.js"'));
  }
  try {
    return work();
  } finally {
    for (const path of [faulty, ...changed]) restore(path);
    for (const path of changed.map(builtPath)) cpSync(join(ROOT, path.replace('dist', UNLINKED)), path);
  }
}

/** The results of the copy's own `shufflekit props`. */
export function checkProperties({ filter, runs }, seed) {
  const words = [
    'props',
    '--built-in',
    '--json',
    '--filter',
    filter,
    '--runs',
    runs,
    '--seed',
    seed,
    '--timeout',
    TIMEOUT_SECONDS,
  ];
  const { status, stdout, stderr } = spawnSync(process.execPath, ['dist/cli/main.js', ...words], { encoding: 'utf8' });
  // A fault that stops the command from running has tested nothing, so it must not pass for caught.
  if (status !== 0 && status !== 1) throw new Error(`shufflekit props exited with ${status}\n${stderr}`);
  return JSON.parse(stdout).properties;
}

function builtPath(file) {
  return join('dist', file.replace(/\.ts$/, '.js'));
}

function restore(path) {
  cpSync(join(ROOT, path), path, { recursive: true });
}
