import * as fc from 'fast-check';
import { type ArenaParams, arenaParamsSchema } from '../../sim/engines/arena/params.ts';
import type { Controls } from '../../sim/engines/arena/world/controls.ts';
import { CHEATS, type Cheat } from '../../sim/engines/arena/world/developer-menu.ts';
import type { World } from '../../sim/engines/arena/world/world.ts';
import { defineProps } from '../define-props.ts';
import { anyControls, anyScenario, type ScenarioInputs } from './arbitraries/arena.ts';
import { ensure, ensureEqual } from './ensure.ts';
import { anyScript, play } from './play.ts';

type Snapshot = ReturnType<typeof snapshot>;

// Each cheat must play just as some honest parameters do. That pins down both what it does and what it leaves alone.
const HONEST_EQUIVALENTS: Record<Cheat, (params: ArenaParams) => Partial<ArenaParams>> = {
  infiniteAmmo: ({ weapons }) => ({ weapons: weapons.map((weapon) => ({ ...weapon, magazine: 1e6 })) }),
  oneHitKill: ({ zombies }) => ({ zombies: { ...zombies, health: 1e-3 } }),
  infiniteCoins: ({ weapons }) => ({ weapons: weapons.map((weapon) => ({ ...weapon, price: 0 })) }),
};

function snapshot({ player, zombies, bullets, kills }: World) {
  const { x, y, health, mana, coins, weapon, magazine } = player;
  return {
    player: { x, y, health, mana, coins, weapon: weapon.name },
    roundsUsed: weapon.magazine - magazine,
    zombies: zombies.map(({ id, x, y, health, fullHealth }) => ({ id, x, y, shareOfHealth: health / fullHealth })),
    bullets: bullets.map(({ x, y }) => ({ x, y })),
    kills,
  };
}

function history(scenario: ScenarioInputs, params: ArenaParams, script: Controls[]): Snapshot[] {
  return Array.from(play({ ...scenario, params }, script), snapshot);
}

function withCheats(params: ArenaParams, cheats: Partial<ArenaParams['cheats']>): ArenaParams {
  return { ...params, cheats: { ...params.cheats, ...cheats } };
}

export const combatProperties = defineProps({
  'arena: health is never below zero': fc.property(anyScenario(), anyScript, (scenario, script) => {
    for (const { player, zombies, tick } of play(scenario, script)) {
      const least = Math.min(player.health, ...zombies.map(({ health }) => health));
      ensure(least >= 0, () => `a body has health ${least} at tick ${tick}`);
    }
  }),

  'arena: the magazine and the coins are never negative': fc.property(anyScenario(), anyScript, (scenario, script) => {
    for (const { player, tick } of play(scenario, script)) {
      const { magazine, coins, weapon } = player;
      ensure(magazine >= 0 && magazine <= weapon.magazine, () => `the magazine holds ${magazine} at tick ${tick}`);
      ensure(coins >= 0, () => `the player has ${coins} coins at tick ${tick}`);
    }
  }),

  'arena: each cheat does its own thing and nothing else': fc.property(
    anyScenario(),
    fc.constantFrom(...CHEATS),
    fc.array(anyControls(), { minLength: 1, maxLength: 6 }),
    (scenario, cheat, controls) => {
      const params = arenaParamsSchema.parse(scenario.params);
      // A vast magazine would pause to be topped up, where an endless one is always full.
      const script = cheat === 'infiniteAmmo' ? controls.map((tick) => ({ ...tick, reload: false })) : controls;
      const honest = history(scenario, { ...params, ...HONEST_EQUIVALENTS[cheat](params) }, script);
      const expected = cheat === 'infiniteAmmo' ? honest.map((tick) => ({ ...tick, roundsUsed: 0 })) : honest;
      ensureEqual('tick', history(scenario, withCheats(params, { [cheat]: true }), script), expected);
    },
  ),

  'arena: a wrong password switches on no cheat': fc.property(anyScenario(), fc.string(), (scenario, password) => {
    const params = arenaParamsSchema.parse(scenario.params);
    fc.pre(password !== params.cheats.menuPassword);
    const cheating = withCheats(params, { ...Object.fromEntries(CHEATS.map((cheat) => [cheat, true])), password });
    ensureEqual('tick', history(scenario, cheating, []), history(scenario, params, []));
  }),
});
