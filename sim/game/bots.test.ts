import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { createRandom } from '../core/random/random.ts';
import { replay } from '../jobs/run/replay.ts';
import { run } from '../jobs/run/run.ts';
import { defineGame } from './define-game.ts';
import { watchPlay } from './watch-play.ts';

const runOf = (rules, params = {}, trials = 20, options = {}) =>
  run({ model: defineGame(rules), params, seed: 1, trials, ...options }, { film: false });
const meanOf = async (name, ...given) => (await runOf(...given)).results[0].metrics[name].mean;

/** Whoever takes the last stone wins. Between two, the first wins unless the stones are a multiple of three. */
const nim = {
  name: 'nim',
  players: 2,
  hidden: 'nothing',
  start: () => ({ stones: 7, turn: 0 }),
  turn: ({ turn }) => turn,
  moves: ({ stones }) => [1, 2].filter((count) => count <= stones),
  step(state, count) {
    state.stones -= count;
    state.turn = 1 - state.turn;
  },
  payoffs: ({ turn }) => [turn, 1 - turn],
};
const alone = { name: 'alone', hidden: 'nothing', isOver: (state) => 'paid' in state, payoffs: ({ paid }) => [paid] };

describe('seats', () => {
  test('each has its bot, its payoff and its wins, and a replay says who moved', async () => {
    const rules = { ...nim, bots: { one: () => 1, most: (_, moves) => moves.at(-1) } };
    const document = await runOf(rules, { seats: 'one,most' });
    const means = Object.entries(document.results[0].metrics).map(([name, { mean }]) => [name, mean]);
    expect(Object.fromEntries(means)).toMatchObject({ 'payoff.0': 1, 'payoff.1': 0, 'winner.0': 1, 'winner.draw': 0 });
    const { story } = await replay(document, { trial: 3, model: defineGame(rules) });
    expect(story.slice(-2).map(({ move }) => move)).toEqual(['seat 1: 2', 'seat 0: 1']);
    const told = [];
    const take = { params: document.results[0].params, seed: '1', trial: 0 };
    defineGame(rules).film(take, { stage() {}, wants: () => true, shoot: ({ move }) => told.push(move) });
    expect(told.slice(1, 3)).toEqual(['seat 0: 1', 'seat 1: 2']);
  });

  test("a shared first place is a draw, and a game's own outcomes come first", async () => {
    expect(await meanOf('winner.draw', { ...nim, players: 3, payoffs: () => [2, 0, 2] })).toBe(1);
    const { results } = await runOf({ ...nim, outcome: () => ({ winner: 'X', payoff: { 1: 9 } }) });
    const { metrics, params } = results[0];
    expect([metrics['winner.X'].mean, metrics['winner.0'], metrics['payoff.1'].mean]).toEqual([1, undefined, 9]);
    expect(params).toEqual({ bot: 'random' });
  });

  test('a game without seats may keep a parameter of that name', async () => {
    const params = z.object({ seats: z.array(z.string()).default(['a']) });
    expect(await meanOf('steps', { name: 'old', params, maxSteps: 3, start: () => ({}), step() {} })).toBe(3);
  });

  test('the headline finds an edge, and seldom one that is not there', async () => {
    const lottery = (weights) => ({
      name: 'lottery',
      players: weights.length,
      turn: () => 0,
      start: (_, random) => ({ lucky: random.weightedPick([...weights.keys()], weights) }),
      moves: () => [],
      step() {},
      payoffs: ({ lucky }) => weights.map((_, seat) => Number(seat === lucky)),
    });
    const headlineOf = async (weights, seed) =>
      (await runOf(lottery(weights), {}, 400, { seed })).presentation.headline;
    expect(await headlineOf([1, 2, 1], 1)).toContain('seat 1 has an edge');
    const fair = await Promise.all([1, 2, 3, 4, 5, 6, 7, 8].map((seed) => headlineOf(new Array(12).fill(1), seed)));
    expect(fair.filter((headline) => !headline.includes('no seat has an edge'))).toEqual([]);
  });
});

