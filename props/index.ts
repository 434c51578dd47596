import { publicJob } from '../sim/jobs/job.ts';
import { PROPS_OPTIONS, type PropsOptions } from './options.ts';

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
export const runProps = publicJob('runProps', PROPS_OPTIONS, () => import('./run-props.ts'));
