export default [
  {
    filter: 'paths:',
    runs: 200,
    faults: [
      {
        name: 'A* cap off by one',
        file: 'sim/engines/path/kernel/a-star.ts',
        find: 'iterations === cap',
        put: 'iterations > cap',
      },
      {
        name: 'jump points ignore the cap',
        file: 'sim/engines/path/kernel/jump-points.ts',
        find: ' || iterations === cap',
        put: '',
      },
      {
        name: 'capped search returns its best guess',
        file: 'sim/engines/path/pathfinder.ts',
        find: 'partial = false',
        put: 'partial = true',
      },
      {
        name: 'diagonal cuts a corner',
        file: 'sim/engines/path/kernel/load-map.ts',
        find: 'v128.and(east, south)',
        put: 'v128.or(east, south)',
      },
      {
        name: 'flow field steps diagonally in four directions',
        file: 'sim/engines/path/moves.ts',
        find: 'STRAIGHT_MOVES = 0b1111',
        put: 'STRAIGHT_MOVES = 0b11111',
      },
      {
        name: 'remembered jumps pass the goal by',
        file: 'sim/engines/path/kernel/jump-points.ts',
        find: 'if (straights === 0) return true;',
        put: 'if (straights === 0) return false;',
      },
      { name: 'rows wrap round', file: 'sim/engines/path/kernel/load-map.ts', find: ' & ~EASTWARD_MOVES', put: '' },
      {
        name: 'flow field prices a diagonal as a straight step',
        file: 'sim/engines/path/flood.ts',
        find: 'direction < 4 ? STRAIGHT_COST : DIAGONAL_COST',
        put: 'STRAIGHT_COST',
      },
      {
        name: 'flow field only half cleared',
        file: 'sim/engines/path/flood.ts',
        find: 'index < this.#diagonalTail',
        put: 'index < this.#diagonalHead - 1',
      },
    ],
  },
];
