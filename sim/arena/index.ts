export type { BulletView as Bullet } from './bullets.ts';
export type { Controls } from './controls.ts';
export { createWorld, type WorldSource } from './create-world.ts';
export { CHEATS, type Cheat, type DeveloperMenu } from './developer-menu.ts';
export type { ArenaOptions, ArenaParams, Weapon } from './params.ts';
export type { PlayerView as Player } from './player.ts';
export type { ArenaOutcome, World } from './world.ts';
export { STUCK_CAUSES, type StuckCause, type ZombieKind, type ZombieView as Zombie } from './zombie.ts';
