import type { Point } from '../../path/maps/grid.ts';
import type { GameMap } from '../../path/maps/parse-map.ts';
import type { PathResult } from '../../path/pathfinder.ts';
import type { SearchStatus } from '../../path/search.ts';
import type { BulletView } from '../bodies/bullets.ts';
import type { PlayerView } from '../bodies/player.ts';
import type { StuckCause, ZombieView } from '../bodies/zombie.ts';
import type { ArenaParams } from '../params.ts';
import type { Controls } from './controls.ts';
import type { DeveloperMenu } from './developer-menu.ts';

/** One scenario. Its lists and objects change in place as it is stepped. */
export interface World {
  readonly params: ArenaParams;
  readonly map: GameMap;
  readonly menu: DeveloperMenu;
  readonly player: PlayerView;
  readonly zombies: readonly ZombieView[];
  readonly bullets: readonly BulletView[];
  /** Ticks played. */
  readonly tick: number;
  /** From 1. */
  readonly round: number;
  readonly kills: number;
  /** Time is up, the player is dead for good, or the last round is cleared. */
  readonly isOver: boolean;
  /** Plays one tick, by `controls` or else by the bot. Once the scenario is over it does nothing. */
  step(controls?: Controls): void;
  /** The outcome so far. */
  outcome(): ArenaOutcome;
  /**
   * The search that a classic zombie makes, in pixels: positions, the path and its cost. With a `radius`, it is for a
   * body that wide. It counts in the outcome when a zombie's AI calls it, and otherwise changes nothing.
   */
  findPath(from: Point, to: Point, options?: { radius?: number | undefined }): PathResult;
  /** Counts a search that a zombie's AI made with a pathfinder of its own. Default status: `found`. */
  recordSearch(iterations: number, status?: SearchStatus): void;
  /** Whether the straight line between two positions meets no wall. */
  hasLineOfSight(from: Point, to: Point): boolean;
}

/** In a `stalemate`, time ran out with only stuck or walled-off zombies left. */
export const ENDINGS = ['cleared', 'died', 'stalemate', 'timeUp'] as const;
export type ArenaEnding = (typeof ENDINGS)[number];

export type ArenaOutcome = {
  survived: boolean;
  /** Until the player died for good; the whole of `seconds` for one who cleared every round. */
  survivalSeconds: number;
  minHealth: number;
  kills: number;
  roundsCleared: number;
  /** Of the zombies that had a route, the share that touched the player. */
  arrivalRate: number | null;
  firstContactSeconds: number | null;
  /** The greatest share of eight sectors round the player that held a zombie within 96 px at one time. */
  encirclement: number;
  /** The share of zombie steps taken with no path. */
  fallbackShare: number | null;
  /** Zombies that were stuck when they died or the scenario ended. */
  stuckZombies: number;
  zombieSteps: number;
  searches: number;
  cappedSearches: number;
  /** The most nodes expanded in one search. */
  peakIterations: number;
  /** The most nodes expanded in one tick. */
  peakTickIterations: number;
  /** Ticks that a body spent inside a wall: always 0. */
  wallOverlaps: number;
  /** The cheats that are on, joined by `+`, or `none`. */
  cheats: string;
  /** One for each stuck zombie. */
  stuckCauses: StuckCause[];
  /** `x,y` for each stuck zombie, when all trials share one map. */
  stuckCells: string[];
  /** Null until the scenario is over. Version 1 of the model has neither this nor `routeShare`. */
  ending?: ArenaEnding | null;
  /** Of all zombies, the share that had a route. */
  routeShare?: number | null;
};
