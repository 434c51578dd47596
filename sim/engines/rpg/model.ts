import { z } from 'zod';
import { defineModel } from '../../core/model/model.ts';
import type { Random } from '../../core/random/random.ts';
import { castSpell, type Player, REVIVED_MANA, revive } from './character.ts';

const points = (least: number) => z.int().min(least).max(1e9);
const probability = z.number().min(0).max(1);

/** A duel between a magician and a monster. */
export const rpg = defineModel({
  name: 'rpg',
  description: 'A duel between a magician and a monster, with spells, dying and reviving',
  version: '1',
  defaultTrials: 100_000,
  params: z.object({
    player: z
      .object({
        level: points(0).default(10).describe('From level 10 up, reviving refills mana'),
        health: points(1).default(100).describe('Health points at the start'),
        mana: points(0).nullable().default(100).describe('Mana points at the start; null for no pool'),
        staffDamage: points(0).default(10).describe('Most points that a blow of the staff deals'),
      })
      .prefault({}),
    spell: z
      .object({
        cost: points(0).default(14).describe('Mana points a spell; a hit deals twice as many'),
        hitChance: probability.default(0.8).describe('Share of spells that hit'),
      })
      .prefault({}),
    revives: points(0).default(1).describe('How many times the player may come back'),
    monster: z
      .object({
        health: points(1).default(190).describe('Health points at the start'),
        damage: points(0).default(54).describe('Most points that a blow deals'),
        hitChance: probability.default(0.75).describe('Share of blows that hit'),
      })
      .prefault({}),
    maxTurns: z.int().min(1).max(1e6).default(1000).describe('Turns after which the duel counts as lost'),
  }),
  trial: duel,
  outcomes: {
    won: { label: 'Magician wins' },
    turns: { label: 'Length', unit: 'turns' },
    minHealth: { label: 'Lowest health' },
    minMana: { label: 'Lowest mana' },
    deaths: { label: 'Deaths' },
    spellsCast: { label: 'Spells cast' },
    monsterHealth: { label: "Monster's health left" },
  },
  // The length of a duel has none worth giving: it stays far below `maxTurns`.
  bounds: ({ player, monster, revives }) => ({
    minHealth: [0, player.health],
    minMana: [0, player.mana ?? REVIVED_MANA],
    deaths: [0, revives + 1],
    monsterHealth: [0, monster.health],
  }),
  invariants: {
    'health is never below zero': ({ minHealth, monsterHealth }) => minHealth >= 0 && monsterHealth >= 0,
    'mana is never below zero': ({ minMana }) => minMana === null || minMana >= 0,
  },
});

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
