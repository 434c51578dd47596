import { once } from 'node:events';
import { resolve } from 'node:path';
import { at } from '../../../sim/core/input/errors.ts';
import { importUserFile } from '../../../sim/host/user-code/import-bundle.ts';
import { type BenchCase, casesOf } from '../define-bench.ts';
import { findCases, guardOutput } from '../scripts/rounds.ts';

interface Bundle {
  url: string;
  /** Of its source, for messages. */
  path: string;
}

export interface BundledSuite extends Bundle {
  /** To load first. */
  setup: Bundle[];
  usesVitest: boolean;
  /** It is written for tinybench or mitata, and runs its cases itself. */
  isScript?: boolean;
  /** What its vitest configuration asks of its process. */
  configured?: { env: Record<string, string>; globals: boolean } | undefined;
  /** Whether loading it again gives new copies of all its sources. Those that it shares with setup files stay. */
  loadsAfresh: boolean;
}

let loads = 0;

/**
 * Each load runs the bundle anew, so that a case never meets code that V8 has shaped for another. Given `wanted`, other
 * cases may be left out.
 */
export async function loadCases(suite: BundledSuite, wanted?: string): Promise<Map<string, BenchCase>> {
  const { url, path, setup, usesVitest, isScript, configured } = suite;
  Object.assign(process.env, configured?.env);
  const vitest = usesVitest ? await import('../vitest/collect.ts') : undefined;
  vitest?.prepareForVitest(path, configured?.globals);
  for (const file of setup) await importUserFile(file.url, file.path);
  const load = () => importUserFile(loads++ === 0 ? url : `${url}?copy=${loads}`, path);
  if (isScript) {
    process.argv[1] = resolve(path);
    // Before the script can take its own references to what is guarded.
    guardOutput();
    return findCases(load, wanted, nothingLeftToDo);
  }
  const exported = await load();
  // In a CommonJS package, a file that exports nothing exports an empty object.
  if (vitest && Object.keys(exported ?? {}).length === 0) return vitest.collectCases(path, wanted);
  return at(path, () => casesOf(exported));
}

/** A script need not await its work, so it has ended only when Node would have exited. */
async function nothingLeftToDo(): Promise<void> {
  process.channel?.unref();
  await once(process, 'beforeExit');
  process.channel?.ref();
}
