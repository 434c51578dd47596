// What version 0.2.0 stored, which every later version must still take. That version made the samples.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { documentOf, scratch, shufflekit } from '../testing/shufflekit.ts';

const SAMPLES = 'cli/samples/0.2.0';
const read = (name) => JSON.parse(readFileSync(join(SAMPLES, name), 'utf8'));

function copyOfSamples() {
  const cwd = scratch();
  cpSync(SAMPLES, cwd, { recursive: true });
  return { cwd };
}

/** What the draws fix for good. Doubts, and the intervals that allow for them, may become better. */
function drawnFigures({ results }) {
  const drawn = ({ mean, sd, n, min, max, p50 }) => JSON.parse(JSON.stringify({ mean, sd, n, min, max, p50 }));
  return results.map(({ params, trials, counts, metrics, violations }) => ({
    params,
    trials,
    counts,
    violations,
    metrics: Object.fromEntries(Object.entries(metrics).map(([name, metric]) => [name, drawn(metric)])),
  }));
}

describe.each(Object.entries(read('runs.json')))('the run %s', (name, { args, stoppedAt }) => {
  test('resumes to the figures of the unbroken run', async () => {
    const words = ['run', ...args, '--workers', 1, '--checkpoint', `checkpoints/${name}.json`];
    const resumed = await documentOf(words, copyOfSamples());
    expect(resumed.timing.resumedTrials).toBe(stoppedAt);
    expect(resumed.results).toMatchObject(drawnFigures(read(`results/${name}.json`)));
  });

  test('replays its last trial', async () => {
    const { point, trial, params, outcome } = read(`replays/${name}.json`);
    const words = ['replay', `results/${name}.json`, '--point', point, '--trial', trial];
    expect(await documentOf(words, { cwd: SAMPLES })).toMatchObject({ params, outcome, violations: [] });
  });
});

const STUDIED = ['game/wager.ts', '--vary', 'odds=0.1..0.9', '--workers', 1];

test('a tuning resumes to the answer of the unbroken one', async () => {
  const goal = ['--goal', 'won=0.6', '--target-error', 0.03];
  const resumed = await documentOf(
    ['tune', ...STUDIED, ...goal, '--checkpoint', 'checkpoints/tune.json'],
    copyOfSamples(),
  );
  const { seed, status, values, estimate } = read('results/tune.json');
  expect(resumed).toMatchObject({ seed, status, values, estimate: { mean: estimate.mean } });
  expect(resumed.timing.resumedTrials).toBeGreaterThan(0);
});

test('a sensitivity study resumes to the shares of the unbroken one', async () => {
  const question = ['--vary', 'most=1..9', '--metric', 'staked', '--trials', 4000];
  const words = ['sensitivity', ...STUDIED, ...question, '--checkpoint', 'checkpoints/sensitivity.json'];
  const resumed = await documentOf(words, copyOfSamples());
  const { seed, mean, variance, effects, chance } = read('results/sensitivity.json');
  expect(resumed).toMatchObject({ seed, mean, variance, effects, chance });
  expect(resumed.timing.resumedTrials).toBeGreaterThan(0);
});

test("a game's stored moves are tried first, and fail as they did", async () => {
  const words = ['props', 'game/delve.ts', '--store', 'store', '--seed', 'other', '--runs', 1, '--json'];
  const { status, stdout } = await shufflekit(words, copyOfSamples());
  const { name, failure } = read('props.json').properties[0];
  const found = JSON.parse(stdout).properties.find((property) => property.name === name);
  expect([status, found.failure]).toMatchObject([1, { fromStore: true, moves: failure.moves, luck: failure.luck }]);
});

test('every document opens whole, and renders', async () => {
  const { readResult, renderCsv, renderMarkdown } = await import('../../dist/reports/index.js');
  const inFolder = (folder) => readdirSync(join(SAMPLES, folder)).map((name) => join(folder, name));
  for (const name of [...inFolder('results'), ...inFolder('replays'), 'props.json']) {
    const document = await readResult(join(SAMPLES, name));
    expect(document, name).toMatchObject(read(name));
    expect(renderMarkdown(document), name).toMatch(/^## /);
    expect(renderCsv(document), name).toContain(',');
  }
});
