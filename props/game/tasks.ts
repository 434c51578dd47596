// What the main thread and a worker say to each other about a game.
import type { Params } from '../../sim/core/parameters/resolve.ts';
import { type Game, NEVER_JAMS } from '../../sim/game/game.ts';
import type { PropertyFailure } from '../document.ts';
import type { Coverage } from './explore/coverage.ts';
import type { Route } from './play/tracks.ts';

/** A clock that all threads share. */
export const nowMs = (): number => performance.timeOrigin + performance.now();

/** The property that every game has besides its invariants. */
export const NEVER_THROWS = 'never throws or hangs';

export const staysReachable = (goal: string): string => `${goal} stays reachable`;

export interface GameListing {
  name: string;
  params: Params;
  changed: string[];
  ambiguous: string[] | undefined;
  invariants: string[];
  goals: string[];
  alwaysReachable: string[];
  /** It has `isOver`. */
  canJam: boolean;
  hasKey: boolean;
  bots: string[];
}

export function membersOf(game: Game): Omit<GameListing, 'name' | 'params' | 'changed' | 'ambiguous'> {
  return {
    invariants: game.invariants.map(({ name }) => name),
    goals: game.goals.map(({ name }) => name),
    alwaysReachable: [...game.alwaysReachable],
    canJam: game.isOver !== undefined,
    hasKey: game.key !== undefined,
    bots: Object.keys(game.bots),
  };
}

export function propertyNames({ invariants, goals, alwaysReachable, canJam }: ReturnType<typeof membersOf>): string[] {
  return [
    ...invariants,
    ...goals,
    ...alwaysReachable.map(staysReachable),
    NEVER_THROWS,
    ...(canJam ? [NEVER_JAMS] : []),
  ];
}

/** A play that can be stored: the luck of one trial of a seed, and the moves as data. */
export interface StoredPlay {
  seed: string;
  trial: number;
  moves: readonly unknown[];
}

/** A play that failed the property `name`, or reached that goal, as it was found. */
export interface Find extends Pick<PropertyFailure, 'message' | 'frames'> {
  name: string;
  reason: 'falsified' | 'hung' | 'crashed';
  route: Route;
  /** For a game that does not replay, whose route cannot be turned into moves. */
  moves?: unknown[];
  /** Its number among the plays of the task, from 1. */
  play: number;
}

export interface Explored {
  finds: Find[];
  /** Absent from a reply that is not final. */
  coverage?: Coverage;
  /** How the game was seen not to replay. */
  unrepeatable?: string | undefined;
}

export interface Rechecked {
  finds: Find[];
  /** Why the moves could not all be played. */
  illegal?: string | undefined;
}

/** A shortest play that fails the property `name`, reaches that goal, or leads into a soft-lock. */
export interface Lead extends Pick<Find, 'name' | 'message' | 'frames'> {
  seed: string;
  trial: number;
  moves: unknown[];
}

export interface Proof {
  noProof?: string | undefined;
  /** The game's `maxSteps`, if states lie beyond it. */
  within?: number;
  visited: number;
  /** In steps of a light game. */
  cost: number;
  leads: Lead[];
  /** The properties that some state fails, and the goals that some state meets. */
  seen: string[];
  /** The play whose last step lost the thread. */
  lost?: StoredPlay | undefined;
}

export const noProof = (why: string): Proof => ({ noProof: why, visited: 0, cost: 0, leads: [], seen: [] });

export interface Shrunk extends Pick<PropertyFailure, 'message' | 'frames' | 'shrinks'> {
  trial: number;
  moves: unknown[];
  /** The game does not replay, so these are the moves as they were found. */
  isFlaky?: boolean;
}

export type Told = Pick<PropertyFailure, 'story' | 'values' | 'film' | 'filmFault' | 'cameBack'> & {
  usesLuck: boolean;
};

export type GameTask = { seed: string; tracks: Int32Array } & (
  | { type: 'explore'; plays: number; stopMs: number; wanted: string[]; withoutCopies?: boolean }
  | {
      type: 'prove';
      wanted: string[];
      budget: { states: number; steps: number; busySeconds: number; seconds: number };
      /** Where an earlier try hung or crashed. */
      loss?: { step: number; why: string };
    }
  | { type: 'recheck'; property: string; trial: number; moves: readonly unknown[] }
  /** With `asItIs`, only turns the find into moves. */
  | { type: 'shrink'; find: Find; asItIs: boolean }
  | {
      type: 'tell';
      property: string;
      trial: number;
      moves: unknown[];
      reason: Find['reason'];
      isUnrepeatable?: boolean;
    }
);

export interface GameReplies {
  explore: Explored | Breach;
  prove: Proof | Breach;
  recheck: Rechecked | Breach;
  shrink: Shrunk | Breach;
  tell: Told | Breach;
}

/** The game or a bot broke its contract, so nothing is known of the properties. */
export interface Breach {
  breach: string;
  frames: readonly string[];
}
