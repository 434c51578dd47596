import { describe, expect, test } from 'vitest';
import { referenceEquity } from '../../../../props/catalogue/references/poker-equity.ts';
import { createRandom } from '../../../core/random/random.ts';
import { equity as model } from '../models/equity.ts';
import { describeAnswer, sharesOf } from './answer/answer.ts';
import { canSum, planEnumeration } from './exact/enumeration-plan.ts';
import { enumerationWork, exactWork } from './exact/exact.ts';
import { multiwayWork } from './exact/multiway.ts';
import { Sampler } from './sampled/sampler.ts';
import { parseSituation } from './situation.ts';
import { totalsOf } from './totals.ts';

const allOf = (ranks) => [...ranks].map((rank) => `${rank}c${rank}d${rank}h${rank}s`).join('');
const seats = (count, range) => Array(count).fill(range).join(' vs ');
const sharesFor = (totals, situation) => totals.map((own) => sharesOf(own, situation));

function exactShares(options) {
  const situation = parseSituation(options);
  return sharesFor(totalsOf(exactWork(situation)), situation);
}

/** `toleranceAt` takes a share, and the share of all showdowns that it is taken from. */
function expectClose(situation, totals, expected, toleranceAt) {
  const misses = [];
  const check = (name, found, share, among = 1) => {
    if (!(Math.abs(found - share) <= toleranceAt(share, among))) misses.push({ name, found, share });
  };
  describeAnswer({ situation }, totals).players.forEach(({ categories, hands, ...found }, player) => {
    const { equity, events, parts } = expected[player];
    check('equity', found.equity, equity);
    const isRazz = 'sevenLow' in categories;
    for (const [name, share] of Object.entries({ ...found, ...(!isRazz && categories) })) {
      if (name in events || name in categories) check(name, share, events[name] ?? 0);
    }
    if (!hands) return;
    const wanted = Object.entries(parts).filter(([cards]) => cards.includes(' ') === (situation.by === 'hand'));
    const whole = wanted.reduce((sum, [, { weight }]) => sum + weight, 0);
    expect(wanted.map(([cards]) => cards)).toEqual(expect.arrayContaining(hands.map(({ cards }) => cards)));
    for (const [cards, { weight, pots }] of wanted) {
      const part = hands.find((hand) => hand.cards === cards);
      check(`probability of ${cards}`, part?.probability ?? 0, weight / whole);
      if (part) check(cards, part.equity, pots / weight, weight);
    }
  });
  expect(misses).toEqual([]);
}

describe.each([
  { players: 'AhKh vs 7s7d on 7h8h2c' },
  { players: 'AA,KK:0.3 vs KK,QQ,AKs:0.5 vs QQ,AA:0.1 on 2c7d9hTs' },
  { players: 'QQ+,AKs vs random on Ah7h2h3d', dead: allOf('45689') },
  { players: 'random vs AhKh vs 99,KQs:0.5 on 9h8h2cTdJh', dead: allOf('34') },
  { players: 'AA,72o:1e-9 vs AA vs AA,KQs:1e-9 on 3c4d9hTs' },
  { players: 'A2s+,22 vs KQs,JJ on 2c9hTh Js', wild: '2,Jh' },
  { players: 'AhX vs XKd,QQ on 9h8hX2c', jokers: 4, wild: '2' },
  { players: 'TT+,A6s vs 98s,KQo:0.25 on 7h8hAh', deck: 'short', dead: allOf('J') },
  { players: '5dQsQc7d,AhJh3c4c:0.5 vs KdKhAdKs,Ah2h2s9c on 2d5cQh', game: 'omaha', wild: '3' },
  { players: 'AhKh2c2d vs random on 2h7h9cQhJs', game: 'omaha', dead: `${allOf('34568T')}KcKdAc` },
  { players: 'AKs,QhJh:0.5,AcAd vs KK,AhTh:0.2,QcJd', dead: `${allOf('2345678')}9c9d9hTcTdJs` },
  { players: 'A9s,7h6h:0.5 vs 88,Ah7d', deck: 'short', dead: `${allOf('JQK')}TcTdTh6c6d6s` },
  { players: 'AA vs KK vs AKs', wild: 'Q', dead: `${allOf('23456789')}TcTd` },
  { players: 'AKs vs KK', jokers: 2, dead: allOf('23456789') },
  { players: 'A2s,KK:0.5 vs Ad2c,Ac3c vs 6h6s on 4c5d8hKs', game: 'holdem-hilo', dead: allOf('9TJ') },
  { players: 'As2sKdKh,As3h9c9d vs Ah2hQcJc vs 4d4h6s7s on 3c5dTs8h', game: 'omaha-hilo' },
  { players: 'AsAhKs2h3d7c vs 9d8d7d6c5h4s on Td7s2cKd', game: 'omaha-hilo' },
  { players: 'AsAhTsTh8h,AsAh2c2d3s:0.5 vs KcQcJcTd3c2h', game: 'stud', wild: '2', dead: allOf('45679') },
  { players: 'As2s3h4d4c9h vs Ah2h3c5d7s7h', game: 'stud-hilo', dead: allOf('TJ') },
  { players: 'As2s2h3d3c3h vs random', game: 'razz', dead: allOf('56789TJQK') },
])('$players', (options) => {
  const situation = parseSituation(options);
  const { variant, board } = situation;
  const breakdowns = variant.boardCards === 0 ? [undefined] : board.length < 5 ? ['hand', 'card'] : ['hand'];
  const expected = () => {
    known ??= referenceEquity(situation);
    return known;
  };
  let known: unknown;

  describe.each(breakdowns)('by %s', (by) => {
    const asked = { ...situation, by };

    test('the exact answer equals brute force', () => {
      expectClose(asked, totalsOf(exactWork(asked)), expected(), () => 1e-10);
    });

    test('so does enumeration that sums the last range, in slices of boards and of hands', () => {
      const plan = { ...planEnumeration(asked), sumsLastRange: canSum(asked), boardShares: 3, handShares: 2 };
      expectClose(asked, totalsOf(enumerationWork(asked, plan)), expected(), () => 1e-10);
    });

    test('sampling agrees within its error', () => {
      const trials = 40_000;
      const margin = (share, count) => 5 * Math.sqrt(Math.abs(share * (1 - share)) / count) + 3 / count;
      const totals = new Sampler(asked).play(createRandom('sample'), trials);
      expectClose(asked, totals, expected(), (share, among) => margin(share, among * trials));
    });
  });

  test('the tally counts the very showdowns that the evaluator judges one by one', () => {
    const sampler = new Sampler(situation);
    const [tallied, judged] = [{}, {}];
    const add = (counts) => (name, value, times) => {
      if (!/cards|board/.test(name)) counts[`${name}=${value}`] = (counts[`${name}=${value}`] ?? 0) + times;
    };
    model.batch.tally(sampler, createRandom('same'), 300, add(tallied));
    for (const outcome of model.batch.outcomes(sampler, createRandom('same'), 300)) {
      for (const [name, value] of Object.entries(outcome)) add(judged)(name, value, 1);
    }
    expect(tallied).toEqual(judged);
  });
});

