import type { Random } from '../../../core/random/random.ts';
import type { Bodies } from '../bodies/bodies.ts';
import type { Player } from '../bodies/player.ts';
import type { Zombie } from '../bodies/zombie.ts';
import type { SearchLedger } from '../navigation/search-ledger.ts';
import type { ArenaParams } from '../params.ts';
import type { Level } from './level.ts';
import type { World } from './world.ts';

/** The parts of a scenario, as its AI, bot, combat and diagnosis get them. */
export interface Scene {
  /** What users' code is shown. */
  readonly world: World;
  readonly params: ArenaParams;
  readonly level: Level;
  readonly bodies: Bodies;
  readonly player: Player;
  /** The living, in the order of their columns. */
  readonly zombies: readonly Zombie[];
  readonly ledger: SearchLedger;
  /** The trial's stream, from which to take a substream. */
  readonly random: Random;
}
