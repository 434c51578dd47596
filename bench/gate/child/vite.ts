// Asks a project's own Vite what its configuration means. That runs the project's code, so it has a process to itself.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { resolve as resolveImport } from 'import-meta-resolve';
import type { Plugin, UserConfig, ViteDevServer } from 'vite';
import { PACKAGE_ROOT } from '../../../sim/host/installation.ts';

/** The part of a configuration that is vitest's. */
interface TestOptions {
  root?: string;
  alias?: NonNullable<UserConfig['resolve']>['alias'];
  setupFiles?: string | string[];
  env?: Record<string, string>;
  globals?: boolean;
  projects?: unknown;
  workspace?: unknown;
}

export interface Configured {
  define: Record<string, string>;
  setup: string[];
  env: Record<string, string>;
  globals: boolean;
  /** Whether it leaves files to projects with configurations of their own, or holds those itself. */
  projects: 'none' | 'elsewhere' | 'inline';
}

const SERVER_SIDE = { ssr: true };

let server: ViteDevServer;

const testOptionsOf = (config: object): TestOptions => (config as { test?: TestOptions }).test ?? {};

export async function configure(configFile: string): Promise<Configured> {
  process.chdir(dirname(configFile));
  process.env.VITEST = 'true';
  process.env.NODE_ENV ??= 'test';
  const vitest = manifestOf('vitest', configFile);
  // vitest's Vite, which pnpm shows to no other package. Then the project's, then any that lies beside shufflekit.
  const home = [vitest, configFile, join(PACKAGE_ROOT, 'package.json')].find(
    (from) => from && manifestOf('vite', from),
  );
  if (!home) throw new Error('neither vitest nor Vite is installed to read it');
  const vite: typeof import('vite') = await import(resolveImport('vite', pathToFileURL(home).href));
  const asVitest: Plugin = {
    name: 'shufflekit',
    config(config) {
      const { alias, root } = testOptionsOf(config);
      // Whatever the project asks for, nothing listens, watches or bundles ahead.
      config.server = { middlewareMode: true, hmr: false, ws: false, watch: null, preTransformRequests: false };
      config.optimizeDeps = { noDiscovery: true, include: [] };
      return { ...(root && { root }), resolve: { mainFields: [], ...(alias && { alias }) } };
    },
  };
  const isOlder = vitest && Number.parseInt(JSON.parse(readFileSync(vitest, 'utf8')).version, 10) < 5;
  const mode = isOlder ? 'benchmark' : 'test';
  server = await vite.createServer({ configFile, mode, logLevel: 'silent', appType: 'custom', plugins: [asVitest] });
  await server.pluginContainer.buildStart({});

  const { root, define, env: viteEnv } = server.config;
  const { setupFiles = [], env = {}, globals = false, projects, workspace } = testOptionsOf(server.config);
  const setup: string[] = [];
  // shufflekit's own setup file is for property tests.
  for (const name of [setupFiles].flat().filter((name) => !name.startsWith('shufflekit/'))) {
    const importer = join(root, 'package.json');
    setup.push((await resolveId(resolve(root, name), importer)) ?? (await resolveId(name, importer)) ?? resolve(name));
  }
  const values = Object.entries({ 'import.meta.env': { ...viteEnv, SSR: true, ...env }, ...define });
  const codeOf = (value: unknown) => (typeof value === 'string' ? value : `${JSON.stringify(value)}`);
  const listed = [projects ?? workspace ?? []].flat();
  return {
    define: Object.fromEntries(values.map(([name, value]) => [name, codeOf(value)])),
    setup,
    env,
    globals,
    projects: listed.some(changesImports) ? 'inline' : listed.length > 0 ? 'elsewhere' : 'none',
  };
}

function changesImports(project: unknown): boolean {
  const { resolve, define, plugins, test } = Object(project);
  return Boolean(resolve ?? define ?? plugins ?? test?.alias);
}

function manifestOf(name: string, from: string): string | undefined {
  try {
    return createRequire(from).resolve(`${name}/package.json`);
  } catch {
    return undefined;
  }
}

export async function resolveId(name: string, importer: string): Promise<string | undefined> {
  const found = await server.pluginContainer.resolveId(name, importer, SERVER_SIDE);
  return found && !found.external ? found.id : undefined;
}

/** The JavaScript that the project's plugins make of a virtual module, or of a file that is no script. */
export async function compile(id: string): Promise<string> {
  const loaded = await server.pluginContainer.load(id, SERVER_SIDE);
  const code = typeof loaded === 'string' ? loaded : (loaded?.code ?? readFileSync(id.replace(/\?.*/, ''), 'utf8'));
  await server.moduleGraph.ensureEntryFromUrl(id, true);
  return (await server.pluginContainer.transform(code, id, SERVER_SIDE)).code;
}