test.each([
  { players: 'AKs,QhJh:0.5,AcAd vs KK,AhTh:0.2 vs QcJd,TT', dead: `${allOf('2345678')}9c9d9hTcKdJs` },
  { players: 'A9s,7h6h:0.5 vs 88 vs Ah7d vs 9h9s,Ts8s', deck: 'short', dead: `${allOf('JQK')}TcTd6c6d` },
])('classes of deals and boards equal brute force: $players', (options) => {
  const situation = parseSituation(options);
  expectClose(situation, totalsOf(multiwayWork(situation)), referenceEquity(situation), () => 1e-10);
});

// Computed with OMPEval, by full enumeration.
test.each([
  ['AsAh vs KsKh', '', 0.82636611],
  ['AhKh vs QsQd', 'AsAd2h', 0.36832837],
  ['JhJs vs TdTs vs AcKc', '', 0.43214878],
  ['3d7d vs 2h9h vs 2c9c on 5d5h5c', '3s3c', 0.30487805],
  ['QQ+,AKs vs 22+,A2s+', '', 0.70403291],
  ['AA vs random', '', 0.85203713],
  ['QQ+,AKs vs 88+,AQs+ vs 22-55', '', 0.528033633],
])('%s has its published equity', (players, dead, expected) => {
  expect(exactShares({ players, dead })[0].equity).toBeCloseTo(expected, 8);
});

// The first four are from the tests of poker-eval; the others were enumerated with pokerkit.
test.each([
  ['omaha-hilo', 'AsKhQsJh vs AcKd5d7h on 8sTsJc', '', 0.795731707],
  ['omaha-hilo', 'As7h6s5h vs Ac7d6d5d on 8sTsJc', '', 0.675],
  ['omaha-hilo', 'As7h6s5h vs Ac8d6d5d on 2sTsJc', '', 0.503658537],
  ['holdem-hilo', 'Ah2h vs 5s3s vs 8h8d on 2s4c4d', '', 0.119601329],
  ['stud', 'AsAhTsTh8h8d vs KcQcJcTd3c2d vs Ac2h3h3d7s7h', '5c6c7c', 0.706154987],
  ['stud-hilo', 'AsAhTsTh8h8d vs KcQcJcTd3c2d vs Ac2h3h3d7s7h', '5c6c7c', 0.562699296],
  ['razz', 'As2s3s4sKhKd vs Th9h8h7h6h5c', 'QdJdTd9d', 0.36984127],
  ['omaha', 'AsAhKsKhQd vs 9d8d7c6c5h on Td7s2c', '', 0.368421053],
  ['omaha-hilo', 'AsAh2s3hKd vs 9d8d7c6c5h on Td7s4c', '', 0.526315789],
])('%s, %s, has its known equity', (game, players, dead, expected) => {
  expect(exactShares({ game, players, dead })[0].equity).toBeCloseTo(expected, 8);
});

