import { existsSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, isAbsolute, join, normalize } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Plugin } from 'esbuild';
import { InputError, messageOf, RunError } from '../../../sim/core/input/errors.ts';
import type { Configured } from '../child/vite.ts';
import { type ProcessSettings, SuiteProcess } from '../measure/suite-process.ts';

const ENDINGS = ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs'];
const ESBUILD_READS = /\.([cm]?[jt]s|[jt]sx|json)$/;
const INSTALLED = /\/node_modules\/.*\.([cm]?js|node)$/;

export interface ViteProject extends Configured {
  file: string;
  /** Has esbuild ask Vite what each import means. */
  plugin: Plugin;
}

/** Runs `work` under the vitest or Vite configuration above a file, if there is one. */
export async function withViteProject<T>(
  file: string,
  settings: ProcessSettings,
  work: (project: ViteProject | undefined) => Promise<T>,
): Promise<T> {
  const above = configurationsAbove(file);
  // vitest's own comes first, unless it only lists projects.
  const candidates = [...new Set([above.find((path) => /vitest\.config\.\w+$/.test(path)) ?? above[0], above[0]])];
  for (const path of candidates.filter((path) => path !== undefined)) {
    const vite = new SuiteProcess(path, settings);
    try {
      const configured = await vite.ask('configure', path).catch((error) => {
        throw error instanceof RunError ? new InputError(`${messageOf(error)}. --no-config runs without it.`) : error;
      });
      if (configured.projects !== 'none' && path !== above[0]) continue;
      if (configured.projects === 'inline') {
        throw new InputError(
          `${path} has projects with their own aliases, plugins or defines, and any might be meant for ${file}. ` +
            'Put a vitest configuration beside the benchmarks, or run without one by --no-config.',
        );
      }
      return await work({ ...configured, file: path, plugin: askVite(vite) });
    } finally {
      await vite.end();
    }
  }
  return work(undefined);
}

/** The nearest first, as far as the top of the repository, so that a side never takes another tree's. */
function configurationsAbove(file: string): string[] {
  const found: string[] = [];
  for (let folder = dirname(file); ; folder = dirname(folder)) {
    const paths = ['vitest', 'vite'].flatMap((tool) => ENDINGS.map((end) => join(folder, `${tool}.config.${end}`)));
    found.push(...paths.filter((path) => existsSync(path)));
    if (folder === dirname(folder) || existsSync(join(folder, '.git'))) return found;
  }
}

function askVite(vite: SuiteProcess): Plugin {
  // The process answers one question at a time.
  let last: Promise<unknown> = Promise.resolve();
  function inTurn<T>(ask: () => Promise<T>): Promise<T> {
    const answer = last.then(ask);
    last = answer.catch(() => {});
    return answer;
  }
  return {
    name: 'ask-vite',
    setup(build) {
      build.onResolve({ filter: /./ }, async ({ path: name, importer, namespace, kind, pluginData }) => {
        // As in vitest, `require` is Node's. Data marks another plugin's question.
        const isImport = kind === 'import-statement' || kind === 'dynamic-import';
        if (!isImport || pluginData || isBuiltin(name) || /^shufflekit(\/|$)/.test(name)) return undefined;
        const id = await inTurn(() =>
          vite.ask('resolveId', name, namespace === 'vite' ? decodeURIComponent(importer) : importer),
        );
        if (!id || isBuiltin(id)) return undefined;
        if (INSTALLED.test(id)) {
          // Node will load it, so within the package that was named, Node's choice of a file holds.
          const packageName = /^(@[^/]+\/)?[^/]+/.exec(name)?.[0];
          if (id.includes(`/node_modules/${packageName}/`)) return undefined;
          return { path: pathToFileURL(id).href, external: true };
        }
        const isSource = isAbsolute(id) && ESBUILD_READS.test(id) && existsSync(id);
        return isSource ? { path: normalize(id) } : { path: encodeURIComponent(id), namespace: 'vite' };
      });
      build.onLoad({ filter: /./, namespace: 'vite' }, async ({ path }) => ({
        contents: await inTurn(() => vite.ask('compile', decodeURIComponent(path))),
        resolveDir: build.initialOptions.absWorkingDir!,
      }));
    },
  };
}
