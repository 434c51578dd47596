import type { CountDocument, EquityDocument } from '../../../sim/engines/poker/documents.ts';
import { type Comparison, check, checkShare, type Group, type Measurement, timeCommand, timed } from './measurement.ts';

const SEVEN_CARD_HANDS = 133_784_560;
// OEIS A002879.
const PAIR_SHARE = 58_627_800 / SEVEN_CARD_HANDS;
// Full enumerations by OMPEval.
const EQUITY = { 'AA vs random': 0.85203713, 'AhKh vs QsQd': 0.46214457, 'QQ+,AKs vs 22+,A2s+': 0.70403291 };
const SAMPLED_SHOWDOWNS = 2e8;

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
function exactEquitySeconds(table: string, truth: number): number {
  const [{ players }, seconds] = timeCommand<EquityDocument>('equity', table, '--exact', '--workers', 1);
  check(Math.abs(players[0]!.equity - truth) < 1e-8, `the equity of ${table}`);
  return seconds;
}

const measurements: Record<string, Measurement> = {
  async 'phe: deals'() {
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
      SAMPLED_SHOWDOWNS,
      '--workers',
      1,
    );
    checkShare(players[0]!.equity, EQUITY['AA vs random'], SAMPLED_SHOWDOWNS, 'the equity of aces');
    return SAMPLED_SHOWDOWNS / seconds;
  },
  'equity: AhKh vs QsQd': () => 1 / exactEquitySeconds('AhKh vs QsQd', EQUITY['AhKh vs QsQd']),
  'seconds for two narrow ranges': () => exactEquitySeconds('QQ+,AKs vs 22+,A2s+', EQUITY['QQ+,AKs vs 22+,A2s+']),
  // No two suits are alike in this range, so no board stands for another; against itself it must win half.
  'seconds for two full ranges': () => exactEquitySeconds('random,AcKd:0.5,AhQs:0.3 vs random,AcKd:0.5,AhQs:0.3', 0.5),
  'seconds to count'() {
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
    return seconds;
  },
};

const deals = { work: 'Deal and classify 7 cards', unit: 'deals/s', ours: 'run poker: deals' };

const comparisons = (): Comparison[] => [
  { ...deals, against: { name: '`phe`', figure: 'phe: deals' } },
  { ...deals, against: { name: '`pokersolver`', figure: 'pokersolver: deals' } },
  { work: 'Deal and classify 7 cards, deuces wild', unit: 'deals/s', ours: 'run poker, deuces wild: deals' },
  { work: 'Sampled equity, `AA vs random`', unit: 'showdowns/s', ours: 'equity, sampled: showdowns' },
  {
    work: 'Exact equity, `AhKh vs QsQd`',
    unit: 'answers/s',
    ours: 'equity: AhKh vs QsQd',
    against: { name: '`poker-odds-calc`', figure: 'poker-odds-calc: AhKh vs QsQd' },
  },
  { work: 'Exact equity, `QQ+,AKs vs 22+,A2s+`', unit: 's', ours: 'seconds for two narrow ranges' },
  { work: 'Exact equity, two full ranges with no suit symmetry', unit: 's', ours: 'seconds for two full ranges' },
  { work: 'Count all 7-card hands, six wild cards and four jokers', unit: 's', ours: 'seconds to count' },
];

export const group: Group = { rounds: 3, measurements, comparisons };
