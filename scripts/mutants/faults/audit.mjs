export default [
  {
    filter: 'audit:',
    runs: 30,
    faults: [
      {
        name: 'the first deal is compared with none',
        find: 'this.placings.deals > 0',
        put: 'true',
      },
      {
        name: 'neighbours are counted back to front',
        find: 'deal[position - 1]! * deckSize + deal[position]!',
        put: 'deal[position]! * deckSize + deal[position - 1]!',
      },
      {
        name: 'a pair is expected half as often',
        find: 'choose(shape.cards, 2) /',
        put: 'choose(shape.cards, 2) / 2 /',
      },
      {
        name: 'the fit forgets that cards stay in the deck',
        find: 'const expected = deals / deckSize',
        put: 'const expected = deals / positions',
      },
    ],
  },
];
