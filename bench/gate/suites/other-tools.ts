import { InputError } from '../../../sim/core/input/errors.ts';

/** Packages whose files run themselves as they load, and how each declares a case. */
const REFUSED: Record<string, string> = {
  benchmark: 'suite.add(NAME, fn)',
  benny: 'add(NAME, fn)',
  'bench-node': 'suite.add(NAME, fn)',
  'tatami-ng': 'bench(NAME, fn)',
};
const IMPORTED_NAME = /\b(?:from|import|require)\s*\(?\s*['"](?:npm:)?([^'"]+)['"]/g;
const EXPORTS_A_SUITE = /\bdefineBench\b|\bexport\s+default\b|\bas\s+default\b|\bmodule\.exports\s*=\s*\{/;

/**
 * The tool that a file is written for, unless it leaves that to its helpers. One that we cannot run is refused before it
 * is loaded, which would run that tool or end in an error of its own.
 */
export function toolOf(path: string, source: string): 'shufflekit' | 'vitest' | 'script' | undefined {
  const imported = [...source.matchAll(IMPORTED_NAME)].map(([, name]) => name!);
  if (imported.includes('shufflekit/bench')) return 'shufflekit';
  if (imported.includes('vitest')) return 'vitest';
  if (EXPORTS_A_SUITE.test(source)) return 'shufflekit';
  if (imported.includes('tinybench') || imported.includes('mitata')) return 'script';
  const found = imported.find((name) => Object.hasOwn(REFUSED, name));
  if (!found && !source.includes('Deno.bench(')) return undefined;
  const [tool, declaration] = found ? [found, REFUSED[found]] : ['Deno', 'Deno.bench(NAME, fn)'];
  throw new InputError(
    `${path} is written for ${tool}, and shufflekit runs its own suites and those for vitest, tinybench and mitata. ` +
      `To port it, make each ${declaration} an entry here, and drop any call that runs them:\n` +
      "  import { defineBench } from 'shufflekit/bench';\n" +
      '  export default defineBench({ NAME: fn });',
  );
}
