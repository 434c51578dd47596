export default [
  {
    filter: 'paytables:',
    runs: 15,
    faults: [
      {
        name: 'the first matching row pays',
        find: 'rows[b]!.pays - rows[a]!.pays',
        put: 'a - b',
      },
      {
        name: 'a wild card spoils the natural hand beside it',
        find: 'natural ? fits(naturalStrength)',
        put: 'natural ? held === 0 && fits(strength)',
        filter: 'paytables: a hand',
        runs: 100,
      },
      {
        name: 'discards can be drawn again',
        find: '-= withFirst + onlySecond',
        put: '-= 0',
      },
      {
        name: 'a wild card fits no flush',
        find: '? ANY_SUIT :',
        put: '? 0 :',
      },
      {
        name: 'suits with other wild cards count as alike',
        find: 'offered.slice(0, suit).lastIndexOf(ranks)',
        put: 'suit - 1',
      },
      {
        name: 'play draws to the wrong cards',
        find: '(kept.includes(card) ?',
        put: '(index < kept.length ?',
      },
    ],
  },
];
