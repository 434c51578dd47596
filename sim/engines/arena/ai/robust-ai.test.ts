import { describe, expect, test } from 'vitest';
import { createGrid, drawGrid } from '../../path/index.ts';
import { createWorld } from '../index.ts';
import { duel, play } from '../testing/play.ts';

const SHELVES = drawGrid(createGrid(29, 16, (x, y) => x % 7 !== 0 && y % 3 !== 0));
const DOOR = ['Z...#....', '....#....', '........P', '....#....', '....#....'];

function loneOutcomes(ai, options) {
  return Array.from({ length: 40 }, (_, trial) => {
    const world = duel(SHELVES, { ai, seconds: 60, ...options }, trial);
    return play(world, ({ zombies }) => zombies[0].hasTouchedPlayer).outcome();
  });
}

describe.each([
  ['a body as wide as the corridors', { zombies: { radius: 16 } }, ['tooWide']],
  ['strides that jump over the tolerance', { dt: 0.1, zombies: { speed: 300 } }, ['oscillating']],
  ['a wide flank', { flank: { distance: 96 } }, ['flankInWall', 'oscillating']],
  ['a low cap', { path: { maxIterations: 12 } }, ['capped']],
])('with %s', (_, options, causes) => {
  test('classic zombies get stuck, for that cause', () => {
    const failures = loneOutcomes('classic', options).filter(({ arrivalRate }) => arrivalRate === 0);
    expect(failures.length).toBeGreaterThan(8);
    for (const { stuckCauses } of failures) expect(causes).toContain(stuckCauses[0]);
  });

  test.each(['astar', 'jps', 'flow'])('robust zombies all arrive by %s', (algorithm) => {
    const path = { algorithm, maxIterations: 5000, ...options.path };
    for (const outcome of loneOutcomes('robust', { ...options, path })) {
      expect(outcome).toMatchObject({ arrivalRate: 1, wallOverlaps: 0 });
      expect(outcome.peakIterations).toBeLessThanOrEqual(path.maxIterations);
    }
  });
});

test.each(['astar', 'jps', 'flow'])('with none of those, classic zombies all arrive by %s', (algorithm) => {
  expect(loneOutcomes('classic', { path: { algorithm } }).filter(({ arrivalRate }) => arrivalRate !== 1)).toEqual([]);
});

test.each(['classic', 'robust'])('a %s zombie with no route has a cause and a cell, and no arrival rate', (ai) => {
  const sealed = play(duel(['Z.#.P'], { ai })).outcome();
  expect(sealed).toMatchObject({ arrivalRate: null, stuckCauses: ['unreachable'], stuckCells: ['1,0'] });
  const wide = play(duel(DOOR, { ai, zombies: { radius: 20 } })).outcome();
  expect(wide).toMatchObject({ arrivalRate: null, stuckCauses: ['tooWide'] });
});

test('a wide zombie goes round by the wide gap', () => {
  const rows = [...DOOR, '.........', '.........'];
  expect(play(duel(rows, { ai: 'robust', zombies: { radius: 30 } })).outcome().arrivalRate).toBe(1);
});

test('a robust zombie loses none of its stride at a node', () => {
  const world = duel(['Z..................P'], { ai: 'robust', dt: 0.1, zombies: { speed: 450 } });
  expect(play(world, ({ tick }) => tick === 10).zombies[0].x).toBeCloseTo(16 + 450);
});

test('a robust swarm spreads its searches, keeps apart and still all arrives', () => {
  const [classic, robust] = ['classic', 'robust'].map((ai) => play(duel(DOOR, { ai, zombies: { count: 12 } })));
  const meanGap = ({ zombies }) => {
    const gapOf = (a) => Math.min(...zombies.filter((b) => b !== a).map((b) => Math.hypot(a.x - b.x, a.y - b.y)));
    return zombies.reduce((sum, zombie) => sum + gapOf(zombie), 0) / zombies.length;
  };
  expect(meanGap(classic)).toBe(0);
  expect(meanGap(robust)).toBeGreaterThan(15);
  expect(robust.outcome().arrivalRate).toBe(1);
  expect(robust.outcome().peakTickIterations).toBeLessThan(classic.outcome().peakTickIterations / 4);
});

