import { realpathSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Plugin } from 'esbuild';
import { readTextFile } from '../../../sim/host/files/files.ts';
import { builtFile } from '../../../sim/host/installation.ts';
import { MOST_SOURCE_MEGABYTES, scratchFolder, writeBundles } from '../../../sim/host/user-code/bundle.ts';
import type { BundledSuite } from '../child/load-cases.ts';
import type { ProcessSettings } from '../measure/suite-process.ts';
import { toolOf } from './other-tools.ts';
import { type ViteProject, withViteProject } from './vite-project.ts';

/** What a suite gets in place of each tool, so that its cases are ours to run. */
const STAND_INS: Record<string, string> = {
  vitest: 'bench/gate/vitest/api.js',
  tinybench: 'bench/gate/scripts/tinybench.js',
  mitata: 'bench/gate/scripts/mitata.js',
};

/** What is added to a project's configuration. */
export interface Loading {
  setup: string[];
  /** The source code that replaces each name. */
  define: Record<string, string>;
  /** Whether a vitest file is loaded under its project's configuration. */
  config: boolean;
}

export async function bundleSuite(path: string, packageRoot: string, loading: Loading, settings: ProcessSettings) {
  const tool = toolOf(path, readTextFile(path, MOST_SOURCE_MEGABYTES));
  for (const file of loading.setup) readTextFile(file, MOST_SOURCE_MEGABYTES);
  const entries = [...loading.setup, path].map((file) => realpathSync(file));

  async function bundle(project?: ViteProject) {
    const used = new Set<string>();
    const standIns: Plugin = {
      name: 'stand-ins',
      setup(build) {
        const filter = tool === 'shufflekit' ? /^vitest$/ : /^(vitest|tinybench|mitata)$/;
        build.onResolve({ filter }, ({ path: name, kind }) => {
          used.add(name);
          const file = builtFile(STAND_INS[name]!);
          return { path: kind === 'require-call' ? file : pathToFileURL(file).href, external: true };
        });
      },
    };
    const configured = project?.setup.filter((file) => !entries.includes(file)) ?? [];
    const { urls, sources } = await writeBundles(
      [...configured, ...entries],
      { folder: scratchFolder(), packageRoot },
      {
        define: { ...project?.define, ...loading.define },
        plugins: [standIns, ...(project ? [project.plugin] : [])],
        // A package's `sideEffects: false` is meant for its users, and must not drop what a benchmark imports to run.
        ignoreAnnotations: true,
      },
    );
    const setup = [...configured, ...loading.setup].map((file, index) => ({ url: urls[index]!, path: file }));
    const isScript = tool !== 'vitest' && (used.has('tinybench') || used.has('mitata'));
    const suite: BundledSuite = {
      url: urls.at(-1)!,
      path,
      setup,
      usesVitest: used.has('vitest') || project?.globals === true,
      isScript,
      configured: project && { env: project.env, globals: project.globals },
      loadsAfresh: setup.length === 0 && !isScript,
    };
    // It shapes the code as much as any source does.
    return { suite, sources: project ? [...sources, project.file] : sources };
  }
  const isConfigured = loading.config && (tool === 'vitest' || tool === undefined);
  return isConfigured ? withViteProject(entries.at(-1)!, settings, bundle) : bundle();
}
