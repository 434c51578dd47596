// All that reports show of a play that the search found.
import { messageOf } from '../../../sim/core/input/errors.ts';
import { filmPlay } from '../../../sim/game/film.ts';
import type { Game } from '../../../sim/game/game.ts';
import { showTurn } from '../../../sim/game/moves.ts';
import type { Script } from '../../../sim/game/watch-play.ts';
import { shootFilm } from '../../../sim/host/shoot-film.ts';
import { concernsOf, storyOf } from '../../../sim/jobs/run/results/story.ts';
import { type GameTask, staysReachable, type Told } from '../tasks.ts';
import type { Driver } from './driver.ts';
import { playMoves } from './finds.ts';
import { type Work, waitFor } from './work.ts';

/** The story of moves that end in the property `name`. Only the first `safeMoves` are made, and one more is only named. */
export async function storyAbout(
  name: string,
  game: Game,
  script: Script & { moves: readonly unknown[] },
  safeMoves = script.moves.length,
) {
  const { moves, params } = script;
  const holds = game.invariants.find((invariant) => invariant.name === name)?.holds;
  const concerns = holds && (await concernsOf(game, script, safeMoves, (state) => holds(state, params)));
  const told = safeMoves < 0 ? undefined : await storyOf(game, script, safeMoves, concerns?.followed);
  const story = told?.story ?? [];
  const last = { move: moves.at(-1), seat: told?.nextSeat };
  const step = moves.length;
  if (story.at(-1)?.step !== step) story.push({ step, ...(step > 0 && { move: showTurn(last) }), broke: [] });
  return { story, ...(concerns?.values.length && { values: concerns.values }) };
}

const REPEATS = 20;

/** After a hang or a crash, its last move is told and not made. */
export function* tell(driver: Driver, task: GameTask & { type: 'tell' }): Work<Told> {
  const { game, params, setup, seed } = driver.table;
  const { property: name, trial, moves, reason } = task;
  const script = { params, setup, seed, trial, moves };
  const safeMoves = moves.length - (reason === 'falsified' ? 0 : 1);
  const narrate = () => waitFor(storyAbout(name, game, script, safeMoves));
  if (safeMoves < 0) return { ...(yield* narrate()), usesLuck: true };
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
      const story = told.story ?? (yield* narrate()).story;
      if (story.at(-1)!.broke.includes(name)) told.story = story;
    }
    return told;
  }
  const told = { ...(yield* narrate()), usesLuck };
  try {
    return { ...told, film: yield* waitFor(shootFilm((camera) => filmPlay(game, safe, camera))) };
  } catch (error) {
    return { ...told, filmFault: messageOf(error) };
  }
}
