// Joins the compiled files into few modules, as Node spends much of a command's start-up, and of each worker's, on finding
// and linking files. Rolldown does it and not esbuild, which turns a module's constants into variables and slows hot loops.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'rolldown';

/** The files before they are joined, one for each source file. The planted faults patch these. */
export const UNLINKED = 'dist/.unlinked';

/** Folders whose files are imported by a computed name. */
const LOADED_BY_NAME = ['cli/commands', 'bench/own/games/planted'];
const BUILT_PATH = /\b(?:sim|bench|props|reports|cli)\/[\w./-]+\.js\b/g;

/** Those, and whatever package.json or the code names by its path in dist/, such as a worker. */
function entryPoints(files) {
  const texts = ['package.json', ...files.map((file) => join(UNLINKED, file))].map((path) =>
    readFileSync(path, 'utf8'),
  );
  const named = texts.flatMap((text) => text.replace(/["']\.\.?\/(?!dist\/)[^"']*["']/g, '').match(BUILT_PATH) ?? []);
  const listed = LOADED_BY_NAME.flatMap((folder) =>
    readdirSync(join(UNLINKED, folder)).map((name) => `${folder}/${name}`),
  );
  const entries = [...named, ...listed].map((file) => [file.replace(/\.js$/, ''), `./${UNLINKED}/${file}`]);
  return Object.fromEntries(entries.filter(([, path]) => existsSync(path)));
}

/** Rolldown rewrites some syntax, such as a tagged template that holds `</script>`, with helpers that users lack. */
function isPackage(name) {
  if (name.startsWith('@oxc-project/'))
    throw new Error(`the built code would need ${name}; avoid the syntax that asks for it`);
  return !name.startsWith('.');
}

export async function linkModules() {
  const files = readdirSync('dist', { recursive: true }).filter(
    (file) => file.endsWith('.js') && !file.startsWith(join('reports', 'assets')),
  );
  for (const file of files) {
    mkdirSync(dirname(join(UNLINKED, file)), { recursive: true });
    renameSync(join('dist', file), join(UNLINKED, file));
  }
  await build({
    input: entryPoints(files),
    // So that the engines gain no import of Node's.
    platform: 'neutral',
    external: (name, _importer, isResolved) => !isResolved && isPackage(name),
    logLevel: 'silent',
    output: { dir: 'dist', chunkFileNames: 'shared/[name]-[hash].js', comments: { legal: true, jsdoc: false } },
  });
}
