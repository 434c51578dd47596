import { describe, expect, test } from 'vitest';
import { createRandom } from '../../core/random/random.ts';
import { run } from '../../jobs/run/run.ts';
import { frameOf } from './film.ts';
import { createWorld, defineArena } from './index.ts';
import { play } from './testing/play.ts';

const WALLED = ['.......', 'P..#..Z', '.......'];
const beeline = (world) => (zombie) => ({ x: world.player.x - zombie.x, y: world.player.y - zombie.y });

function under(own, rows = WALLED, options = {}) {
  const params = { ai: 'own', seconds: 8, rounds: 1, zombies: { count: 1, damage: 0 }, player: { bot: 'still' } };
  return createWorld({ ...params, ...options }, { mapText: rows.join('\n'), ais: { own } });
}

describe("a user's AI", () => {
  test('gives a direction, to which the engine applies speed and walls', () => {
    const stepOf = (direction) => {
      const world = under(() => () => direction, WALLED, { dt: 0.125 });
      world.step();
      const [{ x, y, velocityX }] = world.zombies;
      return [x, y, velocityX];
    };
    expect([{ x: -30, y: 40 }, { x: -0.5, y: 0 }, { x: 1, y: 0 }, null].map(stepOf)).toEqual([
      [202, 56, -48],
      [203, 48, -40],
      [208, 48, 0],
      [208, 48, 0],
    ]);
  });

  test.each([
    ['pinned', beeline],
    ['idle', () => () => undefined],
    ['oscillating', (world) => () => ({ x: 0, y: world.tick % 2 ? 1 : -1 })],
  ])('is diagnosed as %s', (cause, ai) => {
    expect(play(under(ai)).outcome()).toMatchObject({ stuckCauses: [cause], ending: 'stalemate', fallbackShare: null });
  });

  test('that gives no path is filmed with none', () => {
    const world = under(beeline);
    world.step();
    const { values, scene } = frameOf(world);
    expect([values.following, values.steered, scene.zombies[0][5]]).toEqual([0, 1, null]);
  });

  const follower = (world) => (zombie) => {
    const { path } = world.findPath(zombie, world.player);
    const { x, y } = path[1] ?? world.player;
    return { x: x - zombie.x, y: y - zombie.y, path };
  };

  test('has its searches counted and capped, and nobody else does', () => {
    const world = play(under(follower));
    world.findPath(world.player, { x: 200, y: 40 });
    expect(world.outcome()).toMatchObject({ searches: 480, arrivalRate: 1, fallbackShare: 0 });
    const capped = play(under(follower, WALLED, { path: { maxIterations: 1 } })).outcome();
    expect(capped).toMatchObject({ cappedSearches: 480, peakIterations: 1, stuckCauses: ['capped'], fallbackShare: 1 });
    expect(() => world.recordSearch(3)).toThrow('only their AI');
  });

  test.each([{}, { map: { width: 300, height: 300 } }])('may play other worlds as it thinks: %j', (size) => {
    const options = { ...size, ai: 'own', seconds: 0.1 };
    const dreamer = (world) => (zombie) => {
      if (zombie.id === 3) createWorld({ ai: 'robust' }).step();
      return beeline(world)(zombie);
    };
    const [plain, dreamt] = [beeline, dreamer].map((own) => play(createWorld(options, { ais: { own } })));
    expect(dreamt.zombies.map(({ x, y }) => [x, y])).toEqual(plain.zombies.map(({ x, y }) => [x, y]));
  });

  test.each([
    [
      () => () => ({ x: Number.NaN, y: 0 }),
      'the AI "own" must give a finite x and y, not NaN and 0 (zombie 0, tick 0)',
    ],
    [() => async () => ({ x: 1, y: 0 }), 'must give a finite x and y'],
    [() => ({ x: 1, y: 0 }), 'must return a function'],
    [(world) => () => world.step(), 'cannot step it'],
  ])('is told what it did wrong (%#)', (ai, message) => {
    expect(() => play(under(ai))).toThrow(message);
  });
});

describe('defineArena', () => {
  const model = defineArena({
    name: 'mine',
    ais: {
      beeline,
      greedy: (world) => () => world.recordSearch(6000),
    },
    bots: {
      echo: () => (suggested) => suggested,
      pacifist: () => (suggested) => ({ ...suggested, fire: false }),
      typo: () => () => ({ shoot: true }),
    },
  });
  const outcomeOf = (options) => {
    const params = model.params.parse({ seconds: 8, ...options });
    return model.trial(params, createRandom('own'), model.prepare(params, {}));
  };

  test('suggests to a bot just what kite would do', () => {
    expect(outcomeOf({ player: { bot: 'echo' } })).toEqual(
      play(createWorld({ seconds: 8 }, { seed: 'own' })).outcome(),
    );
    expect([outcomeOf({}).kills > 0, outcomeOf({ player: { bot: 'pacifist' } }).kills]).toEqual([true, 0]);
  });

  test("sweeps one's own beside ours, under the invariants", async () => {
    const sweep = { ai: ['classic', 'beeline', 'greedy'] };
    const { results } = await run({ model, trials: 2, params: { seconds: 0.1 }, sweep }, { film: false });
    expect(results.map(({ violations }) => violations.map(({ invariant }) => invariant))).toEqual([
      [],
      [],
      ['no search goes past its cap'],
    ]);
  });

  test('refuses a misspelt control, field or name, and a name that is ours', () => {
    expect(() => outcomeOf({ player: { bot: 'typo' } })).toThrow('the bot "typo" at tick 0: unknown control "shoot"');
    expect(() => createWorld().step({ shoot: true })).toThrow('unknown control "shoot"');
    expect(() => defineArena({ name: 'a', ai: {} })).toThrow('Did you mean "ais"');
    expect(() => defineArena({ name: 'a', ais: { robust: beeline } })).toThrow('"robust" is built in');
    expect(() => outcomeOf({ ai: 'belline' })).toThrow();
  });
});

test('the world tells what is in sight, and the way for a wide body', () => {
  const world = under(beeline, ['........', '........', 'P..#...Z', '...#....', '........']);
  const { player, zombies } = world;
  const places = [zombies[0], { x: 240, y: 1 }, player, { x: -5, y: 80 }];
  expect(places.map((place) => world.hasLineOfSight(player, place))).toEqual([false, true, true, false]);
  const rowsOf = (radius) => world.findPath({ x: 48, y: 144 }, { x: 208, y: 144 }, { radius }).path.map(({ y }) => y);
  expect([Math.min(...rowsOf(10)), Math.min(...rowsOf(20))]).toEqual([144, 32]);
});
