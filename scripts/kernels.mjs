// Compiles each kernel/NAME.entry.ts (AssemblyScript) under sim/ to generated/NAME.ts beside that folder, which holds the
// WebAssembly as base64, so that an engine needs no file access to load it. The first line of a generated file lists
// every file that the compiler read, with a hash of them all, so a kernel is compiled again only if one has changed.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const ENTRY_SUFFIX = '.entry.ts';
const FLAGS = '-O3 --noAssert --runtime stub --enable simd --use abort= --outFile kernel.wasm'.split(' ');
// For a profile, which otherwise shows the kernels' functions by number: KERNEL_NAMES=1 npm run build
if (process.env.KERNEL_NAMES) FLAGS.push('--debug');
const COMPILER = 'node_modules/assemblyscript/package.json';
const STAMP_LEAD = '// Built from ';

/** Returns the files that it wrote. */
export async function buildKernels() {
  const entries = readdirSync('sim', { recursive: true })
    .filter((path) => path.endsWith(ENTRY_SUFFIX) && basename(dirname(path)) === 'kernel')
    .map((path) => join('sim', path));
  const written = [];
  for (const entry of entries) {
    const target = join(entry, '../../generated', `${basename(entry, ENTRY_SUFFIX)}.ts`);
    if (isCurrent(target)) continue;
    const { base64, sources } = await compile(entry);
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, `${stampOf(sources)}\nexport const wasmBase64: string = '${base64}';\n`);
    written.push(target);
  }
  return written;
}

function stampOf(sources) {
  const hash = createHash('sha256').update(JSON.stringify([FLAGS, ...sources.map(readSource)]));
  return STAMP_LEAD + JSON.stringify({ sources, hash: hash.digest('hex') });
}

function isCurrent(target) {
  const stamp = readSource(target)?.split('\n', 1)[0];
  return stamp?.startsWith(STAMP_LEAD) && stamp === stampOf(JSON.parse(stamp.slice(STAMP_LEAD.length)).sources);
}

async function compile(entry) {
  const { default: asc } = await import('assemblyscript/asc');
  const sources = new Set([COMPILER]);
  let base64;
  const { error, stderr } = await asc.main([entry, ...FLAGS], {
    readFile(name, baseDirectory) {
      const path = join(baseDirectory, name);
      const text = readSource(path);
      if (text !== null) sources.add(path);
      return text;
    },
    writeFile(_name, binary) {
      base64 = Buffer.from(binary).toString('base64');
    },
  });
  if (error) throw new Error(`${entry} did not compile\n${stderr}`);
  return { base64, sources: [...sources].sort() };
}

// Decorators on functions are not TypeScript, so kernels write `// @inline`, which the linter can parse.
function readSource(path) {
  return existsSync(path) ? readFileSync(path, 'utf8').replace(/\/\/ @inline$/gm, '@inline') : null;
}
