// Brings a checkout up to date, doing nothing when it already is, so that `npm start` and `npm test` work on their own.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SOURCE_FOLDERS = ['sim', 'bench', 'props', 'reports', 'cli', 'scripts'];

const changedMs = (path) => (existsSync(path) ? statSync(path).mtimeMs : 0);

function execute(command) {
  // Setup talks on standard error, to keep standard output for the results.
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
if (!existsSync('node_modules/typescript')) execute('npm ci --include=dev --no-audit --no-fund');

const sources = SOURCE_FOLDERS.filter(existsSync)
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
  .filter((path) => !path.endsWith('.test.ts'));
if (sources.some((path) => changedMs(path) > changedMs('dist/.built'))) execute('node scripts/build.mjs');
