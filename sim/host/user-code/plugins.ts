import { existsSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { pathToFileURL } from 'node:url';
import type { Plugin } from 'esbuild';
import { decodeText } from '../files/decode-text.ts';

const OUR_PACKAGE = /^shufflekit(\/|$)/;
const LENT_PACKAGES = /^(zod|fast-check)(\/|$)/;
const NESTED_CALL = Symbol('nested call');

/** Leaves installed packages out of the bundle, so that they are loaded once and from where they lie. */
export function linkPackages(packageRoot: string): Plugin {
  return {
    name: 'link-packages',
    setup(build) {
      build.onResolve({ filter: /^[^./]/ }, async ({ path, kind, resolveDir, importer, pluginData }) => {
        if (pluginData === NESTED_CALL || kind === 'entry-point' || isBuiltin(path)) return undefined;
        const from = (folder: string) =>
          build.resolve(path, { kind, importer, resolveDir: folder, pluginData: NESTED_CALL });
        const ours = OUR_PACKAGE.test(path);
        let found = await from(ours ? packageRoot : resolveDir);
        if (found.errors.length > 0 && LENT_PACKAGES.test(path)) found = await from(packageRoot);
        if (found.errors.length > 0) return undefined;
        // Yarn keeps packages in zip files, which Node sees into only when Yarn started it. esbuild always does.
        const installed = /[\\/]node_modules[\\/].*\.([cm]?js|node)$/.test(found.path) && existsSync(found.path);
        if (!ours && !installed) return undefined;
        return { path: kind === 'require-call' ? found.path : pathToFileURL(found.path).href, external: true };
      });
    },
  };
}

/** Reads sources in any encoding, and lets `edit` change their text. */
export function loadSources(edit: (text: string, path: string) => string): Plugin {
  return {
    name: 'load-sources',
    setup(build) {
      build.onLoad({ filter: /\.([cm]?[jt]s|[jt]sx)$/ }, ({ path }) =>
        existsSync(path) ? { contents: edit(decodeText(readFileSync(path)), path), loader: 'default' } : undefined,
      );
    },
  };
}
