export default [
  {
    filter: 'readers:',
    runs: 500,
    faults: [
      {
        name: 'unknown word in cards unchecked',
        find: 'if (!cards) throw new InputError(`unknown rank',
        put: 'if (false) throw new InputError(`unknown rank',
      },
      {
        name: 'unknown range term unchecked',
        find: 'HAND_CLASS.exec(text) ?? []',
        put: 'HAND_CLASS.exec(text)',
      },
      {
        name: 'empty map unchecked',
        find: 'lines.length === 0',
        put: 'lines.length < 0',
      },
      {
        name: 'expectation without a value unchecked',
        find: '!match || bound === undefined',
        put: 'match && bound === undefined',
      },
      {
        name: 'unresolved YAML alias escapes',
        find: "locate(new OptionError('', (error as Error).message))",
        put: 'error',
      },
    ],
  },
];
