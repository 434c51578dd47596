import { describe, expect, test } from 'vitest';
import { createWorld } from '../index.ts';
import { duel, play } from '../testing/play.ts';

const RANGE = ['P........Z'];
const EAST = { aim: { x: 1, y: 0 }, fire: true };
const GUNS = [
  { name: 'pistol', magazine: 2, damage: 10, fireSeconds: 0, spread: 0 },
  { name: 'cannon', price: 30 },
];

function range(options = {}, rows = RANGE) {
  return duel(rows, { weapons: GUNS, ...options, zombies: { speed: 0, ...options.zombies } });
}

function hold(world, controls, ticks) {
  for (let tick = 0; tick < ticks; tick++) world.step(controls);
  return world;
}

describe('weapons', () => {
  test('a shot uses a round and makes a bullet; an empty magazine fires nothing until it is reloaded', () => {
    const world = hold(range(), EAST, 1);
    expect([world.player.magazine, world.bullets.length]).toEqual([1, 1]);
    hold(world, EAST, 60);
    expect([world.player.magazine, world.bullets.length, world.zombies[0].health]).toEqual([0, 0, 30]);
    expect(hold(world, { reload: true }, 60).player.magazine).toBe(0);
    expect(hold(world, {}, 1).player.magazine).toBe(2);
  });

  test('the fastest bullet hits what is in its way, and stops at a wall', () => {
    const weapons = [{ ...GUNS[0], bulletSpeed: 1e6 }];
    expect(hold(range({ weapons }), EAST, 1).zombies[0].health).toBe(40);
    expect(hold(range({ weapons }, ['P...#....Z']), EAST, 1).zombies[0].health).toBe(50);
  });

  test('buying takes the price, and needs it', () => {
    const [poor, rich] = [29, 31].map((coins) => hold(range({ player: { coins } }), { buy: 'cannon' }, 2).player);
    expect([poor.weapon.name, poor.coins, rich.weapon.name, rich.coins]).toEqual(['pistol', 29, 'cannon', 1]);
  });

  test('the aim is an angle, clockwise from east', () => {
    expect(hold(range(), { aim: { x: 0, y: 5 } }, 1).player.aimAngle).toBeCloseTo(Math.PI / 2);
  });
});

describe('cheats', () => {
  function effects(cheats) {
    const world = range({ cheats, rounds: 2, coinsPerKill: 0, zombies: { health: 1000 } });
    const { player } = hold(world, EAST, 30);
    const magazine = player.magazine;
    hold(world, { buy: 'cannon' }, 1);
    return [magazine, world.kills, player.weapon.name, player.coins, world.outcome().cheats];
  }

  test('each does just its own thing', () => {
    expect(effects({})).toEqual([0, 0, 'pistol', 0, 'none']);
    expect(effects({ infiniteAmmo: true })).toEqual([2, 0, 'pistol', 0, 'infiniteAmmo']);
    expect(effects({ oneHitKill: true })).toEqual([0, 1, 'pistol', 0, 'oneHitKill']);
    expect(effects({ infiniteCoins: true })).toEqual([0, 0, 'cannon', 0, 'infiniteCoins']);
  });

  test('a wrong password changes nothing', () => {
    expect(effects({ infiniteAmmo: true, oneHitKill: true, password: 'guess' })).toEqual(effects({}));
  });

  test('the menu takes the password first; then infinite ammo fires on an empty magazine', () => {
    const world = hold(range({ cheats: { menuPassword: 'open' } }), EAST, 60);
    const { menu } = world;
    expect([menu.set('infiniteAmmo', true), menu.unlock('shut'), menu.set('infiniteAmmo', true)]).toEqual([
      false,
      false,
      false,
    ]);
    expect([menu.unlock('open'), menu.set('infiniteAmmo', true)]).toEqual([true, true]);
    hold(world, EAST, 1);
    expect([world.bullets.length, world.player.magazine]).toEqual([1, 0]);
  });
});

