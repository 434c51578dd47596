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
  await build({ entryPoints: ['reports/html/page.css'], outdir: 'dist/reports/html', bundle: true, minify: true });
  const { documentJsonSchema } = await import('../dist/reports/schemas.js');
  writeFileSync('dist/document.schema.json', `${JSON.stringify(documentJsonSchema(), null, 2)}\n`);
}
