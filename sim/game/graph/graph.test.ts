import { expect, test } from 'vitest';
import { watchOuterVariables } from '../../host/user-code/outer-variables.ts';
import { copierOf } from '../copy.ts';
import { defineGame } from '../define-game.ts';
import { keyerOf } from '../key.ts';
import { buildGraph, CUT_OFF, OVER, PLAYING } from './graph.ts';

function graphOf(rules, plan = {}) {
  const { game } = defineGame({ name: 'test', start: () => ({ n: 0 }), moves: () => ['a', 'b'], ...rules });
  return buildGraph({ game, params: {}, setup: undefined, ...plan });
}
const watched = { watchOutside: watchOuterVariables };

class Hero {
  bag = new Set(['rope']);
}

test('a copy keeps classes, order, cycles and shared references, and shares nothing', () => {
  const hero = new Hero();
  const crowd = Array.from({ length: 40 }, (_, id) => ({ id }));
  const state = {
    hero,
    crowd,
    last: crowd[39],
    seats: new Map([[hero, -0]]),
    grid: Int16Array.of(1, -2),
    at: new Date(5),
  };
  state.self = state;
  const copy = copierOf({})(state);
  expect(copy).toStrictEqual(state);
  expect([copy.self === copy, copy.last === copy.crowd[39], copy.seats.has(copy.hero)]).toEqual([true, true, true]);
  for (const name of Object.keys(state)) expect(copy[name]).not.toBe(state[name]);
  const key = keyerOf({});
  expect(key(copy)).toBe(key(state));
});

test('code that is compiled for a layout copies and keys as the general way does', () => {
  const shared = [1];
  const usual = { 'a"\n': 1, list: [1, 2], inner: { list: [3] } };
  const odd = [-0, 0, 239, 240, -1, 0.5, Number.NaN, 'x'.repeat(900), true, null, undefined, 1n, {}, new Hero()];
  const states = [
    ...odd.flatMap((value) => [
      { ...usual, 'a"\n': value },
      { ...usual, list: [value, 7] },
    ]),
    ...[[], new Array(2), Array.from({ length: 3000 }, (_, at) => at), { 0: 1 }].map((list) => ({ ...usual, list })),
    { ...usual, list: shared, inner: { list: shared } },
    { ...usual, list: [1], inner: { list: [1] } },
    { ...usual, more: 1 },
    { list: usual.list, ...usual },
  ];
  for (const state of states) {
    const [copy, key] = [copierOf({}), keyerOf({})];
    const general = key(state);
    for (let warm = 0; warm < 70; warm++) key(copy(usual));
    expect([key(state), key(copy(state))]).toEqual([general, general]);
    expect(copy(state).list).not.toBe(state.list);
  }
});

test('whatever a game can tell apart has its own key', () => {
  const one = [];
  const values = [
    ...[0, -0, Number.NaN, null, undefined, false, '0', 0n, 240, -1, 2 ** 32, 0.5, '', 'é', '\u01e9', Infinity],
    ...[[], {}, [undefined], new Array(1), [[]], [[], []], [one, one], [[1], 2], [[1, 2]], ['a', 'b'], ['ab', '']],
    ...[{ a: 1, b: 2 }, { b: 2, a: 1 }, { a: undefined }, Object.create(null), new Hero(), { bag: new Set(['rope']) }],
    ...[new Set([1, 2]), new Set([2, 1]), new Map([[1, 2]]), Int8Array.of(1, 2), Uint8Array.of(1, 2), [1, 2]],
    ...[Symbol('a'), Symbol('a'), new Date(0), new Date(1)],
  ];
  expect(new Set(values.map(keyerOf({}))).size).toBe(values.length);
});

class Safe {
  #code = 0;
  turn = () => this.#code++;
}

test.each([
  [{ deck: [{ effect() {} }] }, 'state.deck[0].effect is a function'],
  [{ safe: new Safe() }, 'state.safe is an instance of Safe, which has private fields'],
  [{ seen: new WeakMap() }, 'state.seen is an instance of WeakMap'],
  [Object.defineProperty({}, 'hp', { get: () => 1, enumerable: true }), 'state.hp is a getter'],
  [Object.defineProperty({}, 'hp', { value: 1 }), 'state.hp is not enumerable'],
  [{ hand: Object.assign([], { owner: 1 }) }, 'state.hand.owner is a field added to an array'],
  [((all) => ({ all, row: all.subarray(1) }))(new Uint8Array(2)), 'state.row shares its buffer'],
])('what is out of sight is refused by name: %#', (state, cause) => {
  expect(() => copierOf({})(state)).toThrow(`the state cannot be copied, because ${cause}`);
  expect(() => keyerOf({})(state)).toThrow(`the state cannot be keyed, because ${cause}`);
});

test('two dice lead to eleven states, with their odds, and maxSteps ends the graph', () => {
  const roll = (state, _, random) => ({ n: state.n + random.int(1, 6) + random.int(1, 6) });
  const graph = graphOf({ moves: undefined, step: roll, isOver: ({ n }) => n === 12, maxSteps: 1 });
  expect(graph.gap).toBeUndefined();
  expect([...graph.ends]).toEqual([PLAYING, ...new Array(10).fill(CUT_OFF), OVER]);
  expect([...graph.probabilities].map((it) => Math.round(36 * it))).toEqual([36, 1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]);
  expect(graph.routeTo(graph.indexOf({ n: 12 })).at(-1).choices).toEqual([5, 5]);
});