test('a crowd as wide as its door gets through', () => {
  expect(play(duel(DOOR, { ai: 'robust', zombies: { count: 8, radius: 16 } })).outcome().arrivalRate).toBe(1);
});

test('a zombie behind one that never moves is jammed', () => {
  const kinds = [{ name: 'statue', speed: 0 }, { name: 'walker' }];
  const outcomes = Array.from({ length: 30 }, (_, trial) => {
    return play(
      duel(['Z...Z......P'], { ai: 'robust', seconds: 10, zombies: { count: 2, radius: 16, kinds } }, trial),
    ).outcome();
  });
  expect(new Set(outcomes.flatMap(({ stuckCauses }) => stuckCauses))).toEqual(new Set(['jammed']));
});

test('with a flow field, one search serves the whole swarm', () => {
  const options = {
    seconds: 5,
    path: { algorithm: 'flow' },
    player: { bot: 'still' },
    zombies: { count: 200, damage: 0 },
  };
  expect(play(createWorld(options)).outcome()).toMatchObject({ searches: 1, zombieSteps: 200 * 300 });
});

test('a robust zombie whose search for its flank is capped closes in, and does not set out again for ever', () => {
  const options = {
    ai: 'robust',
    dt: 0.03,
    flank: { distance: 45 },
    path: { maxIterations: 1 },
    player: { radius: 1, bot: 'still' },
    zombies: { count: 1, radius: 0.5 },
    map: { generator: 'rooms', width: 16, height: 11, density: 0.12, tileSize: 25 },
  };
  const world = play(createWorld(options, { seed: 501 }), ({ zombies }) => zombies[0].hasTouchedPlayer);
  expect(world.outcome().arrivalRate).toBe(1);
});

test.each(['astar', 'flow'])(
  'searching every tick by %s does not pull a robust zombie back from its last steps',
  (algorithm) => {
    const options = {
      ai: 'robust',
      flank: { distance: 0 },
      path: { algorithm, repathSeconds: 0 },
      player: { radius: 0.5, bot: 'still' },
      zombies: { count: 1, radius: 13 },
      map: { width: 2, height: 3, density: 0, tileSize: 25 },
    };
    const world = play(createWorld(options), ({ zombies }) => zombies[0].hasTouchedPlayer);
    expect(world.outcome().arrivalRate).toBe(1);
  },
);

test('a fast robust zombie works its way out of a diagonal gap that is barely wider than it', () => {
  const mapText = '....#. .#...# .#.### ...... #....# ...... #.#... ...... ...... ......'.replaceAll(' ', '\n');
  const options = {
    ai: 'robust',
    dt: 0.1,
    path: { maxIterations: 1 },
    player: { radius: 3, bot: 'still' },
    zombies: { count: 1, speed: 20_000, radius: 15 },
    map: { tileSize: 25 },
  };
  const world = play(createWorld(options, { seed: 8, mapText }), ({ zombies }) => zombies[0].hasTouchedPlayer);
  expect(world.outcome().arrivalRate).toBe(1);
});

test('the flow field leads a wide zombie to a player who stands between two regions', () => {
  const mapText = '... ... ..# ... #.. ... ...'.replaceAll(' ', '\n');
  const options = {
    ai: 'robust',
    path: { algorithm: 'flow' },
    player: { bot: 'still' },
    zombies: { count: 1, radius: 15.9 },
    map: { tileSize: 16 },
  };
  const world = play(createWorld(options, { seed: 108, mapText }), ({ zombies }) => zombies[0].hasTouchedPlayer);
  expect(world.outcome().arrivalRate).toBe(1);
});
