// Builds dist/ from the source: WebAssembly kernels, TypeScript, then the bundles that ship inside the package.
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { buildKernels } from './kernels.mjs';
import { linkModules, packagesIn, UNLINKED } from './link.mjs';
import { writeNotices } from './notices.mjs';

const STYLES = 'reports/render/html/styles';
const PAGE_SCRIPTS = { viewer: 'reports/viewer/main.ts', commands: 'reports/render/html/page-script.ts' };

/** What an HTML report carries: the replay player, the Copy buttons and its styles. Returns the packages in them. */
async function buildPageAssets() {
  const sprites = `data:image/svg+xml;base64,${readFileSync('reports/viewer/arena/sprites.svg', 'base64')}`;
  const scripts = await build(
    Object.entries(PAGE_SCRIPTS).map(([name, input]) => ({
      input,
      transform: { target: 'es2022', define: { SPRITES_URL: JSON.stringify(sprites) } },
      output: { file: `dist/reports/assets/${name}.js`, format: 'iife', minify: true },
    })),
  );
  const sheet = (name) => readFileSync(join(STYLES, name), 'utf8');
  const styles = sheet('page.css').replace(/@import "(.+)";/g, (_, name) => sheet(name));
  writeFileSync('dist/reports/assets/page.css', styles.replace(/\/\*.*?\*\/|\n\s*/gs, ' '));
  return scripts.flatMap(({ output }) => packagesIn(output));
}

/** Keeps only the declarations that the package's exports lead to, which are about a quarter of them. */
function pruneTypes() {
  const exported = Object.values(JSON.parse(readFileSync('package.json', 'utf8')).exports);
  const files = new Set(exported.flatMap(({ types }) => (types ? relative('dist', types) : [])));
  for (const file of files) {
    const imports = readFileSync(join('dist', file), 'utf8').matchAll(/(?:from |import[ (])['"](\.[^'"]+)\.[jt]s['"]/g);
    for (const [, name] of imports) files.add(join(file, '..', `${name}.d.ts`));
  }
  for (const file of readdirSync('dist', { recursive: true })) {
    if (file.endsWith('.d.ts') && !files.has(file)) rmSync(join('dist', file));
  }
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
await buildKernels();
rmSync('dist', { recursive: true, force: true });
try {
  const folders = ['--outDir', UNLINKED, '--declarationDir', 'dist'];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...folders], { stdio: 'inherit' });
} catch {
  process.exit(1);
}
pruneTypes();
writeNotices((await Promise.all([linkModules(), buildPageAssets()])).flat());
const { documentJsonSchema } = await import(`../${UNLINKED}/reports/schemas.js`);
writeFileSync('dist/document.schema.json', `${JSON.stringify(documentJsonSchema(), null, 2)}\n`);
chmodSync('dist/cli/main.js', 0o755);
writeFileSync('dist/.built', '');
