import type { BenchSuite } from '../../gate/define-bench.ts';

/** One helping of work, which is the same each time it is called. */
type Work = () => unknown;

export const WORKLOADS: Record<string, () => Work | Promise<Work>> = {
  arithmetic() {
    const start = Int32Array.of(1);
    return () => {
      let state = start[0]!;
      for (let step = 0; step < 1000; step++) state = Math.imul(state ^ (state >>> 15), 0x2c1b_3c6d) + step;
      return state;
    };
  },

  allocating: () => () => {
    const records = new Map<string, object>();
    for (let id = 0; id < 100; id++) records.set(`record ${id}`, { id, neighbours: [id - 1, id + 1] });
    return records;
  },

  json() {
    const records = Array.from({ length: 20 }, (_, id) => ({
      id,
      name: `record ${id}`,
      tags: ['a', `b${id}`],
      x: id / 7,
    }));
    const text = JSON.stringify(records);
    return () => JSON.parse(text);
  },

  async arena() {
    // By the package's name, so that the built engine runs and the bundle does not take in a copy.
    const { createWorld } = await import('shufflekit/arena');
    return () => {
      const world = createWorld({ seconds: 2, player: { bot: 'still' } });
      while (!world.isOver) world.step();
      return world.outcome();
    };
  },
};

/** A case for each workload, whose every call does the work `repeats` times and keeps each result. */
export function suiteRepeating(repeats: number): BenchSuite<Record<string, Work>> {
  const run = (work: Work) => Array.from({ length: repeats }, work);
  return Object.fromEntries(Object.entries(WORKLOADS).map(([name, setup]) => [name, { setup, run }]));
}
