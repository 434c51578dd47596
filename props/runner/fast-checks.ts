// A property is run by the copy of fast-check that made it, ours or the user's own, because that copy holds the
// settings and plugins that they installed.
import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as ours from 'fast-check';
import { InputError, messageOf } from '../../sim/core/input/errors.ts';
import type { Property } from '../define-props.ts';

export type FastCheck = typeof ours;

const KNOWN_VERSIONS = /^[345]\./;
const WAY_OUT = "import fc from 'shufflekit/props' instead";

/** The fast-check that a user's file would import. */
export interface Installed {
  version: string;
  nodeVersions: string | undefined;
  folder: string;
  moduleFile: string;
}

export function findInstalled(userFile: string): Installed | undefined {
  try {
    const require = createRequire(realpathSync(userFile));
    const path = require.resolve('fast-check/package.json');
    const { version, engines, module, exports } = require(path);
    const folder = dirname(path);
    return { version, nodeVersions: engines?.node, folder, moduleFile: join(folder, module ?? exports['.']) };
  } catch {
    return undefined;
  }
}

/** Ours, and theirs as an ES module and as CommonJS. Call it once their file has loaded. */
export async function loadCopies(installed: Installed | undefined): Promise<FastCheck[]> {
  const copies = new Set([ours]);
  if (installed) {
    // If it cannot load, their file did not use it.
    await importInstalled(installed).then((copy) => copies.add(copy), messageOf);
    for (const [path, module] of Object.entries(createRequire(import.meta.url).cache)) {
      if (path.startsWith(installed.folder) && module?.exports.__version) copies.add(module.exports);
    }
  }
  for (const copy of copies) serveVersion3(copy);
  return [...copies];
}

/** The error that names the version, where the user's fast-check is why their file failed to load. */
export async function blameVersion(error: unknown, installed: Installed | undefined): Promise<unknown> {
  if (!installed) return error;
  const { version, nodeVersions } = installed;
  const problem = await importInstalled(installed).then(() => undefined, messageOf);
  if (problem !== undefined && messageOf(error).includes(problem)) {
    const needs = nodeVersions ? `, and asks for Node ${nodeVersions}` : '';
    return new InputError(
      `fast-check ${version} does not load on Node ${process.versions.node} (${problem})${needs}; ${WAY_OUT}`,
    );
  }
  if (KNOWN_VERSIONS.test(version) || !(error instanceof InputError)) return error;
  return new InputError(`${error.message}\n${unknownVersion(version).message}`);
}

export function makerOf(property: Property, copies: FastCheck[]): FastCheck {
  const { arb } = property as { arb?: unknown };
  const maker = copies.find(({ Arbitrary }) => arb instanceof Arbitrary) ?? ours;
  if (!KNOWN_VERSIONS.test(maker.__version)) throw unknownVersion(maker.__version);
  return maker;
}

/** `fc.check`, which version 5 has replaced with a plugin. */
export async function check(
  maker: FastCheck,
  property: Property,
  settings: ours.Parameters<unknown>,
): Promise<ours.RunDetails<unknown>> {
  if (maker.check) return maker.check(property, settings);
  const reports: ours.RunDetails<unknown>[] = [];
  const collect: ours.Plugin<unknown> = () => ({ onAllRunsComplete: (details) => void reports.push(details) });
  const plugins = [collect, ...(globalSettings(maker).plugins ?? [])];
  await maker.assert(property, { ...settings, plugins, noDefaultPlugins: true });
  return reports[0]!;
}

/** fast-check obeys any setting that is configured globally, though its types list only some. */
export function globalSettings(copy: FastCheck): ours.Parameters<unknown> {
  return copy.readConfigureGlobal();
}

function importInstalled({ moduleFile }: Installed): Promise<FastCheck> {
  return import(pathToFileURL(moduleFile).href);
}

function unknownVersion(version: string): InputError {
  return new InputError(`shufflekit runs fast-check 3, 4 and 5, and this project has ${version}; ${WAY_OUT}`);
}

/** A whole number as version 3 holds it: 32-bit words, the highest first. */
interface ArrayInt {
  sign: number;
  data: number[];
}

/** Version 3 draws its doubles with a method that later generators lack, and arbitraries of any two may be mixed. */
function serveVersion3({ Random }: FastCheck): void {
  const toBigInt = ({ sign, data }: ArrayInt) =>
    BigInt(sign) * data.reduce((sum, word) => (sum << 32n) + BigInt(word), 0n);
  (Random.prototype as { nextArrayInt?: unknown }).nextArrayInt ??= function (
    this: ours.Random,
    min: ArrayInt,
    max: ArrayInt,
  ): ArrayInt {
    const drawn = this.nextBigInt(toBigInt(min), toBigInt(max));
    const size = drawn < 0n ? -drawn : drawn;
    return { sign: drawn < 0n ? -1 : 1, data: [Number(size >> 32n), Number(size & 0xffff_ffffn)] };
  };
}
