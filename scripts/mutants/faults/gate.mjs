export default [
  {
    filter: 'gate:',
    tests: ['bench/gate/verdict.test.ts', 'bench/gate/statistics/judge.test.ts'],
    faults: [
      { name: 'a slowdown is judged by its estimate', find: 'if (low > slower)', put: 'if (value > slower)' },
      { name: 'an interval past the threshold is the same', find: ' && high <= slower ?', put: ' ?' },
      { name: 'every case takes the whole risk', find: '((1 - CONFIDENCE) / cases)', put: '(1 - CONFIDENCE)' },
      { name: 'a spent budget excuses a slowdown', find: 'low > 1 && ratio > 1 + threshold', put: 'false' },
      { name: 'a removed case gets through', find: ' : []), ...missed]', put: ' : [])]' },
      { name: 'strict lets an unclear case through', find: '(strict ? unclear : [])', put: '[]' },
      { name: 'comparing nothing passes', find: 'failing.length > 0 || cases.length === 0', put: 'failing.length > 0' },
      { name: 'with no --accept, all is accepted', find: 'accept.length > 0 && matchesFilter', put: 'matchesFilter' },
    ],
  },
];
