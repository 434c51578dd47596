import { existsSync } from 'node:fs';
import { InputError, messageOf } from '../../sim/core/input/errors.ts';
import { matchesFilter } from '../../sim/core/input/matches-filter.ts';
import { updateTextFile } from '../../sim/host/files/file-lock.ts';
import { checkWritable, WriteError } from '../../sim/host/files/files.ts';
import { describeEnvironment } from '../../sim/host/installation.ts';
import { readStored } from '../../sim/stored/read.ts';
import type { BenchDocument, CaseResult, CountCheck } from './documents.ts';
import { withCase } from './measure/start-case.ts';
import type { ProcessSettings } from './measure/suite-process.ts';
import { type CountsOptions, readSuiteOptions, selectCases } from './options.ts';
import { type Case, openSuites } from './suites/open-suite.ts';

/** Counts by case, then by name. */
type Counts = Map<string, Map<string, number>>;

export async function checkCounts(options: CountsOptions): Promise<BenchDocument> {
  const startMs = performance.now();
  const { baseline: path, update = false, onProgress } = options;
  const request = readSuiteOptions(options);
  const { filter, settings, given } = request;
  const stored = readBaseline(path, update);
  const selected = selectCases(await openSuites(request), filter).filter(({ hasCounts }) => hasCounts);
  if (selected.length === 0) throw new InputError('there is nothing to check: no chosen case has a counts function');

  const cases: CaseResult[] = [];
  for (const info of selected) {
    onProgress?.({ done: cases.length, total: selected.length });
    cases.push(await countCase(info, settings));
  }
  const actual: Counts = new Map(
    cases.map(({ name, counts }) => [name, new Map(counts.map((c) => [c.name, c.value]))]),
  );
  const checks = checksOf(stored, actual).filter((check) => matchesFilter(check.case, filter));
  const mismatches = checks.filter((check) => check.stored !== check.actual).length;
  const baseline = { file: path, updated: false, mismatches, checks };
  const timing = { wallSeconds: (performance.now() - startMs) / 1000 };
  const environment = describeEnvironment();
  const document: BenchDocument = {
    format: 1,
    kind: 'bench',
    ...given,
    passed: mismatches === 0,
    cases,
    baseline,
    timing,
    environment,
  };
  if (!update) return document;
  await updateBaseline(path, actual, filter).catch((error) =>
    Promise.reject(new WriteError(messageOf(error), document)),
  );
  return { ...document, passed: true, baseline: { ...baseline, updated: true } };
}

/** @internal Counting has a process to itself, so that the counts do not depend on how many calls were timed. */
export async function countCase(info: Case, settings: ProcessSettings): Promise<CaseResult> {
  const { name, unit, unitsPerCall, hasCounts } = info;
  const counts = hasCounts ? await withCase(info, settings, (child) => child.ask('count')) : [];
  return { name, unit, unitsPerCall, counts };
}

function checksOf(stored: Counts, actual: Counts): CountCheck[] {
  const keysOf = (...maps: (Map<string, unknown> | undefined)[]) => [
    ...new Set(maps.flatMap((map) => [...(map?.keys() ?? [])])),
  ];
  return keysOf(actual, stored).flatMap((name) =>
    keysOf(actual.get(name), stored.get(name)).map((count) => ({
      case: name,
      count,
      stored: stored.get(name)?.get(count) ?? null,
      actual: actual.get(name)?.get(count) ?? null,
    })),
  );
}

function readBaseline(path: string, update: boolean): Counts {
  if (typeof path !== 'string' || path === '') throw new InputError('baseline must name a JSON file');
  if (update) checkWritable(path);
  if (!existsSync(path)) {
    if (update) return new Map();
    throw new InputError(`there is no baseline at ${path}: create it with --update`);
  }
  const entriesOf = (value: unknown) => {
    if (typeof value === 'object' && value !== null && !Array.isArray(value)) return Object.entries(value);
    throw notCounts();
  };
  const notCounts = () => new InputError(`${path} is no baseline of counts, which reads { "case": { "count": 120 } }`);
  return new Map(
    entriesOf(readStored(path) ?? {}).map(([name, counts]) => {
      const entries = entriesOf(counts);
      if (entries.some(([, value]) => typeof value !== 'number')) throw notCounts();
      return [name, new Map(entries)];
    }),
  );
}

/** Cases outside the filter keep the counts that the file holds by now, which another update may have changed. */
function updateBaseline(path: string, actual: Counts, filter: string[]): Promise<void> {
  return updateTextFile(path, () => {
    const kept = [...readBaseline(path, true)].filter(([name]) => !matchesFilter(name, filter));
    const counts = new Map([...kept, ...actual]);
    // Sorted, so that an update shows in a diff as the changed counts alone.
    const byCase = [...counts.keys()].sort().map((name) => [name, Object.fromEntries(counts.get(name)!)]);
    return `${JSON.stringify(Object.fromEntries(byCase), null, 2)}\n`;
  });
}
