export default [
  {
    filter: 'poker:',
    runs: 1000,
    faults: [
      {
        name: 'straight wraps round the ace',
        file: 'sim/engines/poker/evaluate/rank-sets.ts',
        find: '((ranks >> ACE) << lowestRank);',
        put: '((ranks >> ACE) << lowestRank) | ((ranks & 1) << 14);',
      },
      {
        name: 'ace is never low',
        file: 'sim/engines/poker/evaluate/rank-sets.ts',
        find: ' | ((ranks >> ACE) << lowestRank)',
        put: '',
      },
      {
        name: 'seventh card ignored',
        file: 'sim/engines/poker/evaluate/evaluate.ts',
        find: 'index < cards.length',
        put: 'index < Math.min(cards.length, 6)',
      },
      {
        name: 'no flush in spades',
        file: 'sim/engines/poker/evaluate/strength.ts',
        find: 'suitStrength(spades,',
        put: 'suitStrength(hearts,',
      },
      {
        name: 'sixth card breaks ties',
        file: 'sim/engines/poker/evaluate/strength.ts',
        find: 'highest(once, 5)',
        put: 'once',
      },
      {
        name: 'pair has two kickers',
        file: 'sim/engines/poker/evaluate/strength.ts',
        find: 'highest(pairs, 1), once, 3',
        put: 'highest(pairs, 1), once, 2',
      },
      {
        name: 'wild card adds nothing to a flush',
        file: 'sim/engines/poker/evaluate/strength.ts',
        find: 'ranks | highest(ALL_RANKS & ~ranks, wilds)',
        put: 'ranks',
      },
      {
        name: 'one card shown twice',
        file: 'sim/engines/poker/evaluate/hand-value.ts',
        find: 'played.push(natural);',
        put: '',
      },
      {
        name: 'razz plays the higher of two pairs',
        file: 'sim/engines/poker/evaluate/low-strength.ts',
        find: 'packLow(PAIR, lowest(pairs, 1))',
        put: 'packLow(PAIR, highest(pairs, 1))',
      },
      {
        name: 'nine qualifies as a low',
        file: 'sim/engines/poker/evaluate/low-strength.ts',
        find: "indexOf('eightLow')",
        put: "indexOf('nineLow')",
      },
      { name: 'suit signs swapped', file: 'sim/engines/poker/cards/parse-cards.ts', find: '}♣♦♥♠', put: '}♣♥♦♠' },
    ],
  },
  {
    filter: 'poker deals:',
    runs: 30,
    faults: [
      {
        name: 'repeat replaced by the wrong card',
        file: 'sim/engines/poker/kernel/draw-cards.ts',
        find: 'top4 = everyByte(firstRange + 3)',
        put: 'top4 = everyByte(firstRange + 4)',
      },
      {
        name: 'biased deal',
        file: 'sim/engines/poker/kernel/deal.entry.ts',
        find: 'deckSize - cards + 1',
        put: 'deckSize - cards',
      },
      {
        name: 'card dealt twice',
        file: 'sim/engines/poker/kernel/draw-cards.ts',
        find: 'isEither(c, a, b)',
        put: 'isEither(c, a, a)',
      },
      {
        name: 'dealer misses the low straight',
        file: 'sim/engines/poker/dealer.ts',
        find: 'rank === ACE ?',
        put: 'rank > ACE ?',
      },
      {
        name: 'flushes counted twice',
        file: 'sim/engines/poker/count-classes.ts',
        find: '-= likeSuits * ways',
        put: '-= ways',
      },
    ],
  },
  {
    filter: 'poker equity:',
    runs: 50,
    faults: [
      { name: 'split pot paid in full', file: 'sim/engines/poker/variants/pots.ts', find: '1 / ways', put: '1' },
      {
        name: 'hand with no low shares the low',
        file: 'sim/engines/poker/equity/exact/enumeration.ts',
        find: 'low === 0 ?',
        put: 'low < 0 ?',
      },
      {
        name: 'exact equity ignores weights',
        file: 'sim/engines/poker/equity/exact/enumeration.ts',
        find: 'weight * hand.weight',
        put: 'weight',
      },
      {
        name: 'sampled board repeats a held card',
        file: 'sim/engines/poker/kernel/sample/free-cards.ts',
        find: 'i8x16.gt_s(first',
        put: 'i8x16.gt_s(second',
      },
      {
        name: 'sampled pot goes to the worst hand',
        file: 'sim/engines/poker/kernel/sample/judge.ts',
        find: 'i16x8.max_u(best',
        put: 'i16x8.min_u(best',
      },
    ],
  },
];
