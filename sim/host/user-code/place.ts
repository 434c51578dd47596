// What `import.meta`, `require` and `import()` mean in one of a user's files, once it runs from a bundle elsewhere.
import { AsyncLocalStorage } from 'node:async_hooks';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { moduleResolve } from 'import-meta-resolve';
import { checkInput } from '../files/protect-inputs.ts';
import { loadedModules } from './plugins.ts';
import type { Origin } from './unbundle.ts';

const OWN_SOURCE = /^file:(?!.*\/node_modules\/).*\.([cm]?[jt]s|[jt]sx)$/;
const NODE_CONDITIONS = new Set(['node', 'import', 'module-sync']);
const loading = new AsyncLocalStorage<true>();
// One at a time, so that two imports which need the same new module do not each load a copy.
let lastImport: Promise<unknown> = Promise.resolve();

export function placeOf({ file, ...origin }: Origin & { file: string }): object {
  const url = pathToFileURL(file).href;
  const require = createRequire(file);
  // Under Plug'n'Play, only Yarn's own resolver knows where a package lies.
  const resolve = (name: string): string =>
    process.versions.pnp && /^(?!\w+:)[\w@]/.test(name)
      ? pathToFileURL(require.resolve(name)).href
      : resolveImport(name, url);
  return {
    url,
    filename: file,
    dirname: dirname(file),
    resolve,
    require,
    async import(name: unknown, options?: ImportCallOptions): Promise<object> {
      const found = resolve(String(name));
      if (found.startsWith('file:')) checkInput(fileURLToPath(found));
      if (!OWN_SOURCE.test(found)) return import(found, options);
      return importSource(fileURLToPath(found), origin);
    },
  };
}

/** As `import.meta.resolve` does, it also gives the URL of a folder, or of a file that is missing. */
function resolveImport(name: string, from: string): string {
  try {
    return moduleResolve(name, new URL(from), NODE_CONDITIONS).href;
  } catch (error) {
    const { url } = error as { url?: unknown };
    if (typeof url === 'string') return url;
    throw error;
  }
}

function importSource(path: string, origin: Origin): object | Promise<object> {
  const loaded = loadedModules().get(path);
  if (loaded) return loaded;
  const load = async (): Promise<object> => {
    const { writeBundles } = await import('./bundle.ts');
    return import((await writeBundles([path], origin, { loaded: loadedModules() })).urls[0]!);
  };
  // An import made while another module loads cannot wait for that one.
  if (loading.getStore()) return load();
  const result = lastImport.then(() => loadedModules().get(path) ?? loading.run(true, load));
  lastImport = result.catch(() => {});
  return result;
}
