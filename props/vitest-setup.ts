// `shufflekit/vitest/setup`: the store and the soak, for tests that use fast-check as they always have.
import { AsyncLocalStorage } from 'node:async_hooks';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type { RunnerTask, RunnerTestCase } from 'vitest';
import * as vitest from 'vitest';
import { parseAmount } from '../sim/core/input/amount.ts';
import { type FastCheck, findInstalled, globalSettings, loadCopies } from './runner/fast-checks.ts';
import { storeOf } from './runner/store.ts';
import { TestLedgers, tryStoredFirst } from './runner/stored-first.ts';
import { MOST_RUNS } from './runner/task.ts';

const { SHUFFLEKIT_STORE, SHUFFLEKIT_RUNS } = process.env;
const store = SHUFFLEKIT_STORE || 'counterexamples';
const runs = SHUFFLEKIT_RUNS ? parseAmount('SHUFFLEKIT_RUNS', SHUFFLEKIT_RUNS, 1, MOST_RUNS) : undefined;

/** Concurrent tests overlap, so each is known by its async context. */
const running = new AsyncLocalStorage<RunnerTestCase>();
const ledgers = new WeakMap<RunnerTestCase, TestLedgers>();
const begun = new WeakSet<RunnerTestCase>();
let copies: FastCheck[] = [];

// A test's time limit is fixed when it is declared.
if (runs) vitest.vi.setConfig({ testTimeout: 0 });

vitest.beforeAll(async () => {
  copies = await copiesFor(vitest.expect.getState().testPath!);
  const undoings = copies.map((copy) => tryStoredFirst(copy, testAtHand));
  return () => {
    for (const undo of undoings) undo();
  };
});

if (vitest.aroundEach) {
  vitest.aroundEach((runTest, { task }) => running.run(task, runTest));
} else {
  // Later versions lack this module, so a bundler must not look for it.
  const { getFn, setFn } = await import(/* @vite-ignore */ ['vitest', 'suite'].join('/'));
  vitest.beforeEach(({ task }) => {
    const body = getFn(task);
    setFn(task, () => running.run(task, body));
  });
}

vitest.beforeEach(({ task, onTestFinished }) => {
  // @fast-check/vitest calls the hooks again for every input.
  if (begun.has(task)) return;
  begun.add(task);
  if (runs) for (const copy of copies) soak(copy, runs);
  onTestFinished(() => conclude(task));
});

/** The project's own, and that of @fast-check/vitest, which the project may not import itself. */
async function copiesFor(testFile: string): Promise<FastCheck[]> {
  const importers = [testFile];
  try {
    importers.push(createRequire(testFile).resolve('@fast-check/vitest/package.json'));
  } catch {}
  return [...new Set((await Promise.all(importers.map((file) => loadCopies(findInstalled(file))))).flat())];
}

function testAtHand(): TestLedgers | undefined {
  const task = running.getStore();
  // `testProps` has a store of its own, and a test that is meant to fail has no bug to keep.
  if (!task || task.fails || 'testProps' in task.meta) return undefined;
  if (!ledgers.has(task)) {
    const { filepath, name } = task.file;
    const root = filepath.endsWith(name) ? filepath.slice(0, -name.length) : '.';
    ledgers.set(task, new TestLedgers(storeOf(resolve(root, store), filepath, root), nameOf(task)));
  }
  return ledgers.get(task);
}

/** The same in every run, and unlike that of any other test in the file. */
function nameOf(task: RunnerTask): string {
  const titleOf = ({ name }: RunnerTask) => name.replace(/ \(with seed=[^)]*\)$/, '');
  const parent = task.suite ?? task.file;
  const place = parent.tasks.filter((other) => titleOf(other) === titleOf(task)).indexOf(task);
  const title = place > 0 ? `${titleOf(task)} (${place + 1})` : titleOf(task);
  return 'filepath' in parent ? title : `${nameOf(parent)} > ${title}`;
}

/** Limits of time that suit a quick pass would end a soak early, as a pass. */
function soak(copy: FastCheck, numRuns: number): void {
  const { interruptAfterTimeLimit: _, skipAllAfterTimeLimit: __, ...settings } = globalSettings(copy);
  copy.configureGlobal({ ...settings, numRuns });
}

async function conclude(task: RunnerTestCase): Promise<void> {
  const test = ledgers.get(task);
  // A retry begins afresh.
  ledgers.delete(task);
  begun.delete(task);
  const error = task.result?.state === 'fail' ? task.result.errors?.at(-1) : undefined;
  if (error) {
    const note = await test?.latest?.keep(error.message);
    if (note) error.message += `\n\n${note}`;
    return;
  }
  for (const { name, runs: done, failing } of test?.all.values() ?? []) {
    if (runs && done < runs && !failing) console.warn(`${name}: its own settings allowed ${done} of ${runs} runs.`);
  }
}
