// A dungeon crawl on the characters of shufflekit/rpg.
//   shufflekit run examples/crypt.ts --sweep bot=random,careful --out crypt.html
//   shufflekit props examples/crypt.ts --set bug=true
import { defineGame, type Shape, z } from 'shufflekit';
import { castSpell, type Player, revive } from 'shufflekit/rpg';

const FLOORS = 6;
const ALTAR_FLOOR = 5;
const FIREBALL_COST = 20;
const PRAYER_COST = 25;

const hurt = (hero: Player, damage: number): Player => ({ ...hero, health: Math.max(0, hero.health - damage) });
const monsterOf = (floor: number) => 10 + 10 * floor;

export default defineGame({
  name: 'crypt',
  params: z.object({
    bite: z.int().min(0).default(8).describe("A monster's strongest bite, for each floor of depth"),
    bug: z.boolean().default(false).describe('Plants a bug, deep in the crypt'),
  }),
  maxSteps: 100,

  start() {
    const hero: Player = { name: null, level: 10, health: 100, mana: 100 };
    return { hero, floor: 1, monster: monsterOf(1), potions: 1, revived: false, gold: 0, left: false };
  },

  moves({ hero, floor, monster, potions }) {
    if (hero.health <= 0) return ['revive'];
    const moves = monster > 0 ? ['strike', 'fireball', 'flee'] : floor < FLOORS ? ['descend', 'flee'] : ['leave'];
    if (potions > 0) moves.push('drink');
    if (floor === ALTAR_FLOOR && monster === 0 && hero.health > PRAYER_COST) moves.push('pray');
    return moves;
  },

  step(state, move, random, { bite, bug }) {
    const { hero, floor } = state;
    let damage = 0;
    if (move === 'strike') damage = random.int(4, 12);
    if (move === 'fireball') ({ player: state.hero, damage } = castSpell(hero, FIREBALL_COST));
    if (move === 'drink') [state.hero, state.potions] = [{ ...hero, health: 100 }, state.potions - 1];
    if (move === 'revive') [state.hero, state.revived] = [revive(hero)!, true];
    if (move === 'descend') [state.floor, state.monster] = [floor + 1, monsterOf(floor + 1)];
    if (move === 'flee' || move === 'leave') state.left = true;
    if (move === 'pray') {
      // Those who have died pay double. The bug forgets that they may not have that much.
      const cost = state.revived ? 2 * PRAYER_COST : PRAYER_COST;
      state.hero = { ...(bug ? { ...hero, health: hero.health - cost } : hurt(hero, cost)), mana: 100 };
    }
    if (move !== 'strike' && move !== 'fireball') return;
    state.monster = Math.max(0, state.monster - damage);
    if (state.monster === 0) state.gold += 10 * floor;
    else state.hero = hurt(state.hero, random.int(0, bite * floor));
  },

  isOver: ({ left, hero, revived }) => left || (revived && hero.health <= 0),

  invariants: {
    'health is never below zero': ({ hero }) => hero.health >= 0,
    'mana is never below zero': ({ hero }) => hero.mana! >= 0,
  },

  observe: ({ hero, floor, monster, revived }) => ({ health: hero.health, mana: hero.mana, floor, monster, revived }),
  outcome: ({ floor, monster, gold, left }) => ({ gold: left ? gold : 0, won: floor === FLOORS && monster === 0 }),

  bots: {
    careful({ hero, monster, floor }, moves) {
      const wishes = [
        hero.health < 40 && 'drink',
        monster > 15 && floor > 2 && hero.mana! >= FIREBALL_COST && 'fireball',
      ];
      return moves.find((move) => wishes.includes(move)) ?? moves[0]!;
    },
  },

  draw({ hero, floor, monster }) {
    const y = 12 * floor;
    const floors = Array.from({ length: FLOORS }, (_, index): Shape => {
      return { type: 'rect', x: 0, y: 12 * index + 17, width: 100, height: 1, color: 'gray' };
    });
    return [
      ...floors,
      { type: 'text', x: 92, y: 12 * ALTAR_FLOOR + 1, text: 'altar', size: 4, color: 'goldenrod' },
      { type: 'circle', x: 20, y: y + 1, radius: 4, color: hero.health > 0 ? 'royalblue' : 'gray' },
      { type: 'rect', x: 10, y: y - 5, width: Math.max(0, hero.health) / 5, height: 1, color: 'seagreen' },
      { type: 'circle', x: 60, y: y + 1, radius: Math.sqrt(monster) / 2, color: 'crimson' },
    ];
  },
});
