export default [
  {
    filter: 'paths:',
    runs: 200,
    faults: [
      {
        name: 'A* cap off by one',
        find: 'if (iterations === cap)',
        put: 'if (iterations > cap)',
      },
      {
        name: 'jump points ignore the cap',
        find: 'spot === goal || iterations === cap',
        put: 'spot === goal',
      },
      {
        name: 'capped search returns its best guess',
        find: 'partial = false',
        put: 'partial = true',
      },
      {
        name: 'diagonal cuts a corner',
        find: 'v128.and(east, south)',
        put: 'v128.or(east, south)',
      },
      {
        name: 'flow field steps diagonally in four directions',
        find: 'STRAIGHT_MOVES = 0b1111',
        put: 'STRAIGHT_MOVES = 0b11111',
      },
      {
        name: 'remembered jumps pass the goal by',
        find: 'if (straights === 0) return true;',
        put: 'if (straights === 0) return false;',
      },
      { name: 'rows wrap round', find: ' & ~EASTWARD_MOVES', put: '' },
      {
        name: 'flow field prices a diagonal as a straight step',
        find: 'direction < 4 ? STRAIGHT_COST : DIAGONAL_COST',
        put: 'STRAIGHT_COST',
      },
      {
        name: 'flow field only half cleared',
        find: 'index < this.#diagonalTail',
        put: 'index < this.#diagonalHead - 1',
      },
    ],
  },
];
