export default [
  {
    filter: 'readers:',
    runs: 500,
    faults: [
      {
        name: 'unknown word in cards unchecked',
        file: 'sim/engines/poker/cards/compute-ranks.ts',
        find: 'if (!cards) throw',
        put: 'if (false) throw',
      },
      {
        name: 'unknown range term unchecked',
        file: 'sim/engines/poker/equity/ranges/range-terms.ts',
        find: 'HAND_CLASS.exec(text) ?? []',
        put: 'HAND_CLASS.exec(text)',
      },
      {
        name: 'empty map unchecked',
        file: 'sim/engines/path/maps/formats/drawing.ts',
        find: 'lines.length === 0',
        put: 'lines.length < 0',
      },
      {
        name: 'expectation without a value unchecked',
        file: 'sim/jobs/run/stop/expectations.ts',
        find: '!match || bound === undefined',
        put: 'match && bound === undefined',
      },
      {
        name: 'unresolved YAML alias escapes',
        file: 'sim/core/input/yaml-text.ts',
        find: "locate(new OptionError('', (error as Error).message))",
        put: 'error',
      },
    ],
  },
];
