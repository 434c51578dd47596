import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, beforeEach, expect, test, vi } from 'vitest';
import { withRelativePaths } from './relative-paths.ts';

const top = realpathSync(mkdtempSync(join(tmpdir(), 'shufflekit-test-')));
const here = join(top, 'my gäme (2)');
mkdirSync(here);
afterAll(() => rmSync(top, { recursive: true }));
beforeEach(() => {
  vi.spyOn(process, 'cwd').mockReturnValue(here);
  vi.stubEnv('HOME', '/home/somebody');
});
afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

test.each([
  [`at step (${here}/src/a.ts:2:7)`, 'at step (src/a.ts:2:7)'],
  [`at ${pathToFileURL(here)}/a.ts:2:7`, 'at a.ts:2:7'],
  [`ENOENT: copy '${here}/a' -> '${top}/b'`, "ENOENT: copy 'a' -> '../b'"],
  [`in ${here}2/a`, 'in ../my gäme (2)2/a'],
  [`no level in ${here}.`, 'no level in ..'],
  ['open /home/somebody/.config/game', 'open ~/.config/game'],
  [top, '..'],
])('%s is shortened', (text, short) => {
  expect(withRelativePaths({ message: text, counts: { [text]: 1 } })).toEqual({
    message: short,
    counts: { [short]: 1 },
  });
});

test('text that only looks like a path, and what repeats a failure, stay as they are', () => {
  const texts = ['GET /api/users/7', '/home', '/home/menu', 'hits/tmp/x', '1/2/3', `https://example.com${here}/a`];
  const document = { texts, seed: here, moves: [here], counterexample: here, files: { 'a.txt': here } };
  expect(withRelativePaths(document)).toBe(document);
});

test('the command of --prepare keeps its paths, since it does not run in the working folder', () => {
  const prepare = `cp -r ${top}/packages .`;
  expect(withRelativePaths({ prepare })).toEqual({ prepare });
});
