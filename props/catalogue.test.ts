import * as fc from 'fast-check';
import { test } from 'vitest';
import catalogue from './catalogue.ts';

// A quick pass. `shufflekit props` makes more runs, from a new seed each time.
test.each(Object.keys(catalogue))('%s', (name) => fc.assert(catalogue[name], { seed: 1, numRuns: 30 }));
