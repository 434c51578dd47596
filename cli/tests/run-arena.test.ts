import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runOutline } from '../../reports/kinds/run/outline.ts';
import { createWorld } from '../../sim/engines/arena/index.ts';
import { arena } from '../../sim/engines/arena/model/arena.ts';
import { play } from '../../sim/engines/arena/testing/play.ts';
import { documentOf, scratch, shufflekit } from '../testing/shufflekit.ts';

const set = (...settings) => settings.flatMap((setting) => ['--set', setting]);
const RUN = ['run', 'arena', '--seed', 'swarm', ...set('seconds=8')];

test('results are the same bytes on 1, 2 and 5 workers', async () => {
  const args = [...RUN, '--trials', 24, '--sweep', 'ai=classic,robust', '--workers'];
  const documents = await Promise.all([1, 2, 5].map((workers) => documentOf([...args, workers])));
  expect(new Set(documents.map(({ results }) => JSON.stringify(results))).size).toBe(1);
  expect(documents[0].results.map(({ violations }) => violations)).toEqual([[], []]);
});

test('a result on a map file says where zombies stick, and replays without the file as the library plays it', async () => {
  const mapText = 'Z.#..\n..#.P\n';
  const cwd = scratch({ 'level.txt': mapText });
  const document = await documentOf([...RUN, '--trials', 3, ...set('map.file=level.txt'), '--out', 'run.json'], {
    cwd,
  });
  const [point] = document.results;
  expect(point.tallies).toEqual({ stuckCauses: { unreachable: 60 }, stuckCells: { '1,1': 60 } });
  const { answer, blocks } = runOutline(document);
  expect(answer).toContain('Zombies stuck per scenario: 20 (commonest cause: unreachable)');
  expect(blocks.find(({ type }) => type === 'verbatim').lines.slice(0, 2)).toEqual(['Z·#··', '·9#·P']);

  rmSync(join(cwd, 'level.txt'));
  const { outcome } = await documentOf(['replay', 'run.json', '--trial', 2], { cwd });
  expect(outcome).toEqual(play(createWorld(point.params, { seed: 'swarm', trial: 2, mapText })).outcome());
});

test('capped searches and a wrong password each get one warning', async () => {
  const settings = set('path.maxIterations=10', 'cheats.oneHitKill=true', 'cheats.password=guess');
  const { stdout, stderr } = await shufflekit([...RUN, '--trials', 5, ...settings, '--json']);
  const [{ metrics, counts }] = JSON.parse(stdout).results;
  expect([metrics.peakIterations.max, counts.cheats]).toEqual([10, { none: 5 }]);
  expect(stderr.match(/[\d,]+(?= of [\d,]+ searches were capped)/g)).toEqual([
    metrics.cappedSearches.sum.toLocaleString('en'),
  ]);
  expect(stderr).toContain('no cheat was on');
});

test('each invariant rejects an outcome that breaks it', () => {
  const params = arena.params.parse({});
  const verdicts = (outcome) => Object.values(arena.invariants).map((holds) => holds(outcome, params));
  expect(verdicts({ minHealth: 0, peakIterations: 5000, wallOverlaps: 0 })).toEqual([true, true, true]);
  expect(verdicts({ minHealth: -1, peakIterations: 5001, wallOverlaps: 1 })).toEqual([false, false, false]);
});

test.each([
  ['map.density=2', 'map.density'],
  ['map.density=1', 'leaves no room'],
  ['map.width=4097', 'map.width'],
  ['map.file=bad.txt', 'bad.txt: line 2, column 2: unknown tile "?"'],
])('%s exits 2', async (setting, message) => {
  const { status, stderr } = await shufflekit([...RUN, ...set(setting)], { cwd: scratch({ 'bad.txt': '..\n.?' }) });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
