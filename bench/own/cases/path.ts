import { createRandom } from '../../../sim/core/random/random.ts';
import type { Algorithm } from '../../../sim/engines/path/index.ts';
import type { BenchCase, BenchSuite } from '../../gate/define-bench.ts';

const SIDE_CELLS = 128;
const BLOCK_CELLS = 4;
const WALL_SHARE = 0.25;
const QUERIES = 32;

/** Searches between random floor cells of a map of square blocks. */
function searching(algorithm: Algorithm): BenchCase<() => Record<string, number>> {
  return {
    async setup() {
      const { createGrid, isWall, Pathfinder } = await import('../../../sim/engines/path/index.ts');
      const random = createRandom('path');
      const blocks = createGrid(SIDE_CELLS / BLOCK_CELLS, SIDE_CELLS / BLOCK_CELLS, () => random.chance(WALL_SHARE));
      const blockOf = (cell: number) => Math.floor(cell / BLOCK_CELLS);
      const grid = createGrid(SIDE_CELLS, SIDE_CELLS, (x, y) => isWall(blocks, blockOf(x), blockOf(y)));
      const floor = [...grid.walls.keys()].filter((cell) => grid.walls[cell] === 0);
      const pointOf = (cell: number) => ({ x: cell % SIDE_CELLS, y: Math.floor(cell / SIDE_CELLS) });
      const randomPoint = () => pointOf(random.pick(floor));
      const queries = Array.from({ length: QUERIES }, () => ({ from: randomPoint(), to: randomPoint() }));
      const pathfinder = new Pathfinder(grid, { algorithm });
      return () => {
        const counts = { found: 0, nodesExpanded: 0 };
        for (const { from, to } of queries) {
          if (pathfinder.search(from.x, from.y, to.x, to.y) === 'found') counts.found++;
          counts.nodesExpanded += pathfinder.iterations;
        }
        return counts;
      };
    },
    run: (searchAll) => searchAll(),
    counts: (searchAll) => searchAll(),
    unit: 'queries',
    unitsPerCall: QUERIES,
  };
}

export const pathCases: BenchSuite = {
  'path: astar': searching('astar'),
  'path: jps': searching('jps'),
  'path: flow': searching('flow'),
};
