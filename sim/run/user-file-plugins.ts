import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Loader, type Plugin, transform } from 'esbuild';
import { decodeText } from '../input/decode-text.ts';

const OUR_PACKAGE = /^shufflekit(\/|$)/;
const LENT_PACKAGES = /^(zod|fast-check)(\/|$)/;
const NESTED_CALL = Symbol('nested call');

/** Leaves installed packages out of the bundle, so that they are loaded once and from where they lie. */
export function linkPackages(packageRoot: string, link: 'by name' | 'by path'): Plugin {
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
        const installed = ours || /[\\/]node_modules[\\/].*\.([cm]?js|node)$/.test(found.path);
        if (!installed) return undefined;
        if (link === 'by name') return { path, external: true };
        return { path: kind === 'require-call' ? found.path : pathToFileURL(found.path).href, external: true };
      });
    },
  };
}

/** Reads sources in any encoding. With `pinLocation`, a file that asks where it lies learns its own place. */
export function loadSources(pinLocation: boolean): Plugin {
  return {
    name: 'load-sources',
    setup(build) {
      build.onLoad({ filter: /\.[cm]?[jt]s$/ }, async ({ path }) => {
        const contents = decodeText(readFileSync(path));
        const loader: Loader = path.endsWith('ts') ? 'ts' : 'js';
        if (!pinLocation || !/import\.meta|__dirname|__filename/.test(contents)) return { contents, loader };
        const [file, folder] = [JSON.stringify(path), JSON.stringify(dirname(path))];
        const define = {
          'import.meta.url': JSON.stringify(pathToFileURL(path).href),
          'import.meta.filename': file,
          'import.meta.dirname': folder,
          __filename: file,
          __dirname: folder,
        };
        const { code } = await transform(contents, { loader, define, sourcefile: path, sourcemap: 'inline' });
        return { contents: code, loader: 'js' };
      });
    },
  };
}
