export default [
  {
    filter: 'game search:',
    tests: ['props/game/large-games.test.ts'],
    faults: [
      { name: 'a find from a copy is believed', find: ' && !this.#isFromCopy) this.#report', put: ') this.#report' },
      { name: 'a goal that was not found passes', find: 'if (!isMissed) return', put: 'if (true) return' },
      { name: 'a search that made no move passes', find: "'No move was ever legal'", put: 'undefined' },
      { name: 'stored moves get no other luck', find: 'trial < OTHER_LUCK.trials', put: 'false' },
    ],
  },
];
