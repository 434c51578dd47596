import { readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { writeNotices } from './notices.mjs';

// Resolving and loading packages file by file is most of a command's start-up, and of each worker's, so these modules
// have their packages built in. Users are also spared the 200 packages behind the distribution functions.
const SELF_CONTAINED = [
  'sim/core/zod',
  'sim/core/yaml',
  'sim/core/stats/estimate/distributions',
  'sim/core/input/unknown-name',
  'sim/engines/path/maps/formats/tiled/unpack',
  'sim/engines/path/maps/formats/tiled/xml',
];
const REQUIRE =
  "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);";

const keepOurModulesApart = {
  name: 'keep-our-modules-apart',
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ kind, importer }) =>
      kind === 'entry-point' || importer.includes('node_modules') ? undefined : { external: true },
    );
  },
};

function inlinePackages(modules, options) {
  return build({
    entryPoints: modules.map((name) => `dist/${name}.js`),
    outbase: 'dist',
    outdir: 'dist',
    allowOverwrite: true,
    bundle: true,
    minify: true,
    format: 'esm',
    legalComments: 'eof',
    metafile: true,
    plugins: [keepOurModulesApart],
    ...options,
  });
}

export async function buildBundles() {
  const portable = await inlinePackages(SELF_CONTAINED);
  const forNode = await inlinePackages(['cli/commander', 'reports/render/terminal'], {
    platform: 'node',
    banner: { js: REQUIRE },
  });
  // What an HTML report carries: its styles, the Copy buttons and the replay player.
  const forBrowsers = await build({
    entryPoints: {
      page: 'reports/render/html/styles/page.css',
      viewer: 'reports/viewer/main.ts',
      commands: 'reports/render/html/page-script.ts',
    },
    outdir: 'dist/reports/assets',
    bundle: true,
    minify: true,
    target: 'es2022',
    define: {
      SPRITES_URL: JSON.stringify(
        `data:image/svg+xml;base64,${readFileSync('reports/viewer/arena/sprites.svg', 'base64')}`,
      ),
    },
    metafile: true,
  });
  writeNotices([portable, forNode, forBrowsers].map(({ metafile }) => metafile));
  const { documentJsonSchema } = await import('../dist/reports/schemas.js');
  writeFileSync('dist/document.schema.json', `${JSON.stringify(documentJsonSchema(), null, 2)}\n`);
}
