import { expect, test } from 'vitest';
import { createRandom } from '../../../../core/random/random.ts';
import { chiSquareTail } from '../../../../core/stats/estimate/distributions.ts';
import { equity as model } from '../../models/equity.ts';
import { parseSituation } from '../situation.ts';
import { Sampler } from './sampler.ts';

const seats = (count, range) => Array(count).fill(range).join(' vs ');
const DEALS = 20_000;

/** The chance of a fit this bad, given the weight of each outcome. One that has no weight gives NaN. */
function pValue(seen, weights) {
  const whole = [...weights.values()].reduce((sum, weight) => sum + weight);
  const counts = new Map([...weights.keys()].map((outcome) => [outcome, 0]));
  for (const outcome of seen) counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  const statistic = [...counts].reduce((sum, [outcome, count]) => {
    const expected = (seen.length * weights.get(outcome)) / whole;
    return sum + (count - expected) ** 2 / expected;
  }, 0);
  return chiSquareTail(statistic, weights.size - 1);
}

/** For each hand of the first player and of the last, the weight of all the deals that give them those. */
function exactEnds(ranges) {
  const maskOf = ({ cards }) => cards.reduce((mask, card) => mask | (1 << (card - 32)), 0);
  const [first, ...rest] = ranges.map((hands) => hands.map((hand) => ({ ...hand, mask: maskOf(hand) })));
  const last = rest.pop();
  const known = new Map();
  function ways(seat, used) {
    if (seat === rest.length) return 1;
    const add = (sum, { mask, weight }) => (mask & used ? sum : sum + weight * ways(seat + 1, used | mask));
    if (!known.has(used)) known.set(used, rest[seat].reduce(add, 0));
    return known.get(used);
  }
  const pairs = first.flatMap((one) => last.filter(({ mask }) => !(mask & one.mask)).map((other) => [one, other]));
  return new Map(pairs.map(([a, b]) => [`${a.cards} ${b.cards}`, a.weight * b.weight * ways(0, a.mask | b.mask)]));
}

test.each([
  ['all suits alike', `TT+,AQs+:0.5 vs ${seats(5, 'TT+,AQs+')}`],
  ['hearts apart', `${seats(6, 'TT+,AQs+')} vs TT+,AQs+,AhKh:0.4,KhQh`],
])('a table too tight for groups is dealt with the exact odds, and each deal afresh: %s', (_, players) => {
  const situation = parseSituation({ players });
  const sampler = new Sampler(situation);
  const deals = [...sampler.deals(createRandom('tight'), DEALS)];
  expect(sampler.attempts).toBe(1);
  const cardCounts = deals.map(({ board, hands }) => new Set([...board, ...hands.flat()]).size);
  expect(new Set(cardCounts)).toEqual(new Set([5 + 2 * situation.players.length]));

  const ends = exactEnds(situation.players.map(({ hands }) => hands));
  const dealtEnds = deals.map(({ hands }) => `${hands[0]} ${hands.at(-1)}`);
  expect(pValue(dealtEnds, ends)).toBeGreaterThan(0.001);

  const lasts = new Map();
  for (const [both, weight] of ends) lasts.set(both.split(' ')[1], (lasts.get(both.split(' ')[1]) ?? 0) + weight);
  const twice = new Map([...lasts].flatMap(([a, first]) => [...lasts].map(([b, next]) => [`${a} ${b}`, first * next])));
  const inTurn = deals.flatMap(({ hands }, at) => (at % 2 ? `${deals[at - 1].hands.at(-1)} ${hands.at(-1)}` : []));
  expect(pValue(inTurn, twice)).toBeGreaterThan(0.001);
});

test('version 3 deals such a table as it always did', () => {
  const sampler = model.prepare(model.params.parse({ players: seats(6, 'TT+,AQs+') }), {}, '3');
  expect(sampler.play(createRandom('frozen'), 2000).map(({ splits }) => splits[1])).toEqual([
    293, 306, 281, 295, 323, 284,
  ]);
});

test('a seed keeps its deals from the whole table, even where a word must be drawn again', () => {
  const sampler = new Sampler(parseSituation({ players: seats(6, 'TT+,AQs+') }));
  const winsFrom = (random) => sampler.play(random, 2000).map(({ splits }) => splits[1]);
  expect(winsFrom(createRandom('frozen'))).toEqual([306, 295, 295, 299, 308, 297]);
  // From this state the first words are 0, which is unfair for a choice among 38 hands.
  const state = [0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 0, 0, 0, 0];
  expect(winsFrom({ uint32: () => state.shift() })).toEqual([308, 287, 321, 287, 296, 329]);
});
