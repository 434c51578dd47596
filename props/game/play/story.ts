// A failing play for people: each move, and what it changed.

import { inspect } from 'node:util';
import { messageOf } from '../../../sim/core/input/errors.ts';
import { isGroup } from '../../../sim/core/stats/record/flat-outcome.ts';
import { filmPlay } from '../../../sim/game/film.ts';
import type { Game } from '../../../sim/game/game.ts';
import { showMove } from '../../../sim/game/moves.ts';
import { type Script, watchPlay } from '../../../sim/game/watch-play.ts';
import { shootFilm } from '../../../sim/host/shoot-film.ts';
import type { StoryStep } from '../../document.ts';
import { type GameTask, staysReachable, type Told } from '../tasks.ts';
import type { Driver } from './driver.ts';
import { playMoves } from './finds.ts';
import { type Work, waitFor } from './work.ts';

/** A longer story keeps its first few steps and its last. */
const [FIRST_STEPS, LAST_STEPS] = [20, 80];
const MOST_CHANGES = 12;
const MOST_DEPTH = 4;
const MOST_FIELDS = 5000;
const MOST_VALUE_CHARACTERS = 72;

/** Only the first `safeMoves` are made. The story of one more ends with that move. */
export async function storyOf(
  game: Game,
  script: Script & { moves: readonly unknown[] },
  safeMoves: number,
): Promise<StoryStep[]> {
  const { moves } = script;
  const isKept = (step: number) => step <= FIRST_STEPS || step > moves.length - LAST_STEPS;
  const story: StoryStep[] = [];
  let before = new Map<string, string>();
  if (safeMoves >= 0) {
    await watchPlay(game, script, ({ step, state, broke, observe }) => {
      if (isKept(step) || isKept(step + 1)) {
        const after = fieldsOf(observe() ?? state);
        if (isKept(step)) story.push({ ...lineOf(step), changes: changesOf(before, after), broke });
        before = after;
      }
      return step < safeMoves;
    });
  }
  if (story.at(-1)?.step !== moves.length) story.push({ ...lineOf(moves.length), broke: [] });
  return story;

  function lineOf(step: number) {
    return { step, ...(step > 0 && { move: showMove(moves[step - 1]) }) };
  }
}

function changesOf(before: Map<string, string>, after: Map<string, string>): string[] {
  const changes = [...new Set([...after.keys(), ...before.keys()])].flatMap((name) => {
    const [was, is] = [before.get(name), after.get(name)];
    return was === is ? [] : `${name} ${was === undefined ? '' : `${cut(was)} → `}${cut(is ?? 'gone')}`.trim();
  });
  const rest = changes.length - MOST_CHANGES;
  return rest > 0 ? [...changes.slice(0, MOST_CHANGES), `${rest} more`] : changes;
}

const cut = (text: string) => (text.length > MOST_VALUE_CHARACTERS ? `${text.slice(0, MOST_VALUE_CHARACTERS)}…` : text);

/** Each value as text, by its path. A list that is too long to read at a glance is told item by item. */
function fieldsOf(value: unknown, path = '', depth = 0, fields = new Map<string, string>()): Map<string, string> {
  if (typeof value === 'function' || fields.size >= MOST_FIELDS) return fields;
  if (depth < MOST_DEPTH && isGroup(value)) {
    for (const key of Object.keys(value)) fieldsOf(value[key], path ? `${path}.${key}` : key, depth + 1, fields);
    return fields;
  }
  const text = inspect(value, { breakLength: Infinity, compact: true });
  if (depth >= MOST_DEPTH || !Array.isArray(value) || text.length <= MOST_VALUE_CHARACTERS)
    return fields.set(path, text);
  for (const [index, item] of value.entries()) fieldsOf(item, `${path}[${index}]`, depth + 1, fields);
  return fields;
}

const REPEATS = 20;

/** All that reports show of a play. After a hang or a crash, its last move is told and not made. */
export function* tell(driver: Driver, task: GameTask & { type: 'tell' }): Work<Told> {
  const { game, params, setup, seed } = driver.table;
  const { property: name, trial, moves, reason } = task;
  const script = { params, setup, seed, trial, moves };
  const safeMoves = moves.length - (reason === 'falsified' ? 0 : 1);
  if (safeMoves < 0) return { story: yield* waitFor(storyOf(game, script, safeMoves)), usesLuck: true };
  const safe = { ...script, moves: moves.slice(0, safeMoves) };
  function* comesBack(): Work<boolean> {
    const { finds } = yield* playMoves(driver, safe);
    yield* driver.close();
    // No one play shows that a goal is out of reach.
    const isTrap = game.alwaysReachable.some((goal) => staysReachable(goal) === name);
    return reason !== 'falsified' || isTrap || finds.some((find) => find.name === name);
  }
  const replays = (yield* comesBack()) && !task.isUnrepeatable;
  const usesLuck = driver.luck.draws > 0 || setup !== undefined || reason !== 'falsified';
  if (!replays && reason === 'falsified') {
    const told: Told = { usesLuck, cameBack: { times: 0, of: REPEATS } };
    for (let left = REPEATS; left > 0; left--) {
      if (yield* comesBack()) told.cameBack!.times++;
      // Only a play that breaks it at the same step can tell its story.
      const story = told.story ?? (yield* waitFor(storyOf(game, script, safeMoves)));
      if (story.at(-1)!.broke.includes(name)) told.story = story;
    }
    return told;
  }
  const story = yield* waitFor(storyOf(game, script, safeMoves));
  try {
    return { story, usesLuck, film: yield* waitFor(shootFilm((camera) => filmPlay(game, safe, camera))) };
  } catch (error) {
    return { story, usesLuck, filmFault: messageOf(error) };
  }
}
