import type { Random } from '../../core/random/random.ts';
import { castSpell, type Player, revive } from './character.ts';

export interface DuelRules {
  player: { level: number; health: number; mana: number | null; staffDamage: number };
  spell: { cost: number; hitChance: number };
  revives: number;
  monster: { health: number; damage: number; hitChance: number };
  maxTurns: number;
}

export type DuelOutcome = {
  won: boolean;
  turns: number;
  minHealth: number;
  minMana: number | null;
  deaths: number;
  spellsCast: number;
  monsterHealth: number;
};

/** Each turn the player casts a spell, or swings a staff when short of mana; then the monster strikes back. */
export function duel(rules: DuelRules, random: Random): DuelOutcome {
  const { spell, monster } = rules;
  const { level, health, mana, staffDamage } = rules.player;
  let player: Player = { name: null, level, health, mana };
  let [turns, deaths, spellsCast] = [0, 0, 0];
  let [minHealth, minMana, monsterHealth] = [health, mana, monster.health];

  while (turns < rules.maxTurns && monsterHealth > 0 && player.health > 0) {
    turns++;
    // The same four draws every turn, so that the points of a sweep meet the same luck.
    const spellHits = random.chance(spell.hitChance);
    const staffBlow = rollUpTo(staffDamage, random);
    const monsterHits = random.chance(monster.hitChance);
    const monsterBlow = rollUpTo(monster.damage, random);

    // A player without a pool tries once, and learns the price.
    const casts = player.mana === null ? spellsCast === 0 : player.mana >= spell.cost;
    let damage = staffBlow;
    if (casts) {
      const cast = castSpell(player, spell.cost);
      player = cast.player;
      damage = spellHits ? cast.damage : 0;
      spellsCast++;
    }
    monsterHealth = Math.max(0, monsterHealth - damage);
    if (monsterHealth > 0 && monsterHits) player = { ...player, health: Math.max(0, player.health - monsterBlow) };

    minHealth = Math.min(minHealth, player.health);
    if (player.mana !== null) minMana = Math.min(minMana ?? player.mana, player.mana);
    if (player.health === 0 && ++deaths <= rules.revives) player = revive(player)!;
  }
  return { won: monsterHealth === 0, turns, minHealth, minMana, deaths, spellsCast, monsterHealth };
}

function rollUpTo(most: number, random: Random): number {
  return Math.min(most, 1 + Math.floor(random.float() * most));
}
