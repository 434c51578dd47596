import { describe, expect, test } from 'vitest';
import { dijkstra, fitsAt, isLegalStep } from '../../../props/catalogue/references/dijkstra.ts';
import { createRandom } from '../../core/random/random.ts';
import { createGrid, FlowField, findPath, Pathfinder, parseMap } from './index.ts';
import { ALGORITHMS } from './search.ts';

// Some maps are long and nearly empty, so that runs span several words of a bitboard.
function* queries(seed, maps) {
  for (let index = 0; index < maps; index++) {
    const random = createRandom(seed, index);
    const [width, height] = random.shuffle(
      index % 8 ? [random.int(1, 20), random.int(1, 20)] : [190, random.int(1, 4)],
    );
    const density = index % 8 ? random.pick([0, 0.05, 0.15, 0.3, 0.45]) : 0.005;
    const grid = createGrid(width, height, () => random.chance(density));
    const cell = () => ({ x: random.int(0, width - 1), y: random.int(0, height - 1) });
    const [from, bodySize] = [cell(), random.pick([1, 1, 1, 2, 3])];
    const moves = index % 3 === 2 ? 4 : 8;
    const costs = dijkstra(grid, from, bodySize, moves);
    for (let goal = 0; goal < 6; goal++) yield { grid, from, to: cell(), bodySize, moves, costs };
  }
}

function walkedCost({ grid, bodySize, moves }, path) {
  return path.slice(1).reduce((sum, cell, index) => {
    const from = path[index];
    return isLegalStep(grid, from, cell, bodySize, moves)
      ? sum + Math.hypot(cell.x - from.x, cell.y - from.y)
      : Number.NaN;
  }, 0);
}

function openDistance(from, to, moves) {
  const [across, down] = [Math.abs(from.x - to.x), Math.abs(from.y - to.y)];
  return Math.max(across, down) + (moves === 4 ? 1 : Math.SQRT2 - 1) * Math.min(across, down);
}

const cases = [...queries('paths', 300)];

describe.each(ALGORITHMS)('%s', (algorithm) => {
  test('agrees with a plain Dijkstra, by legal steps', () => {
    for (const query of cases) {
      const { grid, from, to, bodySize, moves, costs } = query;
      const { status, cost, path } = findPath(grid, from, to, { algorithm, bodySize, moves });
      const best = costs[to.y * grid.width + to.x];
      if (best === Infinity) {
        const fits = fitsAt(grid, from, bodySize) && fitsAt(grid, to, bodySize);
        expect([status, cost, path]).toEqual([fits ? 'unreachable' : 'blocked', null, []]);
      } else {
        expect([status, path[0], path.at(-1)]).toEqual(['found', from, to]);
        expect(cost).toBeCloseTo(best, 9);
        expect(walkedCost(query, path)).toBeCloseTo(best, 9);
      }
    }
  });

  test('succeeds with a cap of exactly what it needs, and gives up empty-handed with one less', () => {
    for (const { grid, from, to, bodySize, moves } of cases) {
      const free = findPath(grid, from, to, { algorithm, bodySize, moves });
      expect(findPath(grid, from, to, { algorithm, bodySize, moves, maxIterations: free.iterations })).toEqual(free);
      if (free.iterations === 0) continue;
      const maxIterations = free.iterations - 1;
      const capped = { status: 'capped', cost: null, iterations: maxIterations, path: [] };
      expect(findPath(grid, from, to, { algorithm, bodySize, moves, maxIterations })).toEqual(capped);
    }
  });

  test('a partial path is a shortest path to the nearest reachable cell', () => {
    for (const query of cases.filter(({ grid, from, bodySize }) => fitsAt(grid, from, bodySize))) {
      const { grid, from, to, bodySize, moves, costs } = query;
      const { path } = findPath(grid, from, to, { algorithm, bodySize, moves, partial: true });
      const left = costs.map((cost, cell) => {
        return cost < Infinity
          ? openDistance({ x: cell % grid.width, y: Math.floor(cell / grid.width) }, to, moves)
          : Infinity;
      });
      const end = path.at(-1);
      expect(openDistance(end, to, moves)).toBeCloseTo(Math.min(...left), 9);
      expect(walkedCost(query, path)).toBeCloseTo(costs[end.y * grid.width + end.x], 9);
      expect(end).toEqual(findPath(grid, from, to, { bodySize, moves, partial: true }).path.at(-1));
    }
  });

  test('a capped partial path still leads towards the goal', () => {
    const grid = parseMap('.....#....\n.....#....\n.....#....\n..........');
    const options = { algorithm, partial: true, maxIterations: 1 };
    const { status, path } = findPath(grid, { x: 0, y: 0 }, { x: 9, y: 0 }, options);
    expect(status).toBe('capped');
    expect(path.at(-1).x).toBeGreaterThan(0);
  });

  test('answers alike whatever was searched before, on this map or on others', () => {
    const sample = cases.filter((_, index) => index % 120 === 7);
    const finders = sample.map(({ grid }) => new Pathfinder(grid, { algorithm }));
    const answers = () => JSON.stringify(sample.map(({ from, to }, index) => finders[index].find(from, to)));
    const first = answers();
    // Enough searches for the kernel's generation counter to wrap.
    for (let round = 0; round < 400; round++) expect(answers()).toBe(first);
  });
});

