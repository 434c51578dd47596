// Several files are checked one after another, each just as it would be alone, with a folder of the store to itself.
// So the command that repeats a failure needs only that file and that folder.
import { matchesFilter, selectNames } from '../sim/core/input/matches-filter.ts';
import type { FoundFile } from '../sim/host/files/find-files.ts';
import { checkFile, namesIn, sourceOf } from './check-file.ts';
import type { Checked } from './check-listed.ts';
import type { PropertyResult, PropsDocument } from './document.ts';
import { INTERRUPTED } from './failure-text.ts';
import type { PropsOptions, Settings } from './options.ts';
import { storeOf } from './runner/store.ts';
import type { Source } from './runner/task.ts';

const LEAST_SECONDS = 0.001;

type Parts = NonNullable<PropsDocument['parts']>;

export async function checkFiles(
  files: FoundFile[],
  settings: Settings & { startMs: number },
  options: PropsOptions,
): Promise<Checked & Pick<PropsDocument, 'parts'>> {
  const chosen = await choose(files, settings, options);
  const [properties, unstored, parts]: [PropertyResult[], string[], Parts] = [[], [], []];
  let [namesLeft, runsBefore] = [chosen.reduce((sum, { names }) => sum + names.length, 0), 0];
  for (const { path: file, prefix, source, names, filter } of chosen) {
    const startMs = performance.now();
    const secondsLeft =
      settings.seconds && Math.max(settings.seconds - (startMs - settings.startMs) / 1000, LEAST_SECONDS);
    const seconds = secondsLeft && (secondsLeft * names.length) / namesLeft;
    const store = settings.store && storeOf(settings.store, file);
    const named = (property: PropertyResult) => ({ ...property, name: prefix + property.name, file });
    let runsHere = 0;
    const {
      game,
      states,
      runs = settings.runs,
      ...checked
    } = await checkFile(
      source,
      { ...settings, file, filter, store, otherStore: settings.store, seconds, startMs },
      {
        ...options,
        onFailure: (property) => options.onFailure?.(named(property)),
        onProgress({ done, total }) {
          runsHere = done;
          options.onProgress?.({
            done: runsBefore + done,
            total: runsBefore + Math.round((total * namesLeft) / names.length),
          });
        },
      },
    ).catch((error): Checked => {
      if (!options.signal?.aborted || error !== options.signal.reason) throw error;
      return { properties: names.map(untried), unstored: [] };
    });
    properties.push(...checked.properties.map(named));
    unstored.push(...checked.unstored);
    parts.push({ file, store, game, states, runs, seconds: checked.seconds ?? seconds });
    namesLeft -= names.length;
    runsBefore += runsHere;
  }
  // A game has other limits by default, so a command that gave none must not be repeated with one.
  return { properties, unstored, parts, ...(options.runs === undefined && { runs: undefined }) };
}

function untried(name: string): PropertyResult {
  return { name, ...INTERRUPTED, runs: 0, storedRuns: 0, counterexample: null, timing: { seconds: 0 } };
}

/** Loads every file before any is checked, and turns the filter on whole names into one for each file. */
async function choose(files: FoundFile[], settings: Settings, options: PropsOptions) {
  const listed: (FoundFile & { source: Source; names: string[] })[] = [];
  for (const file of files) {
    const source = await sourceOf(file.path);
    listed.push({ ...file, source, names: await namesIn(source, settings, options) });
  }
  const all = listed.flatMap(({ prefix, names }) => names.map((name) => prefix + name));
  const selected = new Set(selectNames('property', all, settings.filter));
  return listed.flatMap((file) => {
    const names = file.names.filter((name) => selected.has(file.prefix + name));
    return names.length > 0
      ? [{ ...file, names, filter: matchesFilter(file.prefix, settings.filter) ? [] : names }]
      : [];
  });
}
