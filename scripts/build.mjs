// Builds dist/ from the source: WebAssembly kernels, TypeScript, then the bundles that ship inside the package.
import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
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

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
await buildKernels();
rmSync('dist', { recursive: true, force: true });
try {
  const folders = ['--outDir', UNLINKED, '--declarationDir', 'dist'];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...folders], { stdio: 'inherit' });
} catch {
  process.exit(1);
}
writeNotices((await Promise.all([linkModules(), buildPageAssets()])).flat());
const { documentJsonSchema } = await import(`../${UNLINKED}/reports/schemas.js`);
writeFileSync('dist/document.schema.json', `${JSON.stringify(documentJsonSchema(), null, 2)}\n`);
chmodSync('dist/cli/main.js', 0o755);
writeFileSync('dist/.built', '');
