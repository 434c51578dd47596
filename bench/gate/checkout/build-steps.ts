import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type DetectResult, detect, LOCKS, resolveCommand } from 'package-manager-detector';
import { inBuildOrder, type Package, packagesAround, workspacesOf } from './packages.ts';

export interface Step {
  command: string;
  folder: string;
}

const NPM = { name: 'npm', agent: 'npm' } as const;
/** Under NODE_ENV=production these would leave out the development dependencies, which a build needs. */
const INSTALL_FLAGS: Record<string, string> = {
  npm: ' --include=dev --no-audit --no-fund',
  pnpm: ' --prod=false',
  'pnpm@6': ' --prod=false',
  yarn: ' --production=false',
};

/** The installs and builds, each once, of the projects that hold some suite files in the tree at `root`. */
export async function buildSteps(root: string, suites: string[]): Promise<Step[]> {
  const steps = new Map<string, Step>();
  for (const suite of suites) {
    for (const step of await stepsFor(suite, root)) steps.set(JSON.stringify(step), step);
  }
  return [...steps.values()];
}

async function stepsFor(suite: string, root: string): Promise<Step[]> {
  const packages = packagesAround(suite, root);
  // In a monorepo, the lock file marks the folder to install from.
  const top =
    packages.find(({ folder, manifest }) => lockersOf(folder).length > 0 || manifest.workspaces) ?? packages[0];
  if (!top) return [];
  const manager = await managerIn(top.folder);
  const { dependencies, devDependencies, workspaces, scripts } = top.manifest;
  const installs =
    Object.keys({ ...dependencies, ...devDependencies }).length > 0 ||
    Boolean(workspaces || scripts?.prepare || manager.name !== 'npm');
  const steps = installs ? [{ command: installCommand(manager, top.folder), folder: top.folder }] : [];

  if (manager.name === 'npm' && scripts?.build && scripts.prepare === scripts.build) return steps;
  // A build at the top is taken to build the workspaces too.
  const builders = scripts?.build ? [top] : await packagesToBuild(suite, packages.slice(0, packages.indexOf(top)), top);
  const command = commandLine(manager, 'run', 'build');
  return [
    ...steps,
    ...builders.filter(({ manifest }) => manifest.scripts?.build).map(({ folder }) => ({ command, folder })),
  ];
}

async function managerIn(folder: string): Promise<DetectResult> {
  // npm is always installed, so its lock file wins over any other beside it.
  if (lockersOf(folder).includes('npm')) return NPM;
  const found = (await detect({ cwd: folder, stopDir: folder })) ?? NPM;
  // Yarn 2 and later take other flags, and their lock files say so where no `packageManager` field does.
  const lock = join(folder, 'yarn.lock');
  const isBerry = found.agent === 'yarn' && existsSync(lock) && /^__metadata:/m.test(readFileSync(lock, 'utf8'));
  return isBerry ? { name: 'yarn', agent: 'yarn@berry' } : found;
}

/** The suite's package and the workspaces that it names, with all they need. A suite at the top may need any. */
async function packagesToBuild(suite: string, around: Package[], top: Package): Promise<Package[]> {
  const workspaces = await workspacesOf(top);
  if (around.length === 0) return inBuildOrder(workspaces, workspaces);
  const source = existsSync(suite) ? readFileSync(suite, 'utf8') : '';
  const named = workspaces.filter(({ manifest }) => ["'", '"'].some((quote) => source.includes(quote + manifest.name)));
  return inBuildOrder([...named, around.find(({ manifest }) => manifest.scripts?.build) ?? around[0]!], workspaces);
}

/** The package managers that have a lock file in a folder. The library's list also has their workspace files. */
function lockersOf(folder: string): string[] {
  return Object.keys(LOCKS)
    .filter((file) => !file.includes('workspace') && existsSync(join(folder, file)))
    .map((file) => LOCKS[file]!);
}

function installCommand(manager: DetectResult, folder: string): string {
  const install = lockersOf(folder).includes(manager.name) ? commandLine(manager, 'frozen') : `${manager.name} install`;
  return install + (INSTALL_FLAGS[manager.agent] ?? '');
}

function commandLine({ agent }: DetectResult, job: 'frozen' | 'run', ...words: string[]): string {
  const { command, args } = resolveCommand(agent, job, words)!;
  return [command, ...args].join(' ');
}
