export default [
  {
    filter: 'reports:',
    tests: ['csv-report.test.ts', 'text-report.test.ts', 'junit.test.ts', 'bench/gate/verdict.test.ts'],
    faults: [
      { name: 'a CSV cell begins a formula', find: 'escape_formulas: true', put: 'escape_formulas: false' },
      { name: 'escape codes reach the terminal', find: '/[\\p{Cc}\\u2028', put: '/[\\n\\u2028' },
      { name: 'a line closes its Markdown fence', find: '.repeat(longestRun + 1)', put: '.repeat(3)' },
      { name: 'Markdown mentions people', find: '.split(REFERENCES)', put: '.split()' },
      { name: 'an entity in a name breaks JUnit', find: "spelled.replaceAll('&', '&amp;')", put: 'spelled' },
      { name: 'an unclear case passes in JUnit', find: 'isClear ? { name } :', put: 'true ? { name } :' },
    ],
  },
];
