import { createHash } from 'node:crypto';
import type { Profiler } from 'node:inspector';
import { basename, join, relative, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { writeTextFile } from '../../sim/host/files/files.ts';
import { builtFile } from '../../sim/host/installation.ts';
import type { ComparedCase, SlowerFunction } from './documents.ts';
import { measurePair } from './measure/measure-pair.ts';
import type { Two } from './measure/measurement.ts';
import type { ProcessSettings } from './measure/suite-process.ts';
import type { Case } from './suites/open-suite.ts';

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

const MOST_FUNCTIONS = 10;
const LEAST_GAIN = 0.01;
const STANDARD_ERRORS = 3;
const COLLECTOR = '(garbage collector)';
const OUR_CODE = pathToFileURL(builtFile('/')).href;

const isUsers = (url: string) =>
  url.startsWith('file:') && !url.startsWith(OUR_CODE) && !/\/node_modules\/|\.bundle\.mjs/.test(url);

type Place = Pick<SlowerFunction, 'name' | 'file' | 'line'>;
type Sampled = Place & { samples: number };
type Tally = Map<string, Sampled>;

/** The functions whose own time in a call has grown by more than sampling could make it seem, worst first. */
export function slowerFunctions(
  profiles: Two<Profiler.Profile>,
  secondsPerCall: Two<number>,
  realPath = (path: string) => path,
): SlowerFunction[] {
  const placed = profiles.map((profile) => samplesByPlace(profile, realPath));
  const files = placed.map((side) => side.map(({ file = '' }) => file));
  const [paths, names] = [files, files.map((side) => side.map((file) => basename(file)))].map(
    ([base, head]) => new Set([...new Set(base)].filter((file) => head!.includes(file))),
  );
  // The sides may keep a function in different files, as two suites do. Lines move too, so they are no part of the key.
  const keyOf = ({ name, file = '' }: Place) =>
    JSON.stringify([name, paths!.has(file) ? file : names!.has(basename(file)) && [basename(file)]]);
  const [base, head] = placed.map((side) => tally(side, keyOf)) as Two<Tally>;
  // A sample stands for its share of the measured call, so a busy machine's late samples do no harm.
  const [baseWeight, headWeight] = [base, head].map(
    (side, index) =>
      secondsPerCall[index]! /
      Math.max(
        [...side.values()].reduce((sum, { samples }) => sum + samples, 0),
        1,
      ),
  ) as Two<number>;
  const slower = [...head].flatMap(([key, { samples, ...place }]) => {
    const baseSamples = base.get(key)?.samples ?? 0;
    const [baseSeconds, headSeconds] = [baseSamples * baseWeight, samples * headWeight];
    const noise = Math.sqrt(baseSamples * baseWeight ** 2 + samples * headWeight ** 2);
    const gain = (headSeconds - baseSeconds) / secondsPerCall[0];
    const isReal = gain >= LEAST_GAIN && headSeconds - baseSeconds > STANDARD_ERRORS * noise;
    return isReal ? [{ ...place, baseSeconds, headSeconds, gain }] : [];
  });
  return slower.sort((a, b) => b.gain - a.gain).slice(0, MOST_FUNCTIONS);
}

/** Charges each sample to the user's innermost function, which so pays for the built-ins and packages that it calls. */
function samplesByPlace({ nodes, samples = [] }: Profiler.Profile, realPath: (path: string) => string): Sampled[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const payers = new Map<number, Place | undefined>();
  const walk: [Profiler.ProfileNode, Place | undefined][] = [[nodes[0]!, undefined]];
  for (const [{ id, callFrame, children = [] }, caller] of walk) {
    if (callFrame.functionName === 'prepareCall' && !isUsers(callFrame.url)) continue;
    const payer = placeOf(callFrame, realPath) ?? caller;
    payers.set(id, payer);
    for (const child of children) walk.push([byId.get(child)!, payer]);
  }
  const hits = new Map<number, number>();
  for (const id of samples) hits.set(id, (hits.get(id) ?? 0) + 1);
  return [...payers].flatMap(([id, place]) => (place ? [{ ...place, samples: hits.get(id) ?? 0 }] : []));
}

/** Of namesakes, the busiest gives the place. */
function tally(sampled: Sampled[], keyOf: (place: Place) => string): Tally {
  const tallied: Tally = new Map();
  for (const one of sampled.toSorted((a, b) => b.samples - a.samples)) {
    const key = keyOf(one);
    if (!tallied.has(key)) tallied.set(key, { ...one, samples: 0 });
    tallied.get(key)!.samples += one.samples;
  }
  return tallied;
}

function placeOf(
  { functionName, url, lineNumber }: Profiler.ProfileNode['callFrame'],
  realPath: (path: string) => string,
): Place | undefined {
  if (functionName === COLLECTOR) return { name: COLLECTOR };
  if (!isUsers(url)) return undefined;
  const file = relative('.', realPath(fileURLToPath(url))).replaceAll(sep, '/');
  return { name: functionName || '(anonymous)', file, line: lineNumber + 1 };
}
