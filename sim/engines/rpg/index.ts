export { castSpell, introduce, type Player, revive } from './character.ts';
