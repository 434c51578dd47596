export default [
  {
    filter: 'runner:',
    runs: 50,
    faults: [
      {
        name: 'stream not restarted for each trial',
        file: 'sim/jobs/run/execute/trials/run-trials.ts',
        find: 'random.restart(trial);',
        put: '',
      },
      {
        name: 'block counted twice when a chunk splits it',
        file: 'sim/jobs/run/execute/trials/run-trials.ts',
        find: 'chunk.start > first',
        put: 'chunk.start < first',
      },
      {
        name: 'later tie takes the maximum',
        file: 'sim/core/stats/summary/summary.ts',
        find: 'later.max > total.max',
        put: 'later.max >= total.max',
      },
      {
        name: 'chunks merged as they finish',
        file: 'sim/jobs/run/execute/schedule.ts',
        find: 'entry.result = result;',
        put: 'queue.find((waiting) => !waiting.result).result = result;',
      },
    ],
  },
];
