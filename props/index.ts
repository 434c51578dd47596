import { checkOptions } from '../sim/core/input/check-options.ts';
import { asJob } from '../sim/host/files/job.ts';
import type { PropsDocument } from './document.ts';
import type { PropsOptions } from './options.ts';

export * as fc from 'fast-check';
export { anyControls, anyScenario, type ScenarioInputs } from './catalogue/arbitraries/arena.ts';
export { anyGrid, anyPathQuery, type GridOptions, type PathQuery } from './catalogue/arbitraries/grids.ts';
export {
  anyCard,
  anyCards,
  anyHand,
  anyRange,
  anyRules,
  type CardsOptions,
  type Hand,
  type WildRules,
} from './catalogue/arbitraries/poker.ts';
export { type Action, anyActions, anyCharacter } from './catalogue/arbitraries/rpg.ts';
export { defineProps, type Property } from './define-props.ts';
export type { PropertyResult, PropsDocument } from './document.ts';
export { type CheckedMoves, checkMoves, type MovesOptions } from './game/check-moves.ts';
export { type LawOptions, modelLaws } from './laws/model-laws.ts';
export type { PropsOptions };

/** Checks properties or searches a game, on every core, as `shufflekit props` does. */
export async function runProps(options: PropsOptions = {}): Promise<PropsDocument> {
  checkOptions(
    'runProps',
    options,
    'file builtIn filter params runs seconds seed workers timeout store signal onProgress onFailure onNotice',
  );
  // Every worker imports this file through the user's, and has no use for the machinery.
  return asJob(async () => (await import('./run-props.ts')).runProps(options));
}
