import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../../../../cli/testing/shufflekit.ts';
import { auditDealer, createRandom, InputError } from '../../../../index.ts';
import { Dealer } from '../../dealer.ts';
import { formatCards, parseRules } from '../../index.ts';

const below = (count) => Math.floor(Math.random() * count);
const swapping = (partnerOf) => (deck) => {
  for (let last = deck.length - 1; last >= 0; last--) {
    const other = partnerOf(last);
    [deck[last], deck[other]] = [deck[other], deck[last]];
  }
};
const fair = swapping((last) => below(last + 1));
const sattolo = swapping((last) => below(last));
const audit = (shuffle, deals, options) => auditDealer({ shuffle, deals, seed: 'audit', ...options });
const write = (name, text) => join(scratch({ [name]: text }), name);
const logOf = (deals) => write('deals.log', deals.map(formatCards).join('\n'));
const failed = ({ tests }) => tests.filter(({ biased }) => biased).map(({ name }) => name);
const testOf = ({ tests }, wanted) => tests.find(({ name }) => name === wanted);

test.each([
  ['the naive swap', swapping(() => below(52)), 10_000],
  ['a random comparator', (deck) => deck.sort(() => Math.random() - 0.5), 2000],
  ['an 8-bit modulo', swapping((last) => below(256) % (last + 1)), 50_000],
])('%s fails by position', async (_, shuffle, deals) => {
  expect(failed(await audit(shuffle, deals))).toContain('positions');
});

test("Sattolo's shuffle leaves no card where it was, which hand categories do not show", async () => {
  const document = await audit(sattolo, 2000);
  expect(testOf(document, 'positions')).toMatchObject({ biasedCells: 52 });
  expect(testOf(document, 'positions').worst[0]).toMatchObject({ what: 'card 0 in position 1', bias: { mean: -1 } });
  expect(failed(document)).not.toContain('categories');
});

test('a dealer that keeps its deck is judged against the last deal', async () => {
  const kept = [...Array(52).keys()];
  expect(failed(await audit(() => sattolo(kept) ?? kept, 2000))).toContain('lastPositions');
});

test('a generator with too few seeds repeats its deals', async () => {
  expect(failed(await audit((deck) => createRandom('few', below(2 ** 18)).shuffle(deck), 2000))).toEqual(['repeats']);
});

test('a fair shuffle passes, and the bias that would be caught is the one that theory gives', async () => {
  const document = await audit(fair, 10_000);
  expect(document).toMatchObject({ biased: false, deals: 10_000, warnings: [] });
  // By the normal curve: (5.56 + 1.28 √1.5) standard deviations of 7.1%, to which the skew adds a little.
  expect(testOf(document, 'positions').worst[0].detectable).toBeCloseTo(0.53, 1);
  expect((await audit(fair, 50)).warnings).toEqual([expect.stringContaining('too few deals')]);
});

test('our own shuffle passes, and so do the hands of our own dealer, which have no order', async () => {
  const random = createRandom('ours');
  expect(failed(await audit((deck) => random.shuffle(deck), 5000))).toEqual([]);
  const file = logOf([...new Dealer(7, parseRules()).deals(random, 10_000)].map(({ cards }) => cards));
  expect(failed(await auditDealer({ file, unordered: true }))).toEqual([]);
  expect((await auditDealer({ file })).warnings).toEqual([expect.stringContaining('use --unordered')]);
});

test('a log is read once, whatever is asked, and a short deck is recognised', async () => {
  const random = createRandom('short');
  const deck = Array.from({ length: 36 }, (_, index) => 16 + index);
  const file = logOf(Array.from({ length: 500 }, () => random.shuffle(deck).slice(0, 9)));
  const document = await auditDealer({ file, deck: 'short', deals: 1e6 });
  expect(document).toMatchObject({ deals: 500, biased: false });
  expect(document.warnings[0]).toContain('a log is read once');
  expect((await auditDealer({ file })).warnings).toEqual([expect.stringContaining('--deck short')]);
});

test.each([
  [(deck) => deck.slice(1), 'the shuffle left 51 cards of 52'],
  [(deck) => deck.with(3, undefined), 'position 4 holds undefined'],
  [(deck) => deck.with(3, 0), 'card 0 is repeated in position 4'],
  [() => 'done', "the shuffle returned 'done'"],
])('what is no deck is refused: %s', async (shuffle, message) => {
  await expect(audit(shuffle, 5)).rejects.toThrow(`deal 1 of seed audit: ${message}`);
});

test('a module gives what its function does, and one that hangs is named', async () => {
  const module = await audit(undefined, 300, { file: 'examples/shuffles/fisher-yates.ts' });
  const { default: shuffle } = await import('../../../../../examples/shuffles/fisher-yates.ts');
  expect(module.tests).toEqual((await audit(shuffle, 300)).tests);
  const own = write(
    'own.js',
    'import { randomInt } from "node:crypto"; export default (deck) => deck.sort(() => randomInt(3) - 1);',
  );
  expect([module.repeatable, (await audit(undefined, 300, { file: own })).repeatable]).toEqual([undefined, false]);
  const file = write('hang.js', 'let calls = 0; export default () => { if (++calls === 3) for (;;); };');
  await expect(audit(undefined, 5, { file, timeout: 1 })).rejects.toThrow('deal 3 of seed audit did not end');
  await expect(auditDealer({})).rejects.toThrow(InputError);
});
