// The laws that every built-in model obeys.
import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { runDocumentSchema } from '../../sim/core/documents/run.ts';
import { BUILT_IN_NAMES, loadBuiltIn } from '../../sim/engines/built-in-models.ts';
import { replay } from '../../sim/jobs/run/replay.ts';
import { run } from '../../sim/jobs/run/run.ts';
import { documentOf, shufflekit } from '../testing/shufflekit.ts';

const FLAGS = {
  poker: ['--trials', 200_001, '--sweep', 'wild=[],2'],
  equity: ['--trials', 50_001, '--set', 'players=AK,QQ+ vs random'],
  arena: ['--trials', 20, '--sweep', 'ai=classic,robust'],
  rpg: ['--trials', 5001],
};

/** Bounds change an interval and no trial, so the digests hold the intervals that a model gives without its own. */
async function resultsWithoutBounds({ model: name, seed, swept, results }) {
  const { bounds, ...model } = await loadBuiltIn(name);
  if (!bounds) return results;
  const sweep = Object.fromEntries(swept.map((it) => [it, results.map(({ params }) => params[it])]));
  const params = Object.fromEntries(Object.entries(results[0].params).filter(([it]) => !swept.includes(it)));
  return (await run({ model, seed, params, sweep, trials: results[0].trials }, { film: false })).results;
}

function digestOf({ modelVersion, results }, plain = results) {
  const totals = results.map(({ metrics, tallies = {} }, point) => [
    Object.entries(metrics).map(([it, { n, sum, low, bounds }]) => [
      n,
      sum,
      bounds ? plain[point].metrics[it].low : low,
    ]),
    ...Object.entries(tallies).map(([name, items]) => [name, Object.entries(items).sort()]),
  ]);
  return `version ${modelVersion}: ${createHash('sha256').update(String(totals)).digest('hex').slice(0, 16)}`;
}

describe.each(BUILT_IN_NAMES)('%s', (name) => {
  const runOn = (workers) => documentOf(['run', name, '--seed', 'laws', '--workers', workers, ...FLAGS[name]]);
  let first = null;
  function result() {
    first ??= runOn(1);
    return first;
  }

  test('gives the same bytes on 1, 2 and 5 workers', async () => {
    const texts = (await Promise.all([result(), runOn(2), runOn(5)])).map(({ results }) => JSON.stringify(results));
    expect(texts).toEqual([texts[0], texts[0], texts[0]]);
  });

  // A digest may change only together with the model's version.
  test('gives the results that are frozen for its version', async () => {
    const document = runDocumentSchema.parse(await result());
    expect(digestOf(document, await resultsWithoutBounds(document))).toMatchSnapshot();
  });

  test('keeps within its bounds, and so do its intervals', async () => {
    for (const { bounds, min, max, low, high, doubt } of (await result()).results.flatMap(({ metrics }) =>
      Object.values(metrics),
    )) {
      if (bounds)
        expect([Math.min(min, low) >= bounds[0], Math.max(max, high) <= bounds[1], doubt]).toEqual([
          true,
          true,
          undefined,
        ]);
    }
  });

  test('replays the trial of every maximum', async () => {
    const document = await result();
    const point = document.results.length - 1;
    const maxima = Object.entries(document.results[point].metrics).filter(([, { maxTrial }]) => maxTrial !== undefined);
    expect(maxima.length).toBeGreaterThan(5);
    for (const [metric, { max, maxTrial }] of maxima) {
      const { outcome } = await replay(document, { point, trial: maxTrial });
      const cut = metric.lastIndexOf('.');
      if (metric in outcome) expect(Number(outcome[metric]), metric).toBe(max);
      else expect(outcome[metric.slice(0, cut)]).toBe(metric.slice(cut + 1));
    }
  });

  test('lists its parameters', async () => {
    const { status, stdout } = await shufflekit(['run', name, '--help']);
    expect(status).toBe(0);
    for (const parameter of Object.keys((await result()).results[0].params))
      expect(stdout).toContain(`\n  ${parameter}`);
  });
});

test('version 1 of the arena still gives the results that were frozen for it', async () => {
  const { bounds, ...arena } = await loadBuiltIn('arena');
  const model = { ...arena, version: '1', prepare: (params, files) => arena.prepare(params, files, '1') };
  const document = await run(
    { model, seed: 'laws', trials: 20, sweep: { ai: ['classic', 'robust'] } },
    { film: false },
  );
  expect(digestOf(document)).toBe('version 1: 31d132210dbe5a5b');
});

// The digests' maps change with every trial, and only a fixed map tallies its cells.
test('the arena gives the tallies that are frozen for a fixed map', async () => {
  const settings = ['map.seed=1', 'zombies.radius=16', 'seconds=20'].flatMap((setting) => ['--set', setting]);
  const { results } = await documentOf(['run', 'arena', '--seed', 'laws', '--trials', 1, ...settings]);
  expect(results[0].tallies).toEqual({
    stuckCauses: { tooWide: 13 },
    stuckCells: { '12,13': 3, '26,7': 3, '27,9': 2, '17,2': 1, '3,1': 1, '30,18': 1, '34,7': 1, '6,17': 1 },
  });
});

test.each([
  [['pokr'], /Did you mean "poker"/],
  [['arena', '--set', 'map.densty=0.2'], /Did you mean "map.density"/],
  [['arena', '--set', 'map.density=2'], /map.density/],
  [['poker', '--trials', '-5'], /trials must be/],
  [['rpg', '--trials', '1e12', '--out', 'package.json/result.json'], /cannot write/],
])('run %j exits 2 with a line that names the cause', async (args, message) => {
  const { status, stdout, stderr } = await shufflekit(['run', ...args]);
  expect([status, stdout, stderr.trim().split('\n')]).toEqual([2, '', [expect.stringMatching(message)]]);
});
