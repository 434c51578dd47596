import { expect, test } from 'vitest';
import { createRandom } from '../../../core/random/random.ts';
import { createWorld } from '../index.ts';
import { arena } from '../model/arena.ts';
import { STUCK_ADVICE } from '../model/presentation.ts';
import { duel, play } from '../testing/play.ts';

const SEALED = [
  'P.................',
  '##################',
  ...Array(6).fill('..................'),
  '.................Z',
];
// Walking straight at the player, a zombie stays in the cup.
const CUP = ['........', '....###.', 'P...#Z..', '....###.', '........'];
const LOST = { path: { maxIterations: 1 } };

function trialOn(rows, options, { version, timeline } = {}) {
  const params = arena.params.parse({ ...options, map: { file: 'map.txt' } });
  const setup = arena.prepare(params, { 'map.txt': rows.join('\n') }, version);
  return arena.trial(params, createRandom('endings'), setup, timeline);
}

test.each([
  ['cleared', ['P...Z'], { player: { bot: 'stand' } }],
  ['died', ['PZ'], { zombies: { damage: 100 } }],
  ['stalemate', CUP, { ...LOST, player: { bot: 'kite' } }],
  ['cleared', CUP, { ...LOST, player: { bot: 'hunt' } }],
  ['cleared', CUP, { path: { maxIterations: 1, moves: 4 }, player: { bot: 'hunt' } }],
  ['stalemate', SEALED, { player: { bot: 'hunt' } }],
  ['timeUp', ['PZ'], {}],
])('a scenario ends as %s (%#)', (ending, rows, options) => {
  const world = duel(rows, { seconds: 15, ...options });
  expect([world.outcome().ending, play(world).outcome().ending]).toEqual([null, ending]);
});

test('a sealed crowd is all stuck, however it shoves; version 1 still counts as it did', () => {
  const [now, then] = [undefined, '1'].map((version) => trialOn(SEALED, { ai: 'robust' }, { version }));
  expect(now).toMatchObject({ stuckCauses: Array(20).fill('unreachable'), routeShare: 0, ending: 'stalemate' });
  expect([then.stuckZombies < 20, 'ending' in then]).toEqual([true, false]);
});

test('zombies with no route are counted and warned of, though all the others arrive', () => {
  const { routeShare, arrivalRate } = trialOn(['P.Z#Z'], {
    player: { bot: 'still' },
    zombies: { count: 200, damage: 0 },
    seconds: 2,
  });
  expect([Math.abs(routeShare - 0.5) < 0.15, arrivalRate]).toEqual([true, 1]);
  const warningsAt = (mean) => arena.warnings({ metrics: { routeShare: { mean } } }, arena.params.parse({}));
  expect([warningsAt(0.5), warningsAt(0.999)]).toEqual([[expect.stringMatching(/^50% of zombies have no route/)], []]);
});

test('advice speaks of map.density only for a generated map', () => {
  const adviceFor = (map) => Object.values(STUCK_ADVICE).map((advise) => advise(arena.params.parse({ map })));
  expect([{}, { file: 'a.txt' }].map((map) => adviceFor(map).join().includes('map.density'))).toEqual([true, false]);
});

test("curves have a value for each second, and keep a dead player's health in the mean", () => {
  const seen = [];
  const record = (second, { health, zombies }, playing) => seen.push([health, zombies, playing]) && second + 1;
  trialOn(
    ['PZ'],
    { seconds: 3, player: { bot: 'still' }, zombies: { count: 1, damage: 60 } },
    { timeline: { record } },
  );
  expect(seen).toEqual([
    [100, 1, true],
    [40, 1, true],
    [0, 1, false],
    [0, null, false],
  ]);
});

// In one go, the kernel spares the bot most ticks.
test.each([
  {},
  { ai: 'robust', player: { mana: 100, revives: 1, reactionSeconds: 0.5 }, zombies: { damage: 40 } },
  { path: { algorithm: 'flow', maxIterations: 50 }, rounds: 3, zombies: { count: 3 } },
  { weapons: [{ name: 'slow', bulletSpeed: 20, fireSeconds: 0, magazine: 40 }], zombies: { count: 2 } },
])('a trial plays in one go as it does step by step: %j', (options) => {
  const params = arena.params.parse({ seconds: 12, ...options });
  const inOneGo = arena.trial(params, createRandom('0'), arena.prepare(params, {}));
  expect(inOneGo).toEqual(play(createWorld(params)).outcome());
});
