export default [
  {
    filter: 'run results:',
    tests: ['sim/game/bots.test.ts'],
    faults: [
      {
        name: 'a bot sees the hidden cards',
        find: "typeof game.hidden !== 'function') return (play",
        put: 'true) return (play',
      },
      {
        name: 'an edge ignores the number of seats',
        find: 'widening * standardDeviation',
        put: '0 * standardDeviation',
      },
      { name: 'mcts trusts any copy', find: 'tried.has(setting)', put: 'true' },
    ],
  },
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
  {
    filter: 'run results:',
    tests: ['sim/jobs/tune/tune.test.ts', 'results/doubts.test.ts'],
    faults: [
      { name: 'the ends of a tuned range are not confirmed', find: '(await fits(end))', put: 'true' },
      { name: 'tune climbs one hill only', find: '.slice(0, FURTHER.hills)', put: '.slice(0, 0)' },
      { name: 'misspelt bounds cast no doubt', find: 'breach ?? slipOf(sample)', put: 'breach' },
    ],
  },
  {
    filter: 'run results:',
    tests: ['sim/game/faults.test.ts'],
    faults: [
      { name: 'plays that were cut off cast no doubt', find: 'share <= NEGLIGIBLE', put: 'true' },
      { name: 'a bot may change the game', find: 'without.result === withBot.result', put: 'true' },
      { name: 'a receipt becomes the state', find: 'lost.length * 2 <= fields.length', put: 'true' },
      { name: "the host's crypto follows the seed", find: 'source && isOurs() &&', put: 'source &&' },
    ],
  },
  {
    filter: 'rare outcomes:',
    tests: ['sim/jobs/run/tails/tails.test.ts'],
    faults: [
      { name: 'a tilted play keeps its full weight', find: 'if (share > 0) ratio *=', put: 'if (share > 1) ratio *=' },
      {
        name: 'the exact value decides nothing',
        find: 'plan.expectations, known)',
        put: 'plan.expectations, results)',
      },
      { name: 'tune ignores a tail', find: 'withDoubts(document, tails)', put: 'document' },
    ],
  },
];
