// A play for people: each move, and what it changed.
import { inspect } from 'node:util';
import type { StoryStep } from '../../../core/documents/story.ts';
import { cutTo } from '../../../core/input/errors.ts';
import { isGroup } from '../../../core/stats/record/flat-outcome.ts';
import type { Game } from '../../../game/game.ts';
import { showTurn } from '../../../game/moves.ts';
import { type Script, watchPlay } from '../../../game/watch-play.ts';

/** A longer story keeps its first few steps and its last. */
const [FIRST_STEPS, LAST_STEPS] = [20, 80];
const MOST_MOVES = 100_000;
const MOST_CHANGES = 12;
const MOST_DEPTH = 4;
const MOST_FIELDS = 5000;
const MOST_CHARACTERS = { change: 72, concern: 400 };

/** The keys that lead from a state to one of its values. */
type Path = string[];

/** Tells a play of so many steps. The values at `paths` are told too, whatever the game observes. */
export async function storyOf(game: Game, script: Script, steps: number, paths: Path[] = []) {
  const moves: unknown[] | undefined = steps > MOST_MOVES ? undefined : [];
  const isKept = (step: number) => step <= FIRST_STEPS || step > steps - LAST_STEPS;
  const story: StoryStep[] = [];
  let before = new Map<string, string>();
  /** Who made the move after the last that is told. */
  let nextSeat: number | undefined;
  const unshown = await watchPlay(game, script, ({ step, move, seat, state, broke, observe, turn }) => {
    if (step > 0) moves?.push(move);
    if (step === steps && step < (script.moves?.length ?? 0)) nextSeat = turn();
    if (isKept(step) || isKept(step + 1)) {
      const after = new Map<string, string>();
      for (const path of paths) fieldsOf(valueAt(state, path), nameOf(path), 0, after);
      fieldsOf(observe() ?? state, '', 0, after);
      if (isKept(step))
        story.push({
          step,
          ...(step > 0 && { move: showTurn({ move, seat }) }),
          changes: changesOf(before, after),
          broke,
        });
      before = after;
    }
    return step < steps;
  });
  nextSeat ??= unshown.seat;
  return { story, moves, ...(nextSeat !== undefined && { nextSeat }) };
}

function changesOf(before: Map<string, string>, after: Map<string, string>): string[] {
  const changes = [...new Set([...after.keys(), ...before.keys()])].flatMap((name) => {
    const [was, is] = [before.get(name), after.get(name)];
    return was === is ? [] : `${name} ${was === undefined ? '' : `${cut(was)} → `}${cut(is ?? 'gone')}`.trim();
  });
  const rest = changes.length - MOST_CHANGES;
  return rest > 0 ? [...changes.slice(0, MOST_CHANGES), `${rest} more`] : changes;
}

const cut = (text: string): string => cutTo(text, MOST_CHARACTERS.change);
const show = (value: unknown): string => inspect(value, { breakLength: Infinity, compact: true });

/** Each value as text, by its path. A list that is too long to read at a glance is told item by item. */
function fieldsOf(value: unknown, path: string, depth: number, fields: Map<string, string>): void {
  if (typeof value === 'function' || fields.size >= MOST_FIELDS) return;
  if (depth < MOST_DEPTH && isGroup(value)) {
    for (const key of Object.keys(value)) fieldsOf(value[key], path ? `${path}.${key}` : key, depth + 1, fields);
    return;
  }
  const text = show(value);
  if (depth >= MOST_DEPTH || !Array.isArray(value) || text.length <= MOST_CHARACTERS.change) fields.set(path, text);
  else for (const [index, item] of value.entries()) fieldsOf(item, `${path}[${index}]`, depth + 1, fields);
}

/** With more than a few, following them would bury the story. */
const MOST_CONCERNS = { listed: 12, followed: 4 };

/** The values that `check` reads of the state after so many steps, in words, and those that a story should follow. */
export async function concernsOf(game: Game, script: Script, steps: number, check: (state: unknown) => unknown) {
  const concerns = { values: [] as string[], followed: [] as Path[] };
  await watchPlay(game, script, ({ step, state }) => {
    if (step < steps) return true;
    const paths = pathsRead(state, check);
    // A check mostly stops at what is wrong.
    const values = paths
      .slice(-MOST_CONCERNS.listed)
      .map((path) => `${nameOf(path)} ${cutTo(show(valueAt(state, path)), MOST_CHARACTERS.concern)}`);
    concerns.values =
      paths.length > values.length ? [`${paths.length - values.length} more values`, ...values] : values;
    if (paths.length <= MOST_CONCERNS.followed) concerns.followed = paths;
    return false;
  });
  return concerns;
}

/** Shows `check` a twin of the state, whose fields note that they were read. A list of plain values counts as one. */
function pathsRead(state: unknown, check: (state: unknown) => unknown): Path[] {
  const paths = new Map<string, Path>();
  const opened = new Set<string>();
  const twins = new Map<object, object>();
  function twinOf(value: unknown, path: Path): unknown {
    if (typeof value === 'function') return value;
    if (path.length > 0) opened.add(nameOf(path.slice(0, -1)));
    const isHidden = isGroup(value) && value.constructor !== Object && Object.keys(value).length === 0;
    if (path.length > 0 && !isHidden) paths.set(nameOf(path), path);
    if (isHidden || !(isGroup(value) || (Array.isArray(value) && value.some(isGroup)))) return value;
    if (twins.has(value)) return twins.get(value);
    const twin = Array.isArray(value) ? [] : Object.create(Object.getPrototypeOf(value));
    for (const key of Object.keys(value)) {
      Object.defineProperty(twin, key, {
        enumerable: true,
        get: () => twinOf(value[key as never], [...path, key]),
        set() {},
      });
    }
    return twins.set(value, twin).get(value);
  }
  try {
    check(twinOf(state, []));
  } catch {
    // An assertion has read its values by now, and a twin has no private fields.
  }
  return [...paths].flatMap(([name, path]) => (opened.has(name) ? [] : [path]));
}

const valueAt = (state: unknown, path: Path): unknown => path.reduce((value, key) => value?.[key as never], state);

const nameOf = (path: Path): string =>
  path.map((key, index) => (/^\d+$/.test(key) ? `[${key}]` : index > 0 ? `.${key}` : key)).join('');
