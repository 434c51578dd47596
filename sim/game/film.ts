import { messageOf, quote, RunError } from '../core/input/errors.ts';
import type { Camera, Frame } from '../core/model/presentation.ts';
import { after, type Soon } from '../core/soon.ts';
import type { Game } from './game.ts';
import { flawOf, showMove, showTurn } from './moves.ts';
import type { GameThrew } from './play.ts';
import { checkShape } from './shapes.ts';
import { type Moment, type Script, type WatchedPlay, watchPlay } from './watch-play.ts';

const MOST_SHAPES = 10_000;
const MOST_DEPTH = 8;
const MOST_ITEMS = 50;
const MOST_VALUES = 300;

/** Films a trial or a list of moves, up to a throw if it ends in one. */
export function filmPlay(game: Game, script: Script, camera: Camera): Soon<{ steps: number }> {
  camera.stage({ painter: game.draw && 'shapes' });
  let shown: Frame | undefined;
  // A frame with trouble is always kept, so only the first of them tells of a shape that cannot be drawn.
  let gaps = 0;
  const film = (wanted: (step: number) => boolean) =>
    watchPlay(game, script, (moment) => {
      if (moment.step <= (shown?.step ?? -1) || !(wanted(moment.step) || moment.broke.length > 0)) return;
      shown = frameOf(game, moment, () => gaps++ === 0);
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

function frameOf(game: Game, moment: Moment, isFirstGap: () => boolean): Frame {
  const { step, state, broke, observe, draw } = moment;
  const shapes = draw();
  if (shapes && shapes.length > MOST_SHAPES) throw new RunError(`draw() gave over 10,000 shapes at step ${step}`);
  const drawn = shapes?.map((shape) => checkShape(shape, step));
  const gap = drawn?.find((shape) => typeof shape === 'string');
  const troubles = [
    broke.length > 0 && `Violates ${broke.map(quote).join(', ')}`,
    gap && isFirstGap() && `draw() gave ${gap}; such shapes are left out`,
  ];
  // A state that must be closed holds handles, which are not for a page.
  const seen = observe() ?? (game.close ? {} : state);
  return {
    step,
    move: step > 0 ? showTurn(moment) : '',
    values: valuesOf(seen),
    scene: drawn?.filter((shape) => typeof shape !== 'string'),
    trouble: troubles.filter(Boolean).join('. ') || undefined,
  };
}

/** Each value by its path, as JSON can hold it. A list that is short and plain is one value. */
function valuesOf(seen: unknown): Frame['values'] {
  const values: [string, Frame['values'][string]][] = [];
  const met = new Set<object>();
  function add(value: unknown, path: string, depth: number): void {
    if (typeof value === 'function' || values.length >= MOST_VALUES) return;
    if (typeof value !== 'object' || value === null) {
      const isPlain = typeof value === 'boolean' || Number.isFinite(value) || value === null || value === undefined;
      values.push([path || 'state', isPlain ? ((value ?? null) as number | boolean | null) : String(value)]);
      return;
    }
    const isList = Array.isArray(value) || value instanceof Set || ArrayBuffer.isView(value);
    const list = isList ? firstOf(value) : undefined;
    const text = list && list.length <= MOST_ITEMS && !flawOf(list) ? showMove(list) : undefined;
    if (text && !text.endsWith('…')) return void values.push([path || 'state', text]);
    if (depth > MOST_DEPTH || met.has(value)) return void values.push([path, '…']);
    met.add(value);
    for (const [key, part] of list?.entries() ?? (value instanceof Map ? value : Object.entries(value)))
      add(part, list ? `${path}[${key}]` : `${path}${path && '.'}${String(key)}`, depth + 1);
    met.delete(value);
  }
  add(seen, '', 0);
  return Object.fromEntries(values);
}

const firstOf = (list: object): unknown[] =>
  Array.prototype.slice.call(list instanceof Set ? [...list] : list, 0, MOST_VALUES);
