import type { Grid } from '../../path/maps/grid.ts';

export interface Regions {
  /** For each cell: 0 in a wall, or a number that it shares with all the cells that it can reach. */
  readonly labels: Int32Array;
  /** Every floor cell. */
  readonly floor: Int32Array;
}

/**
 * No path cuts a corner, so the cells that a path can join are those joined by their sides. One pass numbers each run
 * of floor in a row and merges it with the runs above; a second gives each cell the least number in its region.
 */
export function findRegions({ width, walls }: Grid): Regions {
  // One buffer, since on a small map making it costs as much as filling it.
  const both = new Int32Array(2 * walls.length);
  const [labels, floor] = [both.subarray(0, walls.length), both.subarray(walls.length)];
  const mergedInto = [0];
  let count = 0;
  for (let rowStart = 0; rowStart < walls.length; rowStart += width) {
    let run = 0;
    let lastAbove = 0;
    for (let cell = rowStart; cell < rowStart + width; cell++) {
      if (walls[cell] !== 0) {
        run = lastAbove = 0;
        continue;
      }
      run ||= mergedInto.push(mergedInto.length) - 1;
      labels[cell] = run;
      floor[count++] = cell;
      const above = rowStart > 0 ? labels[cell - width]! : 0;
      if (above !== lastAbove && above !== 0) merge(mergedInto, run, above);
      lastAbove = above;
    }
  }
  // Runs merge only into lower numbers, so one pass upwards takes each to its root.
  for (let run = 1; run < mergedInto.length; run++) mergedInto[run] = mergedInto[mergedInto[run]!]!;
  for (let cell = 0; cell < labels.length; cell++) labels[cell] = mergedInto[labels[cell]!]!;
  return { labels, floor: floor.subarray(0, count) };
}

/** The cells of the region that has the most. */
export function largestRegion({ labels, floor }: Regions): Int32Array {
  const sizes = new Int32Array(floor.length + 1);
  let largest = 0;
  for (const cell of floor) if (++sizes[labels[cell]!]! > sizes[largest]!) largest = labels[cell]!;
  return floor.filter((cell) => labels[cell] === largest);
}

function merge(mergedInto: number[], run: number, other: number): void {
  const root = rootOf(mergedInto, run);
  const otherRoot = rootOf(mergedInto, other);
  mergedInto[Math.max(root, otherRoot)] = Math.min(root, otherRoot);
}

function rootOf(mergedInto: number[], run: number): number {
  let root = run;
  while (mergedInto[root] !== root) root = mergedInto[root] = mergedInto[mergedInto[root]!]!;
  return root;
}
