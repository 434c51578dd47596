// What the main thread and a worker say to each other about a game.
import type { Params } from '../../sim/core/parameters/resolve.ts';
import type { PropertyFailure } from '../document.ts';
import type { Coverage } from './explore/coverage.ts';
import type { Route } from './play/tracks.ts';

/** A clock that all threads share. */
export const nowMs = (): number => performance.timeOrigin + performance.now();

/** The property that every game has besides its invariants. */
export const NEVER_THROWS = 'never throws or hangs';
export { NEVER_JAMS } from '../../sim/game/game.ts';

export const staysReachable = (goal: string): string => `${goal} stays reachable`;

export interface GameListing {
  name: string;
  params: Params;
  changed: string[];
  ambiguous: string[] | undefined;
  invariants: string[];
  bots: string[];
}

/** A play that can be stored: the luck of one trial of a seed, and the moves as data. */
export interface StoredPlay {
  seed: string;
  trial: number;
  moves: unknown[];
}

/** A play that failed the property `name`, as it was found. */
export interface Find extends Pick<PropertyFailure, 'message' | 'frames'> {
  name: string;
  reason: 'falsified' | 'hung' | 'crashed';
  route: Route;
  /** Its number among the plays of the task, from 1. */
  play: number;
}

export interface Explored {
  finds: Find[];
  /** Absent from a reply that is not final. */
  coverage?: Coverage;
}

export interface Rechecked {
  finds: Find[];
  /** Why the moves could not all be played. */
  illegal?: string | undefined;
}

export interface Shrunk extends Pick<PropertyFailure, 'message' | 'frames' | 'shrinks'>, Omit<StoredPlay, 'seed'> {}

export type Told = Pick<PropertyFailure, 'story' | 'film' | 'filmFault'> & { usesLuck: boolean };

export type GameTask = { seed: string; tracks: Int32Array } & (
  | { type: 'explore'; plays: number; stopMs: number; wanted: string[] }
  | { type: 'recheck'; trial: number; moves: unknown[] }
  /** With `asItIs`, only turns the find into moves. */
  | { type: 'shrink'; find: Find; asItIs: boolean }
  | { type: 'tell'; trial: number; moves: unknown[]; reason: Find['reason'] }
);

export interface GameReplies {
  explore: Explored | Breach;
  recheck: Rechecked | Breach;
  shrink: Shrunk | Breach;
  tell: Told | Breach;
}

/** The game or a bot broke its contract, so nothing is known of the properties. */
export interface Breach {
  breach: string;
  frames: readonly string[];
}