describe('mcts', () => {
  test.each([
    [1, 0],
    [1e-9, 0],
    [1e6, -5e8],
  ])('wins a won game against itself, with payoffs times %s plus %s', async (scale, shift) => {
    const payoffs = (state) => nim.payoffs(state).map((payoff) => payoff * scale + shift);
    expect(await meanOf('winner.0', { ...nim, payoffs }, { bot: 'mcts:300' }, 5)).toBe(1);
  });

  test('each of three seats plays for itself', async () => {
    const ends = { aa: [9, 0, 0], ab: [0, 1, 9], ba: [5, 5, 0], bb: [0, 0, 9] };
    const start = () => ({ said: '' });
    const step = ({ said }, move) => ({ said: said + move });
    const moves = ({ said }) => (said.length < 2 ? ['a', 'b'] : []);
    const rules = { ...nim, players: 3, start, step, moves, turn: ({ said }) => said.length };
    expect(await meanOf('payoff.0', { ...rules, payoffs: ({ said }) => ends[said] }, { bot: 'mcts' }, 5)).toBe(5);
  });

  const draws = { random: (random) => random.int(0, 1), 'Math.random': () => Math.floor(2 * Math.random()) };
  test.each(Object.keys(draws))('plans on a roll of %s that it will have seen', async (name) => {
    const rules = {
      ...alone,
      start: () => ({ coin: -1 }),
      moves: ({ coin }) => (coin < 0 ? ['safe', 'look'] : [0, 1]),
      step(state, move, random) {
        if (move === 'look') state.coin = draws[name](random);
        else state.paid = move === 'safe' ? 0.7 : Number(move === state.coin);
      },
    };
    expect(await meanOf('payoff.0', rules, { bot: 'mcts' })).toBe(1);
  });

  test("neither learns nor moves the game's luck", async () => {
    const rules = {
      ...alone,
      start: () => ({}),
      moves: () => [0, 1],
      step(state, guess, random) {
        state.rolls = [random.int(0, 1), draws['Math.random'](), random.substream('die').int(0, 1)];
        state.paid = state.rolls.filter((roll) => roll === guess).length;
      },
      outcome: ({ rolls }) => ({ luck: Number(rolls.join('')) }),
    };
    const { results } = await runOf(rules, {}, 300, { sweep: { bot: 'random,mcts:10' }, confidence: 0.999 });
    expect(results[1].differences.luck).toMatchObject({ mean: 0, low: 0, high: 0 });
    expect(results[1].metrics['payoff.0'].low).toBeLessThan(1.5);
  });

  test('plays an async game as it plays the same one without waits, and closes every copy', async () => {
    let open = 0;
    const opened = (state) => ++open && state;
    const slow = {
      ...nim,
      start: async () => opened(nim.start()),
      moves: async (state) => nim.moves(state),
      step: async (state, move) => nim.step(state, move),
      copy: (state) => opened({ ...state }),
      close: async () => open--,
    };
    async function movesOf(rules) {
      const moves = [];
      await watchPlay(defineGame(rules).game, { params: { bot: 'mcts:4' }, seed: '1', trial: 0 }, ({ move }) =>
        moves.push(move),
      );
      return moves;
    }
    expect([await movesOf(slow), open]).toEqual([await movesOf(nim), 0]);
  });
});

describe('a state that cannot be truly copied is refused', () => {
  class Pile {
    #stones = 7;
    turn = 0;
    get stones() {
      return this.#stones;
    }
    set stones(count) {
      this.#stones = count;
    }
  }
  let outside = 0;
  const FIRST = { name: 'first' };
  const inModule = {
    start() {
      outside = 7;
      return { turn: 0 };
    },
    moves: () => nim.moves({ stones: outside }),
    step(state, count) {
      outside -= count;
      state.turn = 1 - state.turn;
    },
  };
  const inList = {
    start: () => ({ pile: [7], turn: 0 }),
    moves: ({ pile }) => nim.moves({ stones: pile[0] }),
    step(state, count) {
      state.pile[0] -= count;
    },
  };
  test.each([
    [{ start: () => new Pile() }, 'which has private fields'],
    [{ start: () => ({ ...nim.start(), count: () => outside }) }, 'state.count is a function'],
    [inModule, 'not in a closure or a module'],
    [{ start: () => ({ ...nim.start(), kind: FIRST }), payoffs: ({ kind }) => [+(kind === FIRST), 0] }, 'not with ==='],
    [{ ...inList, copy: (state) => ({ ...state }) }, 'copy() must give a whole state'],
    [{ close() {} }, 'needs a copy(state)'],
  ])('%#', (changes, message) => expect(runOf({ ...nim, ...changes }, { bot: 'mcts:10' })).rejects.toThrow(message));

  test('even if only one playout in a thousand reaches outside', async () => {
    let bonus = 0;
    const start = () => {
      bonus = 0;
      return {};
    };
    function step(state, _, random) {
      if (random.int(1, 3000) === 1) bonus++;
      state.paid = bonus;
    }
    const model = defineGame({ ...alone, start, step, moves: () => [0, 1] });
    expect(() => model.trial({ bot: 'mcts:20000' }, createRandom('1'))).toThrow('changed the game itself at step 0');
  });

  test('but with a copy and no key it is played', async () => {
    const copy = ({ stones, turn }) => Object.assign(new Pile(), { stones, turn });
    const step = (state, count, random) => nim.step(state, count, random.float());
    expect(await meanOf('winner.0', { ...nim, start: () => new Pile(), copy, step }, { bot: 'mcts:300' }, 3)).toBe(1);
  });
});

