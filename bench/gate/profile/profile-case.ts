import { createHash } from 'node:crypto';
import type { Profiler } from 'node:inspector';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { writeTextFile } from '../../../sim/host/files/files.ts';
import type { ComparedCase } from '../documents.ts';
import { measurePair, type Two } from '../measure/measure-pair.ts';
import type { ProcessSettings } from '../measure/suite-process.ts';
import type { Case } from '../suites/open-suite.ts';
import { slowerFunctions } from './slower.ts';

const MOST_NAME_CHARACTERS = 80;

/** Profiles one more pair, which has no say in the verdict, and keeps both profiles in `folder`. */
export async function profileCase(
  pair: Two<Case>,
  folder: string,
  realPath: (path: string) => string,
  settings: ProcessSettings,
): Promise<Pick<ComparedCase, 'slower' | 'profiles'>> {
  const { secondsPerCall, profiles } = await measurePair(pair, settings, true);
  const placed = profiles!.map((profile) => relocated(profile, realPath)) as Two<Profiler.Profile>;
  const paths = ['base', 'head'].map((side) => join(folder, `${fileNameOf(pair[1].name)}.${side}.cpuprofile`));
  for (const [side, path] of paths.entries()) await writeTextFile(path, JSON.stringify(placed[side]));
  return {
    slower: slowerFunctions(profiles!, secondsPerCall, realPath),
    profiles: { base: paths[0]!, head: paths[1]! },
  };
}

function relocated(profile: Profiler.Profile, realPath: (path: string) => string): Profiler.Profile {
  const nodes = profile.nodes.map((node) => {
    const { url } = node.callFrame;
    if (!url.startsWith('file:')) return node;
    return { ...node, callFrame: { ...node.callFrame, url: pathToFileURL(realPath(fileURLToPath(url))).href } };
  });
  return { ...profile, nodes };
}

/** The digest keeps apart names that differ only in signs or letter case. */
function fileNameOf(name: string): string {
  const words = name.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  return [words.join('-').slice(-MOST_NAME_CHARACTERS), createHash('sha256').update(name).digest('hex').slice(0, 8)]
    .join('-')
    .replace(/^-/, '');
}