test('a path stays as it is while other pathfinders are made and used', () => {
  const grid = createGrid(5, 5);
  const row = (y) => [0, 1, 2].map((x) => ({ x, y }));
  const first = new Pathfinder(grid);
  first.search(0, 0, 2, 0);
  const second = new Pathfinder(grid, { algorithm: 'jps' });
  expect(first.path()).toEqual(row(0));
  second.search(0, 4, 2, 4);
  first.search(0, 1, 2, 1);
  expect([first.path(), second.path()]).toEqual([row(1), row(4)]);
});

test('A* expands one node for each step across an empty map', () => {
  expect(findPath(createGrid(50, 30), { x: 0, y: 0 }, { x: 49, y: 20 }).iterations).toBe(49);
});

test('in four directions A* walks straight to its goal, and jump point search needs one node', () => {
  const across = (algorithm) => findPath(createGrid(50, 30), { x: 0, y: 0 }, { x: 49, y: 20 }, { algorithm, moves: 4 });
  expect([across('astar'), across('jps')]).toMatchObject([
    { cost: 69, iterations: 69 },
    { cost: 69, iterations: 1 },
  ]);
});

test('A* expands every reachable cell once before it calls a goal unreachable', () => {
  const grid = createGrid(30, 20, (x) => x === 25);
  expect(findPath(grid, { x: 3, y: 4 }, { x: 29, y: 9 })).toMatchObject({ status: 'unreachable', iterations: 500 });
});

test('a flow field built in slices holds the shortest way from every cell', () => {
  for (const { grid, from, bodySize, moves, costs } of cases.filter((_, index) => index % 60 === 6)) {
    const field = new FlowField(grid, { bodySize, moves });
    field.aimAt(from);
    while (!field.isComplete) expect(field.spread(7)).toBeLessThanOrEqual(7);
    costs.forEach((cost, index) => {
      const cell = { x: index % grid.width, y: Math.floor(index / grid.width) };
      const next = field.nextFrom(cell);
      expect(field.costFrom(cell) ?? Infinity).toBeCloseTo(cost, 9);
      if (cost === 0 || cost === Infinity) expect(next).toBeNull();
      else expect(walkedCost({ grid, bodySize, moves }, [cell, next]) + field.costFrom(next)).toBeCloseTo(cost, 9);
    });
  }
});

test('bad arguments are refused by name', () => {
  const grid = createGrid(4, 3);
  expect(() => findPath(grid, { x: 4, y: 0 }, { x: 0, y: 0 })).toThrow('4,0 is not a cell of the map');
  expect(() => findPath(grid, { x: 0, y: 0 }, { x: 0.5, y: 0 })).toThrow('0.5,0 is not a cell');
  expect(() => new Pathfinder(grid, { algorithm: 'astra' })).toThrow('Did you mean "astar"?');
  expect(() => new Pathfinder(grid, { maxIterations: -1 })).toThrow('maxIterations');
  expect(() => new Pathfinder(grid, { moves: 6 })).toThrow('moves must be 4 or 8');
  expect(() => createGrid(4097, 1)).toThrow('from 1 to 4,096');
});

test.each(ALGORITHMS)('%s does the same work every time, also when the marks run out of generations', (algorithm) => {
  const pathfinder = new Pathfinder(parseMap('...#.\n....#\n.....\n.....\n.#...\n.....'), { algorithm });
  const iterations = Array.from({ length: 2100 }, () => pathfinder.find({ x: 4, y: 2 }, { x: 4, y: 0 }).iterations);
  expect(new Set(iterations).size).toBe(1);
});

test('jump point search answers alike when its memory is full, and when two maps contend for it', () => {
  const random = createRandom('memory');
  // Lone walls make the most corners that a map can have.
  const grids = [0, 1].map(() => createGrid(64, 64, (x, y) => x % 2 === 1 && y % 2 === 1 && random.chance(0.8)));
  const cell = () => ({ x: 2 * random.int(0, 31), y: random.int(0, 63) });
  const asked = Array.from({ length: 600 }, (_, index) => [index < 300 ? 0 : index % 2, cell(), cell()]);
  const kept = grids.map((grid) => new Pathfinder(grid, { algorithm: 'jps' }));
  const answers = asked.map(([map, from, to]) => kept[map].find(from, to));
  expect(JSON.stringify(answers)).toBe(
    JSON.stringify(asked.map(([map, from, to]) => findPath(grids[map], from, to, { algorithm: 'jps' }))),
  );
});