test('an Omaha hand uses exactly two of its cards', () => {
  const shares = exactShares({ players: '5dQsQc7d vs KdKhAdKs on 2d5cQhJs', game: 'omaha' });
  expect(shares.map(({ equity }) => equity)).toEqual([35 / 40, 5 / 40]);
});

test('overlapping ranges are sampled without favouring the first seat', () => {
  const sampler = new Sampler(parseSituation({ players: 'AA,KK vs KK,QQ vs QQ,AA' }));
  const shares = sharesFor(sampler.play(createRandom('overlap'), 1e6), sampler.situation);
  // OMPEval's exact figures.
  for (const [player, equity] of [0.45641369, 0.15833901, 0.3852473].entries()) {
    expect(Math.abs(shares[player].equity - equity)).toBeLessThan(0.002);
  }
});

test('every way to finish a deal from the cards that a range leaves is equally likely', () => {
  const dead = `${allOf('23456789T')}JcJdQcQd`;
  const sampler = new Sampler(parseSituation({ players: 'AcKd,KcQh vs random on AsAhKh', dead }));
  const counts = new Map();
  for (const deal of sampler.deals(createRandom('even'), 84_000)) {
    const key = JSON.stringify(deal);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  // Two hands; then 2 of the 7 cards left, and 2 of the last 5: 2 × 21 × 10 deals, each expected 200 times.
  expect(counts.size).toBe(420);
  const chiSquare = [...counts.values()].reduce((sum, count) => sum + (count - 200) ** 2 / 200, 0);
  expect(chiSquare).toBeLessThan(419 + 4 * Math.sqrt(2 * 419));
});

test('ten Omaha players and the board get 45 different cards', () => {
  const players = `AcKd2h2s,7c8c9cTc vs ${seats(8, 'random')} vs QhQs3c3d,AcAd4h4s`;
  const sampler = new Sampler(parseSituation({ players, game: 'omaha' }));
  for (const { board, hands } of sampler.deals(createRandom('full table'), 1000)) {
    expect(new Set([...board, ...hands.flat()]).size).toBe(45);
  }
});

test('ten ranges that use up every card they name are dealt at the first attempt, and evenly', () => {
  const situation = parseSituation({ players: seats(10, 'TT+') });
  const sampler = new Sampler(situation);
  expect(sampler.attempts).toBe(1);
  for (const { equity } of sharesFor(sampler.play(createRandom('full'), 200_000), situation)) {
    expect(Math.abs(equity - 0.1)).toBeLessThan(0.003);
  }
});

test('a calculation leaves nothing behind for the next', () => {
  const plain = { players: 'AhKh vs QQ on 7h8h2c' };
  const before = exactShares(plain);
  exactShares({ ...plain, wild: '2', dead: 'Qc' });
  expect(exactShares(plain)).toEqual(before);
});

test.each([
  [{ players: 'AA' }, /2 to 10 players/],
  [{ players: seats(11, 'random') }, /2 to 10 players/],
  [{ players: 'AA vs AA vs AA' }, /cannot be dealt together/],
  [{ players: seats(5, 'AK,AQ') }, /cannot be dealt together/],
  [{ players: 'AhKh vs AhQd' }, /player 1: duplicate card Ah/],
  [{ players: 'AA vs KK on AhAdAc' }, /player 1: no hand of "AA"/],
  [{ players: 'AA vs KK on 2h3h4h', dead: '2h' }, /dead cards: duplicate card 2h/],
  [{ players: 'AA vs KK on 2h3h4h', board: '5h' }, /board is given twice/],
  [{ players: 'AA vs KK on 2h3h4h5h6h7h' }, /board: at most 5/],
  [{ players: seats(8, 'random'), game: 'omaha', deck: 'short' }, /too few cards: .* need 37, and 36/],
  [{ players: 'AA vs KK', game: 'holdem-hilo', wild: '2' }, /hold'em hi-lo cannot be played with wild cards/],
  [{ players: 'As2sX vs random', game: 'razz' }, /razz cannot be played with wild cards or jokers/],
  [{ players: 'random vs random', game: 'omaha-hilo', deck: 'short' }, /Omaha hi-lo .* the short deck/],
  [{ players: 'As2s3s vs random on 4h5h6h', game: 'stud' }, /board: stud has none/],
  [{ players: 'AsAhKsKh vs 9d8d7c6c5h', game: 'omaha' }, /same number of cards/],
  [{ players: seats(8, 'random'), game: 'stud' }, /too few cards: the hands need 56/],
  [{ players: 'AA vs' }, /player 2: the range holds no hand/],
])('%j is refused', (options, message) => {
  expect(() => parseSituation(options)).toThrow(message);
});

test('a seed keeps its showdowns; a change here needs a new version of the equity model', () => {
  const sampler = new Sampler(parseSituation({ players: 'QQ+,AK:0.5 vs random' }));
  const [{ splits }] = sampler.play(createRandom('frozen'), 10_000);
  expect(splits.slice(0, 3).join(' ')).toBe('2324 7597 79');
});
