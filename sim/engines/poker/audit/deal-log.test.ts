import { expect, test } from 'vitest';
import { parseRules } from '../variants/rules.ts';
import { readDealLog } from './deal-log.ts';

const read = (text, wanted) => readDealLog(text, { rules: parseRules(), ordered: true, ...wanted });

test.each([
  ['joined cards', '2cAs3c\nAs2d2c'],
  ['a title, comments and other separators', 'Table 7, Friday\n\n2♣;A♠;3♣ # first\n;;\n["as", "2d", "2c"]\n'],
  ['numbers from 0', '0 51 4\n51 1 0'],
  ['numbers from 1', 'a,b,d\n1,52,5\n52,2,1'],
])('%s read as the plain log does', (_, text) => {
  expect(read(text).tally.placings).toEqual(read('2c As 3c\nAs 2d 2c').tally.placings);
});

test('deals of several lengths can be cut to one', () => {
  expect(read('2c As 3c\nAs 2d', { cards: 2 }).tally.placings).toEqual(read('2c As\nAs 2d').tally.placings);
});

test.each([
  ['Ah Kd\n\nAh Zz', 'line 3: unknown card "Zz"'],
  ['AhKdZz\nAhKd2c', 'line 1: unknown card "AhKdZz"'],
  ['Ah Kd\nKd kd', 'line 2: Kd is repeated'],
  ['Ah Kd\nKd X', 'line 2: X is not in the deck'],
  ['Ah Kd 2c\nKd 2c', 'line 2: this deal has 2 cards, but the first has 3'],
  ['Ah Kd\nKd 2c 3c', 'line 2: this deal has 3 cards, but the first has 2'],
  ['0 1\n52 3', 'line 2: unknown card "52": this log numbers its cards from 0 to 51'],
  ['0 1\n7 07', 'line 2: card 7 is repeated'],
  ['1 Ah Kd\n2 Kd 2c', 'line 1: unknown card "1"'],
  ['# nothing', 'it holds no deals'],
])('%j is refused', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('a bad card is refused even where it would be cut off', () => {
  expect(() => read('Ah Kd Ah', { cards: 2 })).toThrow('line 1: Ah is repeated');
  expect(() => read('Ah', { cards: 2 })).toThrow('line 1: this deal has 1 card, and 2 are to be tested');
});
