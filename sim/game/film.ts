import { messageOf, quote, RunError } from '../core/input/errors.ts';
import type { Camera, Frame } from '../core/model/presentation.ts';
import type { Observation } from '../core/model/timeline.ts';
import type { Game } from './game.ts';
import { showMove } from './moves.ts';
import { checkShape } from './shapes.ts';
import { type Moment, type Script, watchPlay } from './watch-play.ts';

const MOST_SHAPES = 10_000;
const MOST_DEPTH = 8;

/** Films a trial or a list of moves, up to a throw if it ends in one. */
export function filmPlay(game: Game, script: Script, camera: Camera): { steps: number } {
  camera.stage({ painter: game.draw && 'shapes' });
  let shown: Frame | undefined;
  const film = (wanted: (step: number) => boolean) =>
    watchPlay(game, script, (moment) => {
      if (moment.step <= (shown?.step ?? -1) || !(wanted(moment.step) || moment.broke.length > 0)) return;
      shown = frameOf(moment);
      camera.shoot(shown);
    });
  let ending = film((step) => camera.wants(step));
  // A step is known to be the last only afterwards, so a long game is played again for it.
  const last = ending.steps - Number('move' in ending);
  if (last > (shown?.step ?? -1)) ending = film((step) => step === last);
  const { thrown } = ending;
  if (thrown) {
    if (['draw()', 'observe()'].includes(thrown.culprit))
      throw new RunError(`${thrown.message}: ${messageOf(thrown.cause)}`);
    const move = 'move' in ending ? showMove(ending.move) : undefined;
    camera.shoot({
      values: {},
      ...shown,
      step: ending.steps,
      move,
      trouble: `${thrown.culprit} threw: ${messageOf(thrown.cause)}`,
    });
  }
  return { steps: ending.steps };
}

function frameOf({ step, move, broke, observe, draw }: Moment): Frame {
  const shapes = draw();
  if (shapes && shapes.length > MOST_SHAPES) throw new RunError(`draw() gave over 10,000 shapes at step ${step}`);
  return {
    step,
    move: step > 0 ? showMove(move) : '',
    values: Object.fromEntries(valuesOf(observe() ?? {})),
    scene: shapes?.map((shape) => checkShape(shape, step)),
    trouble: broke.length > 0 ? `Violates ${broke.map(quote).join(', ')}` : undefined,
  };
}

function valuesOf(observation: Observation, prefix = ''): [string, Frame['values'][string]][] {
  return Object.entries(observation).flatMap(([key, value]) => {
    const name = prefix + key;
    if (typeof value !== 'object' || value === null) return [[name, (value ?? null) as Frame['values'][string]]];
    return Array.isArray(value) || prefix.split('.').length > MOST_DEPTH
      ? [[name, showMove(value)]]
      : valuesOf(value as Observation, `${name}.`);
  });
}
