// What version 0.1.0 stored, which every later version must still take. That version made the samples.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { documentOf, scratch, shufflekit } from '../testing/shufflekit.ts';

const SAMPLES = 'cli/samples/0.1.0';
const read = (name, folder = SAMPLES) => JSON.parse(readFileSync(join(folder, name), 'utf8'));

function copyOfSamples() {
  const cwd = scratch();
  cpSync(SAMPLES, cwd, { recursive: true });
  return { cwd };
}

/**
 * The figures that a seed fixes for good. Percentiles and histograms may become finer. An outcome that has `bounds` by
 * now has an interval that allows for them; its mean and deviation, of which the old one was made, stay.
 */
function fixedFigures({ seed, confidence, results }, today) {
  const isBounded = (name) => today.results.some(({ metrics }) => metrics[name]?.bounds);
  const each = (estimates, fix) =>
    Object.fromEntries(Object.entries(estimates).map(([name, it]) => [name, fix(it, name)]));
  const fixed = ({ p50, p95, p99, histogram, ...figures }, name) => {
    const { low, high, constant, ...rest } = figures;
    return isBounded(name) ? rest : figures;
  };
  const points = results.map(({ metrics, differences, warnings, ...point }) => ({
    ...point,
    metrics: each(metrics, fixed),
    ...(differences && { differences: each(differences, fixed) }),
  }));
  return { seed, confidence, results: points };
}

describe.each(Object.entries(read('runs.json')))('the run %s', (name, { args, stoppedAt }) => {
  test('resumes to the figures of the unbroken run', async () => {
    const resumed = await documentOf(['run', ...args, '--checkpoint', `checkpoints/${name}.json`], copyOfSamples());
    expect(resumed.timing.resumedTrials).toBe(stoppedAt);
    expect(resumed).toMatchObject(fixedFigures(read(`results/${name}.json`), resumed));
  });

  test('replays its last trial', async () => {
    const { point, trial, params, outcome } = read(`replays/${name}.json`);
    const words = ['replay', `results/${name}.json`, '--point', point, '--trial', trial];
    expect(await documentOf(words, copyOfSamples())).toMatchObject({ params, outcome, violations: [] });
  });
});

test('a model that has changed since is refused, though its hash cannot be compared', async () => {
  const place = copyOfSamples();
  const file = join(place.cwd, 'game/loot.ts');
  writeFileSync(file, readFileSync(file, 'utf8').replace(/trial\((.*?)\) \{/, '$& random.float();'));
  const resume = ['run', ...read('runs.json')['own-model'].args, '--checkpoint', 'checkpoints/own-model.json'];
  expect(await shufflekit(resume, place)).toMatchObject({ status: 2, stderr: expect.stringContaining('differently') });
  expect(await shufflekit(['replay', 'results/own-model.json', '--trial', 1], place)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('another model version'),
  });
});

test('a parameter that got its default later has it in a result, and a checkpoint goes on at no other value', async () => {
  const { readResult } = await import('../../dist/reports/index.js');
  expect(readResult(join(SAMPLES, 'results/arena.json')).results[0].params.path.moves).toBe(8);
  const resume = ['run', ...read('runs.json').arena.args, '--checkpoint', 'checkpoints/arena.json'];
  const { status, stderr } = await shufflekit([...resume, '--set', 'path.moves=4'], copyOfSamples());
  expect([status, stderr]).toEqual([2, expect.stringContaining('another experiment')]);
});

test('every document opens whole, and renders', async () => {
  const { readResult, renderCsv, renderMarkdown } = await import('../../dist/reports/index.js');
  const inFolder = (folder) => readdirSync(join(SAMPLES, folder)).map((name) => join(folder, name));
  for (const name of [...inFolder('results'), ...inFolder('replays'), 'props.json', 'history.json']) {
    const document = await readResult(join(SAMPLES, name));
    expect(document, name).toMatchObject(read(name));
    expect(renderMarkdown(document), name).toMatch(/^## /);
    expect(renderCsv(document), name).toContain(',');
  }
});

test('counterexamples are tried first, and fail as they did', async () => {
  const words = ['props', 'game/loot.props.ts', '--store', 'counterexamples', '--seed', 'other', '--json'];
  const { status, stdout } = await shufflekit(words, copyOfSamples());
  const found = read('props.json').properties.map(({ name, counterexample }) => ({
    name,
    counterexample,
    failure: { fromStore: true },
  }));
  expect([status, JSON.parse(stdout).properties]).toMatchObject([1, found]);
});

test('a history grows, and keeps its runs', async () => {
  const place = copyOfSamples();
  await documentOf(['bench', 'game/loot.bench.ts', '--seconds', 0.01, '--history', 'history.json'], place);
  expect(read('history.json', place.cwd).runs).toMatchObject([...read('history.json').runs, { cases: [{}] }]);
});

test('a baseline of counts still gates', async () => {
  const words = ['bench', 'counts', 'game/loot.bench.ts', '--baseline', 'baseline.json'];
  expect((await documentOf(words, copyOfSamples())).baseline).toMatchObject({
    mismatches: 0,
    checks: [{ case: 'sort drops', count: 'drops', stored: 3, actual: 3 }],
  });
});
