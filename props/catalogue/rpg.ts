import * as fc from 'fast-check';
import { castSpell, type Player, revive } from '../../sim/engines/rpg/character.ts';
import { defineProps } from '../define-props.ts';
import { type Action, anyActions, anyCharacter } from './arbitraries/rpg.ts';
import { ensure, ensureEqual } from './ensure.ts';

interface Transition {
  action: Action;
  before: Player;
  /** Null when the action was refused. */
  after: Player | null;
  damage: number;
}

function act(before: Player, action: Action): Transition {
  if (action.type === 'revive') return { action, before, after: revive(before), damage: 0 };
  if (action.type === 'hurt') {
    return { action, before, after: { ...before, health: Math.max(0, before.health - action.damage) }, damage: 0 };
  }
  const { player, damage } = castSpell(before, action.cost);
  return { action, before, after: player, damage };
}

/** Walks a character through any actions, and checks every step. Each state is frozen, so changing one throws. */
function everyTransition(check: (transition: Transition) => void) {
  return fc.property(anyCharacter(), anyActions(), (character, actions) => {
    let player = character;
    for (const action of actions) {
      const transition = act(Object.freeze({ ...player }), action);
      check(transition);
      player = transition.after ?? player;
    }
  });
}

export const rpgProperties = defineProps({
  'rpg: health and mana are never below zero': everyTransition(({ after }) => {
    ensure(!after || (after.health >= 0 && (after.mana ?? 0) >= 0), () => `reached ${fc.stringify(after)}`);
  }),

  'rpg: only the dead revive, with mana from level 10 up': everyTransition(({ action, before, after }) => {
    if (action.type !== 'revive') return;
    const revived = { ...before, health: 100, mana: before.level >= 10 ? 100 : before.mana };
    ensureEqual('revived', after, before.health === 0 ? revived : null);
  }),

  'rpg: damage is twice the mana spent': everyTransition(({ action, before, after, damage }) => {
    if (action.type === 'cast') ensureEqual('damage', damage, 2 * ((before.mana ?? 0) - (after!.mana ?? 0)));
  }),

  'rpg: a spell is paid in full or not at all, and in health only without a pool': everyTransition(
    ({ action, before, after }) => {
      if (action.type !== 'cast') return;
      const { health, mana } = before;
      if (mana === null) ensureEqual('caster', after, { ...before, health: Math.max(0, health - action.cost) });
      else ensureEqual('caster', after, { ...before, mana: mana >= action.cost ? mana - action.cost : mana });
    },
  ),
});
