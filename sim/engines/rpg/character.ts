import { InputError } from '../../core/input/errors.ts';

export interface Player {
  readonly name: string | null;
  readonly level: number;
  readonly health: number;
  /** `null` when there is no mana pool, which is not the same as a pool of 0. */
  readonly mana: number | null;
}

const REVIVED_HEALTH = 100;
export const REVIVED_MANA = 100;
const LEAST_LEVEL_FOR_MANA = 10;
const DAMAGE_PER_MANA = 2;

export function introduce(player: Player): string {
  return player.name ?? 'Mighty Magician';
}

/** The player back at health 100, and from level 10 up at mana 100; `null` unless they are dead. */
export function revive(player: Player): Player | null {
  if (player.health !== 0) return null;
  const mana = player.level >= LEAST_LEVEL_FOR_MANA ? REVIVED_MANA : player.mana;
  return { ...player, health: REVIVED_HEALTH, mana };
}

/** Spends mana for twice as much damage. Too little mana does nothing; without a pool, the cost comes out of health. */
export function castSpell(player: Player, cost: number): { player: Player; damage: number } {
  if (!(Number.isFinite(cost) && cost >= 0)) throw new InputError(`a spell's cost must be 0 or more, not ${cost}`);
  const mana = player.mana ?? null;
  if (mana === null) return { player: { ...player, health: Math.max(0, player.health - cost) }, damage: 0 };
  if (mana < cost) return { player, damage: 0 };
  return { player: { ...player, mana: mana - cost }, damage: DAMAGE_PER_MANA * cost };
}
