const FOLDER = 'sim/engines/poker/audit';

export default [
  {
    filter: 'audit:',
    runs: 30,
    faults: [
      {
        name: 'the first deal is compared with none',
        file: `${FOLDER}/tally.ts`,
        find: 'this.placings.deals > 0',
        put: 'true',
      },
      {
        name: 'neighbours are counted back to front',
        file: `${FOLDER}/tally.ts`,
        find: 'deal[position - 1]! * deckSize + deal[position]!',
        put: 'deal[position]! * deckSize + deal[position - 1]!',
      },
      {
        name: 'a pair is expected half as often',
        file: `${FOLDER}/questions.ts`,
        find: 'choose(shape.cards, 2) /',
        put: 'choose(shape.cards, 2) / 2 /',
      },
      {
        name: 'the fit forgets that cards stay in the deck',
        file: `${FOLDER}/grid-fit.ts`,
        find: 'const expected = deals / deckSize',
        put: 'const expected = deals / positions',
      },
    ],
  },
];
