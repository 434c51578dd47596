import { messageOf, quote, RunError } from '../core/input/errors.ts';
import type { Camera, Frame } from '../core/model/presentation.ts';
import type { Observation } from '../core/model/timeline.ts';
import { after, type Soon } from '../core/soon.ts';
import type { Game } from './game.ts';
import { showMove, showTurn } from './moves.ts';
import type { GameThrew } from './play.ts';
import { checkShape } from './shapes.ts';
import { type Moment, type Script, type WatchedPlay, watchPlay } from './watch-play.ts';

const MOST_SHAPES = 10_000;
const MOST_DEPTH = 8;

/** Films a trial or a list of moves, up to a throw if it ends in one. */
export function filmPlay(game: Game, script: Script, camera: Camera): Soon<{ steps: number }> {
  camera.stage({ painter: game.draw && 'shapes' });
  let shown: Frame | undefined;
  const film = (wanted: (step: number) => boolean) =>
    watchPlay(game, script, (moment) => {
      if (moment.step <= (shown?.step ?? -1) || !(wanted(moment.step) || moment.broke.length > 0)) return;
      shown = frameOf(moment);
      camera.shoot(shown);
    });
  // A step is known to be the last only afterwards, so a long game is played again for it.
  const withLastStep = (ending: WatchedPlay) => {
    const last = ending.steps - Number('move' in ending);
    return last > (shown?.step ?? -1) ? film((step) => step === last) : ending;
  };
  return after(
    after(
      film((step) => camera.wants(step)),
      withLastStep,
    ),
    (ending) => {
      if (ending.thrown) camera.shoot({ values: {}, ...shown, ...troubleOf(ending, ending.thrown) });
      return { steps: ending.steps };
    },
  );
}

function troubleOf(ending: WatchedPlay, { culprit, message, cause }: GameThrew) {
  if (['draw()', 'observe()'].includes(culprit)) throw new RunError(`${message}: ${messageOf(cause)}`);
  const move = 'move' in ending ? showTurn(ending) : undefined;
  return { step: ending.steps, move, trouble: `${culprit} threw: ${messageOf(cause)}` };
}

function frameOf(moment: Moment): Frame {
  const { step, broke, observe, draw } = moment;
  const shapes = draw();
  if (shapes && shapes.length > MOST_SHAPES) throw new RunError(`draw() gave over 10,000 shapes at step ${step}`);
  return {
    step,
    move: step > 0 ? showTurn(moment) : '',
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
