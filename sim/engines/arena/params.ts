import { z } from 'zod';
import { MOST_CELLS_A_SIDE } from '../path/maps/grid.ts';
import { ALGORITHMS } from '../path/search.ts';
import { MOST_SPEED, MOST_ZOMBIES } from './limits.ts';

const amount = z.number().min(0).max(1e9);
const health = z.number().positive().max(1e9);
const duration = z.number().min(0).max(1e6);
const distance = z.number().min(0).max(1e6);
const speed = z.number().min(0).max(MOST_SPEED);
const radius = z.number().min(0.5).max(1000);
const side = z.int().min(1).max(MOST_CELLS_A_SIDE);
const factor = z.number().positive().max(100);

const names = z.array(z.string().min(1)).min(1).optional();

// A new parameter with a default goes in sim/stored/added-defaults.ts too, so that stored files get it.
const map = z.strictObject({
  file: z
    .string()
    .min(1)
    .nullable()
    .default(null)
    .describe('A Tiled, LDtk, Moving AI or plain text map, in place of a generated one'),
  generator: z.enum(['scatter', 'rooms', 'caves']).default('scatter').describe('How maps are generated'),
  width: side.default(40).describe('Tiles across a generated map'),
  height: side.default(24).describe('Tiles down a generated map'),
  density: z.number().min(0).max(1).default(0.15).describe('Share of generated tiles that are wall, below 1'),
  seed: z.int().min(0).nullable().default(null).describe('Generate one map from this number, for all trials'),
  tileSize: z
    .int()
    .min(1)
    .max(1024)
    .default(32)
    .describe('Side of a tile, in px; a Tiled or LDtk level brings its own'),
  walls: names.describe('Names of what blocks in a level; by default the usual words, such as walls or collides'),
  notWalls: names.describe('Names in a level that only look like marks of collision'),
  player: names.describe("Names of a level's player; by default player"),
  spawns: names.describe("Names of a level's spawns; by default zombie, enemy or spawn"),
  level: z.string().min(1).optional().describe('One level of an LDtk project; by default the first'),
  cellSize: z.int().min(1).max(1024).optional().describe("A finer grid for a level, in the level's own px"),
});

const kind = z.strictObject({
  name: z.string().min(1),
  share: z.number().positive().max(1e6).default(1),
  fromRound: z.int().min(1).default(1),
  health: health.optional(),
  speed: speed.optional(),
  radius: radius.optional(),
  damage: amount.optional(),
});

const zombies = z.strictObject({
  count: z.int().min(0).max(MOST_ZOMBIES).default(20).describe('Zombies in the first round'),
  speed: speed.default(80).describe('In px/s'),
  radius: radius.default(10).describe('In px'),
  health: health.default(50).describe('Health of each zombie in the first round'),
  damage: amount.default(10).describe('Health that one bite takes'),
  biteSeconds: duration.default(1).describe('Time between the bites of one zombie'),
  spawnDistance: distance.default(256).describe('Spawn at least this many px from the player, where the map allows'),
  spacing: z
    .number()
    .min(0)
    .max(2)
    .default(1)
    .describe('Robust zombies keep this many body widths apart; 0 lets them stack'),
  stuckSeconds: duration.default(3).describe('Time without progress after which a zombie counts as stuck'),
  kinds: z
    .array(kind)
    .max(8)
    .default([])
    .describe('A mix of { name, share, fromRound, health, speed, radius, damage }; what a kind omits is as above'),
});

const weapon = z.strictObject({
  name: z.string().min(1),
  damage: amount.default(25),
  magazine: z.int().min(0).max(1e6).default(12),
  fireSeconds: duration.default(0.2),
  reloadSeconds: duration.default(1),
  bulletSpeed: speed.min(1).default(900),
  range: distance.default(400),
  spread: z.number().min(0).max(1).default(0.04),
  price: amount.default(0),
});

const AIS_HELP = 'How zombies find and follow paths';
const BOTS_HELP = 'still does nothing, stand fires, kite also retreats, hunt also seeks out the last zombies';

