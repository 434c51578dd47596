export default [
  {
    filter: 'runner:',
    runs: 50,
    faults: [
      {
        name: 'stream not restarted for each trial',
        find: 'random.restart(trial);',
        put: '',
      },
      {
        name: 'block counted twice when a chunk splits it',
        find: 'chunk.start > first',
        put: 'chunk.start < first',
      },
      {
        name: 'later tie takes the maximum',
        find: 'later.max > total.max',
        put: 'later.max >= total.max',
      },
      {
        name: 'chunks merged as they finish',
        find: 'entry.ending = ending;',
        put: 'queue.find((waiting) => !waiting.ending).ending = ending;',
      },
    ],
  },
];
