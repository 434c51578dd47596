export default [
  {
    filter: 'poker:',
    runs: 1000,
    faults: [
      {
        name: 'straight wraps round the ace',
        find: '((ranks >> ACE) << lowestRank);',
        put: '((ranks >> ACE) << lowestRank) | ((ranks & 1) << 14);',
      },
      {
        name: 'ace is never low',
        find: ' | ((ranks >> ACE) << lowestRank)',
        put: '',
      },
      {
        name: 'seventh card ignored',
        find: 'index < cards.length',
        put: 'index < Math.min(cards.length, 6)',
      },
      {
        name: 'no flush in spades',
        find: 'suitStrength(spades,',
        put: 'suitStrength(hearts,',
      },
      {
        name: 'sixth card breaks ties',
        find: 'highest(once, 5)',
        put: 'once',
      },
      {
        name: 'pair has two kickers',
        find: 'highest(pairs, 1), once, 3',
        put: 'highest(pairs, 1), once, 2',
      },
      {
        name: 'wild card adds nothing to a flush',
        find: 'ranks | highest(ALL_RANKS & ~ranks, wilds)',
        put: 'ranks',
      },
      {
        name: 'one card shown twice',
        find: 'played.push(natural);',
        put: '',
      },
      {
        name: 'razz plays the higher of two pairs',
        find: 'packLow(PAIR, lowest(pairs, 1))',
        put: 'packLow(PAIR, highest(pairs, 1))',
      },
      {
        name: 'nine qualifies as a low',
        find: "indexOf('eightLow')",
        put: "indexOf('nineLow')",
      },
      { name: 'suit signs swapped', find: '}♣♦♥♠', put: '}♣♥♦♠' },
    ],
  },
  {
    filter: 'poker deals:',
    runs: 30,
    faults: [
      {
        name: 'repeat replaced by the wrong card',
        find: 'top4 = everyByte(firstRange + 3)',
        put: 'top4 = everyByte(firstRange + 4)',
      },
      {
        name: 'biased deal',
        find: 'firstRange = deckSize - cards + 1',
        put: 'firstRange = deckSize - cards',
      },
      {
        name: 'card dealt twice',
        find: 'isEither(c, a, b)',
        put: 'isEither(c, a, a)',
      },
      {
        name: 'dealer misses the low straight',
        find: 'rank === ACE ?',
        put: 'rank > ACE ?',
      },
      {
        name: 'flushes counted twice',
        find: '-= likeSuits * ways',
        put: '-= ways',
      },
    ],
  },
  {
    filter: 'poker equity:',
    runs: 50,
    faults: [
      { name: 'split pot paid in full', find: '1 / ways', put: '1' },
      {
        name: 'hand with no low shares the low',
        find: 'low === 0 ? lowLeaders',
        put: 'low < 0 ? lowLeaders',
      },
      {
        name: 'exact equity ignores weights',
        find: 'let deals = weight * hand.weight;',
        put: 'let deals = weight;',
      },
      {
        name: 'sampled board repeats a held card',
        find: 'i8x16.gt_s(first',
        put: 'i8x16.gt_s(second',
      },
      {
        name: 'sampled pot goes to the worst hand',
        find: 'i16x8.max_u(best',
        put: 'i16x8.min_u(best',
      },
    ],
  },
];
