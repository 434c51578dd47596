import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';

export async function buildBundles() {
  // The distribution functions span some 200 small packages; as one file they load ten times faster and spare users
  // the install. Their licence notices stay at the end of the file.
  await build({
    entryPoints: ['sim/stats/distributions.ts'],
    outfile: 'dist/sim/stats/distributions.js',
    bundle: true,
    minify: true,
    format: 'esm',
    legalComments: 'eof',
  });
  // What an HTML report carries: its styles, and the replay player with the arena and the sprites.
  await build({
    entryPoints: {
      page: 'reports/html/styles/page.css',
      viewer: 'reports/viewer/main.ts',
      sprites: 'reports/viewer/sprites.svg',
    },
    outdir: 'dist/reports/assets',
    bundle: true,
    minify: true,
    target: 'es2022',
    loader: { '.svg': 'copy' },
  });
  const { documentJsonSchema } = await import('../dist/reports/schemas.js');
  writeFileSync('dist/document.schema.json', `${JSON.stringify(documentJsonSchema(), null, 2)}\n`);
}
