// Compiles each sim/ENGINE/kernel/NAME.entry.ts (AssemblyScript) to sim/ENGINE/generated/NAME.ts, which holds the
// WebAssembly as base64, so that an engine needs no file access to load it.
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const ENTRY_SUFFIX = '.entry.ts';
const FLAGS = '-O3 --noAssert --runtime stub --enable simd --use abort= --outFile kernel.wasm'.split(' ');

export async function buildKernels() {
  for (const engine of readdirSync('sim')) {
    const folder = join('sim', engine, 'kernel');
    if (!existsSync(folder)) continue;
    const names = readdirSync(folder);
    const changedMs = Math.max(...names.map((name) => statSync(join(folder, name)).mtimeMs));
    for (const name of names.filter((name) => name.endsWith(ENTRY_SUFFIX))) {
      const target = join('sim', engine, 'generated', name.replace(ENTRY_SUFFIX, '.ts'));
      if (existsSync(target) && statSync(target).mtimeMs > changedMs) continue;
      const base64 = Buffer.from(await compile(join(folder, name))).toString('base64');
      mkdirSync(join('sim', engine, 'generated'), { recursive: true });
      writeFileSync(target, `export const wasmBase64: string = '${base64}';\n`);
    }
  }
}

async function compile(entry) {
  const { default: asc } = await import('assemblyscript/asc');
  let binary;
  const { error, stderr } = await asc.main([entry, ...FLAGS], {
    readFile: readSource,
    writeFile: (_name, contents) => {
      binary = contents;
    },
  });
  if (error) throw new Error(`${entry} did not compile\n${stderr}`);
  return binary;
}

// Decorators on functions are not TypeScript, so kernels write `// @inline`, which the linter can parse.
function readSource(name, baseDirectory) {
  const path = resolve(baseDirectory, name);
  return existsSync(path) ? readFileSync(path, 'utf8').replace(/\/\/ @inline$/gm, '@inline') : null;
}
