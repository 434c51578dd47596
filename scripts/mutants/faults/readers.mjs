export default [
  {
    filter: 'readers:',
    runs: 500,
    faults: [
      {
        name: 'unknown word in cards unchecked',
        file: 'sim/poker/compute-ranks.ts',
        find: 'if (!cards) throw',
        put: 'if (false) throw',
      },
      {
        name: 'half a range term accepted',
        file: 'sim/poker/equity/range-terms.ts',
        find: '!first || ends.length',
        put: 'ends.length',
      },
      {
        name: 'empty map unchecked',
        file: 'sim/path/parse-map.ts',
        find: 'lines.length === 0',
        put: 'lines.length < 0',
      },
      {
        name: 'expectation without a value unchecked',
        file: 'sim/run/expectations.ts',
        find: '!match || bound === undefined',
        put: 'match && bound === undefined',
      },
      {
        name: 'unresolved YAML alias escapes',
        file: 'sim/run/experiment.ts',
        find: "new OptionError('', (error as Error).message)",
        put: 'error',
      },
    ],
  },
];
