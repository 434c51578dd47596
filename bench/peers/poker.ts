import type { CountDocument } from '../../sim/documents/count.ts';
import type { EquityDocument } from '../../sim/documents/equity.ts';
import { type Comparison, check, checkShare, type Measurement, timeCommand, timed } from './measurement.ts';

const SEVEN_CARD_HANDS = 133_784_560;
// OEIS A002879.
const PAIR_SHARE = 58_627_800 / SEVEN_CARD_HANDS;
// Full enumerations by OMPEval.
const EQUITY = { 'AA vs random': 0.85203713, 'AhKh vs QsQd': 0.46214457, 'QQ+,AKs vs 22+,A2s+': 0.70403291 };
export const PHE = 'phe: deals';

/** Deals seven cards by a partial shuffle, the quickest way to feed a peer. */
function peerDealRate<Card>(deck: Card[], deals: number, isPair: (hand: Card[]) => boolean): number {
  const hand = deck.slice(0, 7);
  function countPairs(count: number): number {
    let pairs = 0;
    for (let deal = 0; deal < count; deal++) {
      for (let place = 0; place < 7; place++) {
        const other = place + ((Math.random() * (52 - place)) | 0);
        hand[place] = deck[other]!;
        deck[other] = deck[place]!;
        deck[place] = hand[place]!;
      }
      if (isPair(hand)) pairs++;
    }
    return pairs;
  }
  countPairs(deals / 10);
  const [pairs, seconds] = timed(() => countPairs(deals));
  checkShare(pairs / deals, PAIR_SHARE, deals, 'the share of pairs');
  return deals / seconds;
}

function ourDealRate(deals: number, wild: string): number {
  const [{ results }, seconds] = timeCommand(
    'run',
    'poker',
    '--trials',
    deals,
    '--workers',
    1,
    '--set',
    `wild=${wild}`,
  );
  const { mean, exact } = results[0]!.metrics['category.pair']!;
  checkShare(mean!, wild ? exact! : PAIR_SHARE, deals, 'the share of pairs');
  return deals / seconds;
}

/** `truth` is the first player's equity. */
function exactEquityRate(table: string, truth: number): number {
  const [{ players }, seconds] = timeCommand<EquityDocument>('equity', table, '--exact', '--workers', 1);
  check(Math.abs(players[0]!.equity - truth) < 1e-8, `the equity of ${table}`);
  return 1 / seconds;
}

export const measurements: Record<string, Measurement> = {
  async [PHE]() {
    const { rankCardCodes, ranks } = (await import('phe')).default;
    const deck = Array.from({ length: 52 }, (_, code) => code);
    return peerDealRate(deck, 6e6, (hand) => rankCardCodes(hand) === ranks.ONE_PAIR);
  },
  async 'pokersolver: deals'() {
    const { Hand } = (await import('pokersolver')).default;
    const deck = [...'23456789TJQKA'].flatMap((rank) => [...'cdhs'].map((suit) => rank + suit));
    return peerDealRate(deck, 30_000, (hand) => Hand.solve(hand).name === 'Pair');
  },
  async 'poker-odds-calc: AhKh vs QsQd'() {
    const { TexasHoldem } = await import('poker-odds-calc');
    const [result, seconds] = timed(() =>
      new TexasHoldem().addPlayer(['Ah', 'Kh']).addPlayer(['Qs', 'Qd']).exhaustive().calculate(),
    );
    const [first] = result.getPlayers();
    const equity = (first!.getWins() + first!.getTies() / 2) / result.getIterations();
    check(Math.abs(equity - EQUITY['AhKh vs QsQd']) < 1e-4, `the equity is ${equity}`);
    return 1 / seconds;
  },
  'run poker: deals': () => ourDealRate(1e9, ''),
  'run poker, deuces wild: deals': () => ourDealRate(5e8, '2'),
  'equity, sampled: showdowns'() {
    const [{ players }, seconds] = timeCommand<EquityDocument>(
      'equity',
      'AA vs random',
      '--trials',
      5e8,
      '--workers',
      1,
    );
    checkShare(players[0]!.equity, EQUITY['AA vs random'], 5e8, 'the equity of aces');
    return 5e8 / seconds;
  },
  'equity: AhKh vs QsQd': () => exactEquityRate('AhKh vs QsQd', EQUITY['AhKh vs QsQd']),
  'equity: QQ+,AKs vs 22+,A2s+': () => exactEquityRate('QQ+,AKs vs 22+,A2s+', EQUITY['QQ+,AKs vs 22+,A2s+']),
  // No two suits are alike in this range, so no board stands for another; against itself it must win half.
  'equity: two wide ranges with no symmetry': () =>
    exactEquityRate('random,AcKd:0.5,AhQs:0.3 vs random,AcKd:0.5,AhQs:0.3', 0.5),
  'count: scattered wilds and four jokers'() {
    const [{ counts }, seconds] = timeCommand<CountDocument>(
      'count',
      '--cards',
      7,
      '--jokers',
      4,
      '--wild',
      '2c,5d,7h,9s,Jc,Kd',
    );
    // 56 choose 7.
    check(Object.values(counts).reduce((a, b) => a + b) === 231_917_400, 'the total of the counts');
    return 1 / seconds;
  },
};

const against = (name: string, ours: string, peer: string, target?: number, peerUnits = 1): Comparison => ({
  name,
  ...(target && { target }),
  ratio: (figure) => (figure(ours) * peerUnits) / figure(peer),
});

export const comparisons: Comparison[] = [
  against('poker: deal 7 cards, against phe', 'run poker: deals', PHE, 30),
  against('poker: deal with deuces wild, against phe', 'run poker, deuces wild: deals', PHE, 15),
  against('poker: sampled equity, against phe’s deals', 'equity, sampled: showdowns', PHE, 7),
  against('poker: exact QQ+,AKs vs 22+,A2s+, against 2.5M deals of phe', 'equity: QQ+,AKs vs 22+,A2s+', PHE, 1, 2.5e6),
  against(
    'poker: exact widest ranges, against 20M deals of phe',
    'equity: two wide ranges with no symmetry',
    PHE,
    1,
    2e7,
  ),
  against(
    'poker: count, against phe on every hand',
    'count: scattered wilds and four jokers',
    PHE,
    50,
    SEVEN_CARD_HANDS,
  ),
  against('others: deal 7 cards, against pokersolver', 'run poker: deals', 'pokersolver: deals'),
  against(
    'others: exact AhKh vs QsQd, against poker-odds-calc',
    'equity: AhKh vs QsQd',
    'poker-odds-calc: AhKh vs QsQd',
  ),
];
