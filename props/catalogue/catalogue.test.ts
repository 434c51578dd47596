import * as fc from 'fast-check';
import { test } from 'vitest';
import catalogue from './catalogue.ts';

// These build lookup tables or count every hand for each input.
const SLOW = /^(poker deals|poker equity|runner|games):/;
// These solve a whole game, or test thousands of counts, for each input.
const SLOWEST = /^(paytables|audit):/;

// A quick pass. `shufflekit props` makes more runs, from a new seed each time.
test.each(Object.keys(catalogue))('%s', (name) => {
  return fc.assert(catalogue[name], { seed: 1, numRuns: SLOWEST.test(name) ? 2 : SLOW.test(name) ? 12 : 50 });
});

test('a range that the board narrows to one hand keeps its cards off the sampled board', () => {
  const examples = [[{ players: '66 vs 2c2d vs KcKd', board: '6h 5c 6c', wild: '2' }, '0']];
  fc.assert(catalogue['poker equity: sampling agrees with the exact answer'], { examples, numRuns: 1 });
});
