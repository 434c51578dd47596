// What esbuild is told about each import and each file of a user's.
import { existsSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Plugin } from 'esbuild';
import { decodeText } from '../files/decode-text.ts';

export const SOURCE_FILE = /\.([cm]?[jt]s|[jt]sx)$/;
const STYLES = 'css|scss|sass|less|styl';
const IMAGES = 'a?png|jpe?g|gif|svg|webp|avif|bmp|ico|ktx2?|hdr|glb|gltf';
const SOUND_AND_FILM = 'mp3|ogg|opus|wav|flac|aac|m4a|midi?|mp4|webm|mov';
const FONTS = 'woff2?|[ot]tf|eot';
const STYLE_FILE = new RegExp(`\\.(${STYLES})$`, 'i');
const MEDIA_FILE = new RegExp(`\\.(${IMAGES}|${SOUND_AND_FILM}|${FONTS})$`, 'i');
const OUR_PACKAGE = /^shufflekit(\/|$)/;
const LENT_PACKAGES = /^(zod|fast-check)(\/|$)/;
const NESTED_CALL = Symbol('nested call');

/** Leaves installed packages out of the bundle, so that they are loaded once and from where they lie. */
export function linkPackages(packageRoot: string): Plugin {
  return {
    name: 'link-packages',
    setup(build) {
      // Under Plug'n'Play, `require` cannot load an ES module, so ours are imported for it.
      build.onLoad({ filter: /./, namespace: 'required' }, ({ path }) => ({
        contents: `export * from ${JSON.stringify(path)};`,
      }));
      build.onResolve({ filter: /^[^./]/ }, async ({ path, kind, resolveDir, importer, pluginData }) => {
        if (pluginData === NESTED_CALL || kind === 'entry-point' || isBuiltin(path)) return undefined;
        const ours = OUR_PACKAGE.test(path);
        if (ours && kind === 'require-call' && !path.endsWith('.json')) return { path, namespace: 'required' };
        const from = (folder: string) =>
          build.resolve(path, { kind, importer, resolveDir: folder, pluginData: NESTED_CALL });
        let found = await from(ours ? packageRoot : resolveDir);
        if (found.errors.length > 0 && LENT_PACKAGES.test(path)) found = await from(packageRoot);
        if (found.errors.length > 0) return undefined;
        // Yarn keeps packages in zip files, which Node sees into only when Yarn started it. esbuild always does.
        const installed = /[\\/]node_modules[\\/].*\.[cm]?js$/.test(found.path) && existsSync(found.path);
        if (!ours && !installed) return undefined;
        return { path: kind === 'require-call' ? found.path : pathToFileURL(found.path).href, external: true };
      });
    },
  };
}

/** Reads sources in any encoding, and lets `edit` change their text. Other files become modules as `standIn` says. */
export function loadFiles(folder: string, edit: (text: string, path: string) => string): Plugin {
  return {
    name: 'load-files',
    setup(build) {
      build.onLoad({ filter: /./, namespace: 'file' }, ({ path, suffix, with: { type } }) => {
        const contents = type ? undefined : standIn(path, suffix, folder);
        if (contents) return { contents, loader: 'js' };
        if (!SOURCE_FILE.test(path) || !existsSync(path)) return undefined;
        return { contents: edit(textOf(path), path), loader: 'default' };
      });
    },
  };
}

const textOf = (path: string): string => decodeText(readFileSync(path));

/** The module for a file that is no source. Nothing is drawn or played here, so a picture or a sound is only its name. */
function standIn(path: string, suffix: string, folder: string): string | undefined {
  const exporting = (value: string) => `module.exports = ${JSON.stringify(value)};`;
  if (suffix === '?raw') return exporting(textOf(path));
  // From the entry's folder, so that it is the same on every machine.
  if (suffix === '?url' || MEDIA_FILE.test(path)) return exporting(relative(folder, path).replaceAll(sep, '/'));
  if (STYLE_FILE.test(path)) return 'export default new Proxy({}, { get: (_, name) => name.toString() });';
  // The name is computed, so that esbuild leaves the addon to Node.
  if (path.endsWith('.node')) return `const addon = ${JSON.stringify(path)}; module.exports = require(addon);`;
  return undefined;
}

// A file that a computed `import()` names is bundled only when it is asked for. It must share the modules that are
// loaded already, or `instanceof` and every registry would see second copies. These two snippets of source do that.

const COMMON_JS = '__commonJs';
const TABLE = `(globalThis[Symbol.for('shufflekit.modules')] ??= new Map())`;

/** This thread's modules, by path. */
export function loadedModules(): ReadonlyMap<string, object> {
  return Reflect.get(globalThis, Symbol.for('shufflekit.modules')) ?? new Map();
}

/** Ends a module's source, to enter it in the table. */
export function lendModule(path: string, format: 'cjs' | 'esm' | undefined): string {
  const name = JSON.stringify(path);
  if (format === 'esm') return `\n;import * as __self from ${name}; ${TABLE}.set(${name}, __self);`;
  const exports = format === 'cjs' ? `{ ...module.exports, default: module.exports, ${COMMON_JS}: true }` : '{}';
  return `\n;${TABLE}.set(${name}, ${exports});`;
}

/** Stands in for the source of a module that is in the table. */
export function borrowModule(path: string, loaded: ReadonlyMap<string, object>): string {
  const found = `${TABLE}.get(${JSON.stringify(path)})`;
  const module = loaded.get(path)!;
  if (Object.hasOwn(module, COMMON_JS)) return `module.exports = ${found}.default;`;
  const names = Object.keys(module).map((name) => JSON.stringify(name));
  return names.map((name, at) => `const e${at} = ${found}[${name}]; export { e${at} as ${name} };`).join('\n');
}