describe('hidden', () => {
  // Even the order of the moves gives the card away.
  const guess = {
    ...alone,
    start: (_, random) => ({ card: random.int(0, 3) }),
    moves: ({ card }) => [0, 1, 2, 3].map((offset) => (card + offset) % 4),
    step: ({ card }, move) => ({ card, paid: Number(move === card) }),
    bots: { peek: ({ card }) => card, first: (_, moves) => moves[0] },
  };
  const hidden = (state, _, random) => Object.assign(state, { card: random.int(0, 3) });

  test('no bot beats chance at guessing a card, though each would if it were in sight', async () => {
    const sweep = { bot: 'peek,first,mcts:8' };
    const payoffsOf = async (rules, trials) =>
      (await runOf(rules, {}, trials, { sweep, confidence: 0.999 })).results.map(({ metrics }) => metrics['payoff.0']);
    expect((await payoffsOf(guess, 10)).map(({ mean }) => mean)).toEqual([1, 1, 1]);
    for (const { low, high } of await payoffsOf({ ...guess, hidden }, 400))
      expect(low < 0.25 && 0.25 < high).toBe(true);
  });

  test('mcts pools its deals, and does not count on knowing later what it does not know now', async () => {
    const rules = {
      ...guess,
      hidden,
      moves: ({ isGuessing }) => (isGuessing ? [0, 1, 2, 3] : ['safe', 'guess']),
      step: (state, move) =>
        move === 'guess'
          ? { ...state, isGuessing: true }
          : { ...state, paid: move === 'safe' ? 0.6 : +(move === state.card) },
    };
    expect(await meanOf('steps', rules, { bot: 'mcts' })).toBe(1);
  });
});

test.each([
  [{ turn: ({ stones }) => (stones < 7 ? 2 : 0) }, {}, 'turn() returned 2 at step 1. It must return a seat'],
  [{ turn: () => '0' }, {}, 'turn() returned "0" at step 0'],
  [{ payoffs: () => [1] }, {}, /payoffs\(\) returned \[1\] at step \d.*2 finite numbers/],
  [{ payoffs: () => [1, 0 / 0] }, { bot: 'mcts' }, 'payoffs() returned [1, NaN] at step'],
  [{ players: () => 0 }, {}, 'players() returned 0'],
  [{}, { bot: 'mtcs' }, 'Did you mean "mcts"'],
  [{}, { bot: 'mcts:0' }, 'from 1 to 1,000,000'],
  [{}, { seats: 'random' }, 'seats names 1 bot, but the game has 2 players'],
  [{ payoffs: undefined }, { bot: 'mcts' }, 'needs the game to have payoffs'],
  [{ hidden: undefined }, { seats: 'random,mcts' }, /hidden: 'nothing',\n.*hidden: \(state, seat/],
  [{ hidden() {} }, { bot: 'mcts' }, 'hidden() returned undefined at step 0'],
  [{ hidden: (state) => ({ ...state, stones: 1 }) }, { bot: 'mcts' }, 'hidden() took away the move 2 at step 0'],
  [{ hidden: (state) => ({ ...state, turn: 1 }), bots: { own: () => 1 } }, { bot: 'own' }, 'gave the turn to seat 1'],
])('bad input is named: %#', (changes, params, message) =>
  expect(runOf({ ...nim, ...changes }, params)).rejects.toThrow(message),
);
