// What the main thread and a worker say to each other.
//
// A property's inputs come in batches, each from a seed of its own: the run's seed, then SEED/1, SEED/2 and so on. So
// batches can go to any worker, and `--seed SEED/41` goes straight to a failure that took a soak hours to reach.
import { sharedCursor } from '../../sim/host/pool.ts';
import type { PropertyFailure } from '../document.ts';
import type { GameListing, GameReplies, GameTask } from '../game/tasks.ts';

export const BATCH_RUNS = 100;
export const MOST_RUNS = 1e12;

export function batchSeed(seed: string, batch: number): string {
  return batch === 0 ? seed : `${seed}/${batch}`;
}

export interface Source {
  url: string;
  /** For messages. */
  path: string;
  /** For a game. */
  params?: Record<string, unknown> | undefined;
}

export interface Batches {
  seed: string;
  firstBatch: number;
  runs: number;
  /** Stop after this long, even inside a batch. */
  sliceSeconds?: number | undefined;
}

export type Task =
  | { type: 'list' }
  | ({ type: 'batches'; name: string } & Batches)
  | { type: 'stored'; name: string; encoded: string }
  /** One of the examples given to `fc.configureGlobal`. */
  | { type: 'example'; name: string; index: number }
  /** Makes an input again without checking it, to show what a lost thread was working on. */
  | { type: 'recall'; name: string; seed: string; draw: number }
  | GameTask;

export interface Input {
  /** Each argument as code. */
  shown: string[];
  /** Absent for what cannot be written down, such as a function. */
  encoded: string | undefined;
  /** The check drew from `Math.random`, so the value alone may not fail again. */
  needsSeed?: boolean;
}

export type Finding = Pick<PropertyFailure, 'reason' | 'message' | 'frames' | 'shrinks'> & {
  input?: Input | undefined;
};

/** The property is wrongly written, so nothing is known of its truth. The text follows its name. */
export interface Mistake {
  mistake: string;
}

export type Listing = { names: string[]; examples: Input[] } | { game: GameListing };

export function cutShort<Found extends { message: string }>(finding: Found, why: string): Found {
  return { ...finding, message: `${finding.message}\nA smaller input may fail too: ${why}` };
}

export interface Replies extends GameReplies {
  list: Listing;
  batches: Finding | Mistake | undefined;
  stored: Finding | Mistake | undefined;
  example: Finding | Mistake | undefined;
  recall: Input;
}

const PHASES = ['waiting', 'loading', 'generating', 'checking', 'shrinking', 'confirming'] as const;
type Phase = (typeof PHASES)[number];

const SLOTS = { beats: 0, phase: 1, batch: 2, draw: 3, runs: 4 };

/** How far a task has come: the slots of its shared cursor, by name. */
export class Cursor {
  readonly slots: Float64Array;

  constructor(slots = sharedCursor(Object.keys(SLOTS).map(() => 0))) {
    this.slots = slots;
  }

  /** Each call is a sign of life. */
  enter(phase: Phase): void {
    this.slots[SLOTS.phase] = PHASES.indexOf(phase);
    this.beat();
  }

  beat(): void {
    this.slots[SLOTS.beats]!++;
  }

  get beats(): number {
    return this.slots[SLOTS.beats]!;
  }

  get phase(): Phase {
    return PHASES[this.slots[SLOTS.phase]!]!;
  }

  /** `batch` counts from the task's first; `draw` from the batch's first input, with those that `fc.pre` refused. */
  get(slot: 'batch' | 'draw' | 'runs'): number {
    return this.slots[SLOTS[slot]]!;
  }

  set(slot: 'batch' | 'draw' | 'runs', value: number): void {
    this.slots[SLOTS[slot]] = value;
  }
}

export type Reply = Replies[Task['type']];

export interface TaskContext {
  cursor: Cursor;
  timeoutSeconds: number;
  /** No pool can end the thread, so a game's search must end a hang itself. */
  isUnwatched?: boolean;
  /** Told the reply so far, so that it outlives a thread that hangs. */
  onProgress(soFar: Reply): void;
  /** Told of a failure of the property `name` that came after its task had ended. */
  onLate?(name: string, finding: Finding): void;
}
