// Joins the compiled files into few modules, as Node spends much of a command's start-up, and of each worker's, on finding
// and linking files. Rolldown does it and not esbuild, which turns a module's constants into variables and slows hot loops.
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { build } from 'rolldown';
import { minifySync } from 'rolldown/utils';

/** The files before they are joined, one for each source file. The planted faults patch these. */
export const UNLINKED = 'dist/.unlinked';

/** Folders whose files are imported by a computed name. */
const LOADED_BY_NAME = ['cli/commands', 'bench/own/games/planted'];
const BUILT_PATH = /\b(?:sim|bench|props|reports|cli)\/[\w./-]+\.js\b/g;
/** What runs only in a checkout, where every package is installed. */
const UNSHIPPED = /bench[\\/]own[\\/](peers|games|calibration|coverage)[\\/]/;
/** Users install these, but nearly every command or worker loads them, which is quicker from one file of ours. */
const ALSO_BUILT_IN = ['zod', 'fast-string-width'];
const PACKAGE_FOLDER = /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;

/**
 * Files that are mostly needed together, since a small file costs more to find than to read. Each group also takes
 * whatever its files import, unless an earlier one has it.
 */
const GROUPS = {
  input: ['sim/core/input/(?!yaml-text).*', 'sim/core/text/numbers', 'reports/render/visible-text'],
  files: ['sim/host/files/(files|gather-files|decode-text)'],
  jobs: ['sim/host/files/(relative-paths|job)', 'sim/jobs/job'],
  terminal: ['reports/render/(terminal|block|outline)', 'reports/kind', 'reports/commands/shell-command'],
  hands: ['sim/engines/poker/evaluate/showdown'],
  random: ['sim/core/random/math-random', 'sim/core/holds'],
  game: ['sim/game/(trial|watch-play)', 'sim/core/model/(model|timeline|versions)'],
};
const matcherOf = (files) => new RegExp(`unlinked/(${files.join('|')})\\.js$`.replaceAll('/', '[\\\\/]'));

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

/** Leaves out the packages that users install. The used part of any other is built in. */
function leaveInstalledPackages() {
  const { name: own, dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  const installed = [own, ...Object.keys({ ...dependencies, ...peerDependencies })].filter(
    (name) => !ALSO_BUILT_IN.includes(name),
  );
  return (name, importer, isResolved) => {
    if (isBuiltin(name)) return true;
    // Rolldown rewrites some syntax, such as a tagged template that holds `</script>`, with helpers that it supplies.
    if (isResolved || name.startsWith('.') || name.startsWith('@oxc-project/') || PACKAGE_FOLDER.test(importer))
      return false;
    return UNSHIPPED.test(importer) || installed.some((root) => `${name}/`.startsWith(`${root}/`));
  };
}

/** An ES module has no `require`, and importing a module of Node's would load its lazy parts too. */
const requireBuiltIns = {
  name: 'require-built-ins',
  transform: {
    filter: { id: /node_modules/, code: 'require(' },
    handler: (code) =>
      code.replace(/(?<![\w.])require\(['"]([\w:/]+)['"]\)/g, (call, name) =>
        isBuiltin(name) ? `globalThis.process.getBuiltinModule('${name}')` : call,
      ),
  },
};

/** Our own code stays readable, for stack traces and profiles. */
const minifyPackages = {
  name: 'minify-packages',
  renderChunk(code, { fileName, modules }) {
    const parts = Object.entries(modules);
    const ours = parts.filter(([path]) => !PACKAGE_FOLDER.test(path));
    const size = (list) => list.reduce((sum, [, { renderedLength }]) => sum + renderedLength, 0);
    if (size(ours) >= size(parts) / 10) return undefined;
    return minifySync(fileName, code, {
      module: true,

      mangle: { keepNames: true },
      codegen: { legalComments: 'eof' },
    }).code;
  },
};

/** Returns the folders of the packages that it built in. */
export async function linkModules() {
  const compiled = (ending) => readdirSync(UNLINKED, { recursive: true }).filter((file) => file.endsWith(ending));
  for (const file of compiled('.cjs')) cpSync(join(UNLINKED, file), join('dist', file));
  const { output } = await build({
    input: entryPoints(compiled('.js')),
    // So that the engines gain no import of Node's.
    platform: 'neutral',
    resolve: { mainFields: ['module', 'main'] },
    external: leaveInstalledPackages(),
    plugins: [requireBuiltIns, minifyPackages],
    onLog(_level, { code, message }) {
      if (code === 'UNRESOLVED_IMPORT') throw new Error(message);
    },
    output: {
      dir: 'dist',
      // One wider character, as in zod's translations, would make V8 hold a whole file at two bytes a letter.
      charset: 'ascii',
      chunkFileNames: 'shared/[name]-[hash].js',
      codeSplitting: { groups: Object.entries(GROUPS).map(([name, files]) => ({ name, test: matcherOf(files) })) },
      comments: { legal: true, jsdoc: false },
    },
  });
  return packagesIn(output);
}

export function packagesIn(chunks) {
  return chunks.flatMap(({ moduleIds = [] }) => moduleIds.flatMap((path) => PACKAGE_FOLDER.exec(path) ?? []));
}
