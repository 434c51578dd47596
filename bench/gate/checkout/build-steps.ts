import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type DetectResult, detect, LOCKS, resolveCommand } from 'package-manager-detector';
import { RunError } from '../../../sim/core/input/errors.ts';
import { detachedEnvironment } from './git.ts';
import { inBuildOrder, type Package, packagesAround, workspacesOf } from './packages.ts';

const KEPT_CHARACTERS = 4000;
const SHOWN_LINES = 12;
const ADVICE = {
  general: '--prepare sets the command that installs and builds a checkout.',
  // That is npm's safeguard, and so the user's to lift: a pull request may add any dependency.
  onGit: 'npm 12 installs git dependencies only if told to: set npm_config_allow_git=root in the environment.',
};
const HAS_PROCESS_GROUPS = process.platform !== 'win32';

/** Runs a shell command quietly, and shows the end of its output only if it fails. Nothing it starts outlives it. */
export async function runStep({ command, folder }: Step, side: string, signal: AbortSignal | undefined): Promise<void> {
  signal?.throwIfAborted();
  const child = spawn(command, {
    cwd: folder,
    // With Plug'n'Play, the copies and the user's tree would all claim the same packages in Yarn's cache.
    env: { ...detachedEnvironment(), YARN_NODE_LINKER: 'node-modules' },
    shell: true,
    detached: HAS_PROCESS_GROUPS,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      output = (output + text).slice(-KEPT_CHARACTERS);
    });
  }

  function killAll(): void {
    try {
      if (child.pid) process.kill(HAS_PROCESS_GROUPS ? -child.pid : child.pid, 'SIGKILL');
    } catch {
      // They have all ended already.
    }
  }
  child.once('exit', killAll);
  process.prependOnceListener('exit', killAll);
  signal?.addEventListener('abort', killAll);
  try {
    const [status] = await once(child, 'close');
    signal?.throwIfAborted();
    if (status === 0) return;
    const lastLines = output.split(/\r?\n/).filter((line) => line.trim());
    const advice = output.includes('EALLOWGIT') ? ADVICE.onGit : ADVICE.general;
    throw new RunError(`preparing ${side} failed at \`${command}\`. ${advice}`, lastLines.slice(-SHOWN_LINES));
  } finally {
    process.off('exit', killAll);
    signal?.removeEventListener('abort', killAll);
  }
}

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
