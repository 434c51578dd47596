// Who can play: the lists of AIs and bots, in which ours and a user's are entries alike.
import { InputError, quote } from '../../core/input/errors.ts';
import type { Ai } from './ai/ai.ts';
import { ClassicAi } from './ai/classic-ai.ts';
import { RobustAi } from './ai/robust-ai.ts';
import { SteeredAi, type ZombieAi } from './ai/steered-ai.ts';
import { Hunter } from './bots/hunter.ts';
import { ownBot, type PlayerBot } from './bots/own-bot.ts';
import { Shooter } from './bots/shooter.ts';
import { MOST_TICKS } from './limits.ts';
import type { Bot, Controls } from './world/controls.ts';
import type { Scene } from './world/scene.ts';

export interface Role<Part> {
  create(scene: Scene): Part;
  /** It reads the `World`, which must therefore be brought up to date after every tick. */
  watches?: boolean;
}

export interface Cast {
  readonly ais: ReadonlyMap<string, Role<Ai>>;
  readonly bots: ReadonlyMap<string, Role<Bot>>;
}

/** A user's AIs and bots, by the names that `ai` and `player.bot` will take. */
export interface OwnCast {
  ais?: Record<string, ZombieAi> | undefined;
  bots?: Record<string, PlayerBot> | undefined;
}

const NOTHING: Controls = {};

export const BUILT_IN_CAST: Cast = {
  ais: new Map<string, Role<Ai>>([
    ['classic', { create: (scene) => new ClassicAi(scene) }],
    ['robust', { create: (scene) => new RobustAi(scene) }],
  ]),
  bots: new Map<string, Role<Bot>>([
    ['still', { create: () => ({ controls: () => NOTHING, holdsUntil: () => MOST_TICKS }) }],
    ['stand', { create: (scene) => new Shooter(scene, { retreats: false }) }],
    ['kite', { create: (scene) => new Shooter(scene, { retreats: true }) }],
    ['hunt', { create: (scene) => new Hunter(scene) }],
  ]),
};

export function castWith({ ais = {}, bots = {} }: OwnCast): Cast {
  return {
    ais: joined('ais', BUILT_IN_CAST.ais, ais, (scene, start) => new SteeredAi(scene, start)),
    bots: joined('bots', BUILT_IN_CAST.bots, bots, ownBot),
  };
}

function joined<Part, Start>(
  field: string,
  ours: ReadonlyMap<string, Role<Part>>,
  theirs: Record<string, Start>,
  create: (scene: Scene, start: Start) => Part,
): Map<string, Role<Part>> {
  if (typeof theirs !== 'object' || theirs === null || Array.isArray(theirs)) {
    throw new InputError(`${field} must be an object of functions by name: { mine: (world, random) => … }`);
  }
  const roles = new Map(ours);
  for (const [name, start] of Object.entries(theirs)) {
    if (ours.has(name)) throw new InputError(`${field}: ${quote(name)} is built in; give yours another name`);
    if (typeof start !== 'function') throw new InputError(`${field}: ${quote(name)} must be a function of the world`);
    roles.set(name, { create: (scene) => create(scene, start), watches: true });
  }
  return roles;
}
