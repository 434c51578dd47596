export default [
  {
    filter: 'run results:',
    tests: ['sim/jobs/run/run.test.ts', 'wanted-metrics.test.ts', 'stop/expectations.test.ts'],
    faults: [
      {
        name: 'an expectation passes by its mean',
        find: 'Number(holds(low)) + Number(holds(high))',
        put: '2 * Number(holds(mean))',
      },
      { name: 'an interval in doubt passes', find: 'high === null || doubt ? 1', put: 'high === null ? 1' },
      { name: 'a value that never came up is trusted', find: 'source.declared || !isUnseen(source)', put: 'true' },
      { name: 'a stopped run passes for a whole one', find: '!finished && { partial: true }', put: '{}' },
    ],
  },
];
