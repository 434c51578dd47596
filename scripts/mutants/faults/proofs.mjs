export default [
  {
    filter: 'games:',
    runs: 200,
    faults: [
      {
        name: 'a soft-lock needs no way to go on',
        find: '!hopeful[state] && endless[state] === 1',
        put: '!hopeful[state]',
      },
      { name: 'the way into a soft-lock passes the goal', find: '>= 0 || isBarred(target)', put: '>= 0' },
      {
        name: 'luck that puts off defeat is a soft-lock',
        find: "leadingTo('every move'",
        put: "leadingTo('some move'",
      },
      { name: 'paths to one state are not added up', find: 'probabilities.values[edge] = had + added;', put: '' },
    ],
  },
  {
    filter: 'games:',
    tests: ['sim/game/graph/graph.test.ts', 'props/game/prove.test.ts'],
    faults: [
      { name: 'a proof ignores the odds of real plays', find: '!paths.includes(stepper.mark(state))', put: 'false' },
      {
        name: 'a proof ignores outer variables',
        find: 'plan.game.key ? undefined : outside?.changed()',
        put: 'undefined',
      },
      { name: 'a proof outlives a play that disagrees', find: '!proof.seen.includes(name)', put: 'false' },
      { name: 'a proof ignores the default maxSteps', find: 'maxSteps !== DEFAULT_STEPS &&', put: '' },
      { name: 'a key takes -0 for 0', find: '(value === 0 && 1 / value < 0)', put: 'false' },
    ],
  },
  {
    filter: 'games:',
    tests: ['sim/jobs/exact/merge-states.test.ts', 'sim/game/best.test.ts'],
    faults: [
      { name: 'an exact loop is left too soon', find: 'const NEGLIGIBLE = 1e-17', put: 'const NEGLIGIBLE = 1e-9' },
      { name: 'an exact run drops its cut-off plays', find: 'enterCutOff(ledger, plan, chain, all);', put: ';' },
      { name: 'best waits where waiting ties', find: '(1 - fade) * (haste', put: '1 + 0 * (haste' },
      { name: 'best never stalls to save a draw', find: 'floor < 0 && raiseStalled(loop)', put: 'false' },
    ],
  },
];