test('a move may be a part of the state, and a bot leaves one move to each state', () => {
  const rules = {
    start: () => ({ hand: [{ card: 1 }, { card: 2 }, { card: 3 }] }),
    moves: ({ hand }) => hand,
    step: ({ hand }, card) => void hand.splice(hand.indexOf(card), 1),
  };
  expect(graphOf(rules)).toMatchObject({ states: 8 });
  expect(graphOf(rules).gap).toBeUndefined();
  expect(graphOf(rules, { bot: () => 0 }).states).toBe(4);
});

test.each([
  ['random.float is continuous', { step: (_, __, random) => ({ n: random.float() < 0.5 }) }],
  ['Math.random is continuous', { step: () => ({ n: Math.random() < 0.5 }) }],
  ['async', { step: async () => {} }],
  ['has close()', { step() {}, close() {} }],
  ['changed the original', { start: () => ({ at: [0] }), step: ({ at }) => void at[0]++, copy: (it) => ({ ...it }) }],
  ['one key to two states', { step: (state) => void state.n++, key: () => 1, invariants: { low: ({ n }) => n < 1 } }],
  ['what key() leaves out', { step: (state) => void state.n++, key: () => 1, invariants: { low: ({ n }) => n < 50 } }],
])('there is no graph: %s', (cause, rules) => {
  expect(graphOf(rules).gap).toContain(cause);
});

test('plays from the start show odds that depend on a hidden counter, and a constant compared by identity', () => {
  let misses = 0;
  const pity = {
    start() {
      misses = 0;
      return { n: 0 };
    },
    step(state, _, random) {
      state.n = Number(random.int(1, 20) <= 1 + (misses > 100));
      misses++;
    },
  };
  expect(graphOf(pity).gap).toMatch(/at step \d{3} .* has other odds/);
  const hall = { name: 'hall' };
  const walk = { start: () => ({ room: hall, n: 0 }), step: (state) => ({ ...state, n: Number(state.room === hall) }) };
  expect(graphOf(walk).gap).toMatch(/a state that the graph lacks.* ===/);
  hall.enter = () => {};
  expect(graphOf(walk, watched)).toMatchObject({ states: 2 });
  expect(graphOf(walk, watched).gap).toBeUndefined();
  const opens = { ...walk, step: ({ room }) => void Object.assign(room, { isOpen: true }) };
  expect(graphOf(opens, watched).gap).toContain('"hall" changes during play');
});

test('what is set outside the state on one path in 100,000, and cleared again, is named', () => {
  let isCursed = false;
  const [world, cursed] = [{ isCursed: false }, new Set()];
  const places = {
    isCursed: (is) => (isCursed = is),
    world: (is) => Object.assign(world, { isCursed: is }),
    cursed: (is) => (is ? cursed.add('hero') : cursed.clear()),
  };
  for (const [name, curse] of Object.entries(places)) {
    const step = (state, _, random) => void curse(state.n++ === 0 && random.int(1, 100_000) === 7);
    const rules = { step, moves: () => ['go'], isOver: ({ n }) => n === 2 };
    expect(graphOf(rules, watched).gap).toContain(`"${name}" changes during play`);
  }
  expect(isCursed).toBe(false);
});

test('a message that names a constant does not assign it', () => {
  const most = 5;
  const invariants = { low: ({ n }) => n < most || `n=${n}, most=${most}, so most = ${most} is reached` };
  expect(graphOf({ step: ({ n }) => ({ n: (n + 1) % most }), invariants }, watched).gap).toBeUndefined();
});

test('a clock that was handed in is a clock', () => {
  const now = Date.now;
  expect(graphOf({ step: () => ({ n: Number(now() < 0) }) }, watched).gap).toContain('"the clock" changes');
});

test('a lock that no play opens is named wherever it is kept, and a cache is no obstacle', () => {
  class Dial {
    #typed = '';
    type(key) {
      this.#typed = (this.#typed + key).slice(-40);
      return this.#typed;
    }
  }
  let typed = '';
  const dial = new Dial();
  const history = new WeakMap();
  const closed = (
    (keys) => (key) =>
      keys.push(key)
  )([]);
  const places = {
    typed: (key) => (typed = (typed + key).slice(-40)),
    dial: (key) => dial.type(key),
    history: (key) => history.set(Dial, `${history.get(Dial)}${key}`.slice(-40)),
    keys: (key) => closed(key),
  };
  for (const [name, type] of Object.entries(places)) {
    const step = (_, move) => ({ n: Number(type(move) === 'abbab'.repeat(8)) });
    expect(graphOf({ step }, watched).gap).toContain(`"${name}" changes during play`);
  }
  const cache = new Map();
  const next = (n) => cache.get(n) ?? cache.set(n, (n + 1) % 5).get(n);
  const graph = graphOf({ step: ({ n }) => ({ n: next(n) }) }, watched);
  expect([graph.states, graph.gap]).toEqual([5, undefined]);
});