const player = z.strictObject({
  bot: z.enum(['still', 'stand', 'kite', 'hunt']).default('kite').describe(BOTS_HELP),
  speed: speed.default(95).describe('In px/s'),
  radius: radius.default(12).describe('In px'),
  reactionSeconds: duration.default(0.1).describe("Time between the bot's decisions"),
  coins: amount.default(0).describe('Coins at the start'),
  level: z.int().min(1).max(1e6).default(1).describe('From level 10 up, reviving also restores mana'),
  mana: amount.nullable().default(null).describe('Mana at the start; null for no pool'),
  revives: z.int().min(0).max(1e6).default(0).describe('Extra lives'),
});

const spell = z.strictObject({
  cost: amount.default(25).describe('Mana for one blast, which does twice as much damage'),
  radius: distance.default(64).describe('Reach of the blast, in px'),
  cooldownSeconds: duration.default(2).describe('Time between blasts'),
});

const path = z.strictObject({
  algorithm: z.enum(ALGORITHMS).default('astar').describe('The search; with flow, all zombies share one field'),
  moves: z.literal([4, 8]).default(8).describe('With 4, routes have no diagonal steps'),
  maxIterations: z.int().min(1).max(1e9).default(5000).describe('Most nodes that one search may expand'),
  repathSeconds: duration.default(0.8).describe("Time between a zombie's searches"),
  nodeTolerance: distance.positive().default(10).describe('A classic zombie drops a node nearer than this many px'),
});

const cheats = z.strictObject({
  infiniteAmmo: z.boolean().default(false).describe('Fire on an empty magazine, and use nothing'),
  oneHitKill: z.boolean().default(false).describe('Any hit kills a zombie'),
  infiniteCoins: z.boolean().default(false).describe('Buying costs nothing'),
  password: z.string().default('braaains').describe('What is typed into the developer menu'),
  menuPassword: z.string().default('braaains').describe('What the developer menu accepts'),
});

const growth = z.strictObject({
  count: factor.default(1.25).describe('Each round multiplies the number of zombies by this'),
  health: factor.default(1.2).describe('Each round multiplies their health by this'),
  speed: factor.default(1.1).describe('Each round multiplies their speed by this'),
});

export const arenaParamsSchema = z.strictObject({
  ai: z.enum(['classic', 'robust']).default('classic').describe(AIS_HELP),
  seconds: duration.positive().default(30).describe('Length of a scenario, in game time'),
  dt: z
    .number()
    .min(1e-4)
    .max(10)
    .default(1 / 60)
    .describe('Seconds in one tick'),
  rounds: z.int().min(1).max(1000).default(2).describe('Rounds of zombies; each begins when the last is dead'),
  roundPauseSeconds: duration.default(1).describe('Time between rounds'),
  coinsPerKill: amount.default(10).describe('Coins for each zombie killed'),
  map: map.prefault({}),
  zombies: zombies.prefault({}),
  growth: growth.prefault({}),
  flank: z
    .strictObject({ distance: distance.default(48).describe('From the player to a flanking point, in px') })
    .prefault({}),
  path: path.prefault({}),
  player: player.prefault({}),
  spell: spell.prefault({}),
  weapons: z
    .array(weapon)
    .min(1)
    .max(100)
    .prefault([
      { name: 'pistol' },
      { name: 'rifle', damage: 30, magazine: 24, fireSeconds: 0.15, reloadSeconds: 1.5, price: 150 },
    ])
    .describe(
      '{ name, damage, magazine, fireSeconds, reloadSeconds, bulletSpeed, range, spread, price }; the first is free',
    ),
  cheats: cheats.prefault({}),
});

/** The same parameters, with the names of a user's AIs and bots allowed too. The types list only ours. */
export function paramsSchemaFor({
  ais,
  bots,
}: Record<'ais' | 'bots', ReadonlyMap<string, unknown>>): typeof arenaParamsSchema {
  const ai = z
    .enum([...ais.keys()])
    .default('classic')
    .describe(AIS_HELP);
  const bot = z
    .enum([...bots.keys()])
    .default('kite')
    .describe(BOTS_HELP);
  return arenaParamsSchema.extend({ ai, player: player.extend({ bot }).prefault({}) }) as never;
}

/** Every parameter of the arena, with the defaults filled in. */
export type ArenaParams = z.output<typeof arenaParamsSchema>;
/** Any of the arena's parameters. */
export type ArenaOptions = z.input<typeof arenaParamsSchema>;
export type Weapon = ArenaParams['weapons'][number];
