import { expect, test } from 'vitest';
import { countDocumentSchema, equityDocumentSchema, handDocumentSchema } from '../../sim/engines/poker/documents.ts';
import { documentOf, scratch, shufflekit } from '../testing/shufflekit.ts';

const words = (line) => line.split(' ');

test('hand names each hand and the winner', async () => {
  const { stdout } = await shufflekit(words('hand AhKh vs QsQd on 2h7h9cQh3s'));
  expect(stdout).toContain('Ah Kh wins with ace-high flush - hearts.');
  expect(stdout).toContain('three queens');
});

test('hand reads a file as a spreadsheet saves it, and names the line of a mistake', async () => {
  const cwd = scratch({
    'saved.csv': '\uFEFFFriday game\r\n\r\n"h4";"s4";"c6";"s6";"c4"\r\n;;;;\r\nAhKh VS 7s7d ON 7h8h2c # flop\r\n',
    'wrong.txt': 'h4 s4 c6 s6 c4\nAhKh vs 7s7d on 7s8h2c\n',
  });
  const { rows } = handDocumentSchema.parse(await documentOf(words('hand --file saved.csv'), { cwd }));
  expect(rows.map(({ line, hands, winners }) => [line, hands[0].category, winners])).toEqual([
    [3, 'fullHouse', [0]],
    [5, 'highCard', [1]],
  ]);
  const { status, stderr } = await shufflekit(words('hand --file wrong.txt'), { cwd });
  expect([status, stderr]).toEqual([
    2,
    'error: wrong.txt: line 2: hand 2: duplicate card 7s: it is also on the board\n',
  ]);
});

test('count prints exact counts', async () => {
  const document = countDocumentSchema.parse(await documentOf(words('count --cards 5 --jokers 1')));
  expect(document).toMatchObject({ total: 2_869_685, counts: { fiveOfAKind: 13, flush: 7804 } });
});

test('run poker sets the exact odds beside its estimates, and is the same on any number of workers', async () => {
  const resultsOn = async (workers) =>
    (await documentOf(words(`run poker --trials 1000001 --seed 1 --set cards=5 --workers ${workers}`))).results;
  const [result] = await resultsOn(1);
  expect(await resultsOn(2)).toEqual([result]);
  expect(result.metrics['category.royalFlush'].exact).toBe(4 / 2_598_960);
  expect(result.fit.category.pValue).toBeGreaterThan(0.001);
});

test('an exact equity is the same on one thread and on the pool', async () => {
  const line = 'equity AhKh vs random vs 22+:0.3,AT+ vs 88-22:0.7,KJ+ on 7h8h2c --exact --workers';
  const [alone, pooled] = await Promise.all([1, 2].map((workers) => documentOf([...words(line), workers])));
  expect([alone.timing.workers, pooled.timing.workers]).toEqual([1, 2]);
  expect(equityDocumentSchema.parse(pooled).players).toEqual(alone.players);
});

test('a sample by hand is the same on one thread and on the pool', async () => {
  const line = 'equity As2s3h4h,KsKhQdJd vs random --game omaha-hilo --by hand --trials 500k --seed 1 --workers';
  const [alone, pooled] = await Promise.all([1, 2].map((workers) => documentOf([...words(line), workers])));
  expect([alone.timing.workers, pooled.timing.workers, alone.players[0].hands.length]).toEqual([1, 2, 2]);
  expect(equityDocumentSchema.parse(pooled).players).toEqual(alone.players);
});

test('a sampled equity has an interval around the exact one', async () => {
  const document = equityDocumentSchema.parse(await documentOf(words('equity AA vs random --trials 200k --seed 1')));
  const [{ low, high, combos }] = document.players;
  expect([document.method, combos, low < 0.85203713, high > 0.85203713]).toEqual(['sampled', 6, true, true]);
  expect(high - low).toBeLessThan(0.004);
});

test('a sample in which nothing varied still has an interval', async () => {
  const { players } = await documentOf(words('equity 2c3d vs 2d3c on AhKhQhJhTh --trials 100 --workers 1'));
  expect(players[0].equity).toBe(0.5);
  expect(players[0].high - players[0].low).toBeGreaterThan(0.03);
});

test.each([
  ['hand', /either cards or --file/],
  ['count --cards 8', /cards must be a whole number from 5 to 7/],
  ['count --deck shrot', /Did you mean "short"/],
  ['equity QQ+,AKx vs random', /player 1: unknown range term "AKx"/],
  ['equity AA vs KK --exact --trials 5', /either --exact or --trials/],
  ['equity random vs random vs random vs random --exact', /past the limit[\s\S]*--trials/],
  ['run poker --set deck=short --set wild=2', /short deck starts at the sixes/],
])('%s exits 2', async (line, message) => {
  const { status, stdout, stderr } = await shufflekit(words(line));
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(message);
});
test('a first hand with a slip in it is refused, not taken for a title', async () => {
  const { status, stderr } = await shufflekit(['hand', '--file', '-'], { input: 'AhKhQhJh1h\nAs Ks Qs Js Ts\n' });
  expect([status, stderr]).toEqual([2, expect.stringContaining('line 1')]);
});
