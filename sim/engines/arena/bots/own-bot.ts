import { at, InputError, quote } from '../../../core/input/errors.ts';
import type { Random } from '../../../core/random/random.ts';
import { BodyGuard } from '../bodies/guard.ts';
import type { Bot } from '../world/controls.ts';
import { type Controls, checkControls } from '../world/controls.ts';
import type { Scene } from '../world/scene.ts';
import type { World } from '../world/world.ts';
import { Shooter } from './shooter.ts';

/** Called once a trial. What it returns is called in each tick, with what `kite` would do. */
export type PlayerBot = (world: World, random: Random) => (suggested: Controls) => Controls;

/** A user's bot. */
export function ownBot(scene: Scene, start: PlayerBot): Bot {
  const name = `the bot ${quote(scene.params.player.bot)}`;
  const kite = new Shooter(scene, { retreats: true });
  const guard = new BodyGuard(scene.world, name);
  guard.remember();
  const decide = start(scene.world, scene.random.substream('player'));
  guard.check();
  if (typeof decide !== 'function') {
    throw new InputError(`${name} must return a function: (world, random) => (suggested) => …`);
  }
  return {
    controls(tick) {
      // A copy, which the bot may change or keep.
      const { move, aim, fire, reload, cast, buy } = kite.controls(tick);
      guard.remember();
      const controls = decide({ move: move && { ...move }, aim: aim && { ...aim }, fire, reload, cast, buy });
      guard.check();
      // The bot may have played another world, to look ahead.
      scene.bodies.enter();
      return at(`${name} at tick ${tick}`, () => checkControls(controls, scene.params.weapons));
    },
  };
}
