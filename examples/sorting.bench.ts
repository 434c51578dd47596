// shufflekit bench examples/sorting.bench.ts
import { defineBench } from 'shufflekit/bench';

const scrambled = (length: number) => Array.from({ length }, (_, index) => (index * 7919) % 10_007);
const thousand = scrambled(1000);

export default defineBench({
  // The shortest form. Return the result, so that the work cannot be optimised away.
  'sort 1k': () => thousand.toSorted((a, b) => a - b),

  'sort 10k, typed': {
    setup: () => Int32Array.from(scrambled(10_000)),
    run: (numbers) => numbers.toSorted(),
    unit: 'numbers',
    unitsPerCall: 10_000,
  },

  'insertion sort 200': {
    setup: () => scrambled(200),
    run: (numbers) => insertionSort(numbers),
    // The same on every machine, so `bench counts` can gate on it with no noise at all.
    counts: (numbers) => ({ moves: insertionSort(numbers).moves }),
    threshold: 0.1,
  },

  'sort 1k in a promise': async () => (await Promise.resolve(thousand)).toSorted((a, b) => a - b),
});

function insertionSort(numbers: readonly number[]) {
  const sorted: number[] = [];
  let moves = 0;
  for (const number of numbers) {
    let place = sorted.length;
    for (; place > 0 && sorted[place - 1]! > number; place--, moves++) sorted[place] = sorted[place - 1]!;
    sorted[place] = number;
  }
  return { sorted, moves };
}
