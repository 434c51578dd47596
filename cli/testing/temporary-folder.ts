import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** One temporary folder for the whole test run, because a command that a test kills cannot remove its own. */
export function setup() {
  const folder = mkdtempSync(join(tmpdir(), 'shufflekit-tests-'));
  process.env.TMPDIR = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}