describe('the player', () => {
  test('health stops at 0, which ends the scenario', () => {
    const world = play(duel(['PZ'], { zombies: { damage: 70 } }));
    const { firstContactSeconds, ...outcome } = world.outcome();
    expect(outcome).toMatchObject({
      survived: false,
      minHealth: 0,
      survivalSeconds: expect.closeTo(firstContactSeconds + 1),
    });
  });

  test('an extra life revives at health 100, and from level 10 with mana', () => {
    const world = duel(['PZ'], { zombies: { damage: 500 }, player: { revives: 1, level: 10 } });
    expect(play(world, ({ player }) => player.revivesLeft === 0).player).toMatchObject({ health: 100, mana: 100 });
    expect(play(world).outcome().survived).toBe(false);
  });

  test('a spell does twice its cost in damage; with no pool it costs health', () => {
    const [mage, novice] = [30, null].map((mana) =>
      hold(range({ player: { mana }, spell: { cost: 14 } }, ['PZ']), { cast: true }, 5),
    );
    expect([mage.player.mana, mage.player.health, mage.zombies[0].health]).toEqual([16, 100, 22]);
    expect([novice.player.health, novice.zombies[0].health]).toEqual([86, 50]);
  });

  test('still neither moves nor fires, stand only fires, and kite does both', () => {
    const acts = ['still', 'stand', 'kite'].map((bot) => {
      const world = createWorld({ seconds: 8, player: { bot } });
      const { x, y } = world.player;
      play(world);
      return [world.player.x !== x || world.player.y !== y, world.kills > 0];
    });
    expect(acts).toEqual([
      [false, false],
      [false, true],
      [true, true],
    ]);
  });

  test('by default sometimes survives and sometimes does not', () => {
    const survivals = Array.from({ length: 40 }, (_, trial) => play(createWorld({}, { trial })).outcome().survived);
    expect(new Set(survivals).size).toBe(2);
  });
});

test('each round grows as the parameters say, and brings its kinds', () => {
  const kinds = [{ name: 'walker' }, { name: 'brute', fromRound: 2, share: 1e6, health: 100, radius: 14 }];
  const options = { growth: { count: 3, health: 2, speed: 1.5 }, rounds: 2, zombies: { count: 2, kinds } };
  const world = duel(RANGE, { ...options, player: { bot: 'stand' }, cheats: { oneHitKill: true } });
  expect(world.zombies.map(({ kind }) => kind.name)).toEqual(['walker', 'walker']);
  play(world, ({ round }) => round === 2);
  expect(world.zombies.map(({ fullHealth, speed, radius }) => [fullHealth, speed, radius])).toEqual(
    Array(6).fill([200, 120, 14]),
  );
  expect(play(world).outcome()).toMatchObject({ kills: 8, roundsCleared: 2, survived: true, survivalSeconds: 30 });
  expect(world.player.coins).toBe(80);
});

test('bodies are plain data, and the lists that hold them change in place', () => {
  const world = createWorld();
  const { player, zombies } = world;
  const before = structuredClone([player, zombies[0]]);
  hold(world, { move: { x: 1, y: 0 } }, 3);
  expect({ ...player }.x - before[0].x).toBeCloseTo((3 * 95) / 60);
  const { x, y } = JSON.parse(JSON.stringify(zombies[0]));
  expect(Math.hypot(x - before[1].x, y - before[1].y)).toBeCloseTo((3 * 80) / 60);
});

test('large worlds stepped in turn play as they do alone', () => {
  const create = (trial) => createWorld({ seconds: 0.5, map: { width: 300, height: 300 } }, { trial });
  const placesIn = ({ zombies }) => zombies.map(({ x, y, path }) => [x, y, path.length]);
  const worlds = [0, 1].map(create);
  while (!worlds[0].isOver) for (const world of worlds) world.step();
  expect(worlds.map(placesIn)).toEqual([0, 1].map((trial) => placesIn(play(create(trial)))));
});

test('worlds stepped in turn play as they do alone', () => {
  const create = (trial) => createWorld({ seconds: 4, ai: trial % 2 ? 'robust' : 'classic' }, { trial });
  const worlds = Array.from({ length: 12 }, (_, trial) => create(trial));
  while (worlds.some(({ isOver }) => !isOver)) for (const world of worlds) world.step();
  expect(worlds.map((world) => world.outcome())).toEqual(worlds.map((_, trial) => play(create(trial)).outcome()));
});

test.each([
  [{ map: { density: 1 } }, undefined, 'leaves no room'],
  [{ map: { width: 1, height: 1 } }, undefined, 'has no room'],
  [{ zombies: { count: 100_001 } }, undefined, 'zombies.count'],
  [{ zombies: { kinds: [{ name: 'late', fromRound: 2 }] } }, undefined, 'a kind for round 1'],
  [{ map: { file: 'level.txt' } }, undefined, 'pass the text of level.txt'],
  [{}, '###\n###', 'no room to move for the player'],
  [{ zombies: { radius: 20 } }, 'P..#Z\n...#.', 'the mark at 4,0 has no room for a zombie of radius 20'],
])('refuses %j', (options, mapText, message) => {
  expect(() => createWorld(options, { mapText })).toThrow(message);
});
