export default [
  {
    filter: 'run results:',
    tests: ['sim/jobs/tournament/tournament.test.ts', 'sim/jobs/run/by-move.test.ts'],
    faults: [
      { name: 'each seating has luck of its own', find: '(luck as Stream).restart((luck as Stream).index);', put: '' },
      { name: 'ratings ignore how deals vary', find: 'deals * a * b * leadDeviation', put: '0 * leadDeviation' },
      { name: 'a tournament overlooks cut-off plays', find: "Number(play.end === 'cutOff');", put: '0;' },
      { name: 'a move dominates by its mean alone', find: 'oneSided > LEAST_ONE_SIDED[side]', put: 'true' },
      { name: 'every move that gains on a dud dominates', find: 'standsOut && oneSided', put: 'oneSided' },
      {
        name: 'a move is forced in the deal that set its moment',
        find: 'random.substream(FORCED_LUCK)',
        put: 'random',
      },
    ],
  },
];
