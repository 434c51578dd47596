// What a model tells its reports. All of it is optional, and none of it changes a result.

import type { Random } from '../random/random.ts';
import { spellOut } from '../text/numbers.ts';

/** What a model's warnings and headline may look at. */
export interface Totals {
  trials: number;
  metrics: Record<string, { n: number; sum: number; mean: number | null; min: number | null; max: number | null }>;
  /** For each list outcome, how often each item came up. */
  tallies?: Record<string, Record<string, number>> | undefined;
}

export interface OutcomeInfo {
  /** A few words, for titles. */
  label?: string | undefined;
  unit?: string | undefined;
  description?: string | undefined;
  /** A number from 0 to 1, shown as a percentage. */
  share?: boolean | undefined;
  /** Once any outcome is featured, only those are charted. */
  featured?: boolean | undefined;
  /** Words for the values of a string outcome, or the items of a list. */
  values?: Record<string, string> | undefined;
  /** The items of this list are cells, `x,y`, of the model's `map`. */
  places?: boolean | undefined;
}

/** The ground on which a model's places lie. */
export interface PlaceMap {
  /** As `parseMap` gives it. */
  grid: { readonly width: number; readonly height: number; readonly walls: Uint8Array };
  /** A place is the top left cell of a square this many cells wide. Default: 1. */
  patchCells?: number;
  marks?: { label: string; letter: string; cells: readonly { x: number; y: number }[] }[];
}

/** The trial with the most or the least of an outcome is worth watching. */
export type WatchRule = ({ most: string } | { least: string }) & {
  /** Ends the sentence "Trial 7 …". `{}` stands for the value. */
  reason: string;
  when?(totals: Totals): boolean;
};

export interface Presentable<Params> {
  /** Every outcome, by its name. */
  outcomes?: Record<string, OutcomeInfo> | ((params: Params) => Record<string, OutcomeInfo>);
  /** Words for the curves that a trial records, by name, and for one step of them, such as `second`. */
  curves?: { step?: string; words?: Record<string, OutcomeInfo> };
  /** One point's result in a sentence. `{won}` stands for that metric's estimate, and `{won interval}` for its interval. */
  headline?(totals: Totals, params: Params): string;
  /** Sentences that a report gives beside the settings, such as how the model read its files. */
  notes?(params: Params, files: Readonly<Record<string, string>>, earlierVersion?: string): string[];
  /** For each list outcome and item: what it means, and what to change. */
  advice?(params: Params, files: Readonly<Record<string, string>>): Record<string, Record<string, string>>;
  /** The map of the outcomes that are places, or null if the trials do not share one. */
  map?(params: Params, files: Readonly<Record<string, string>>, earlierVersion?: string): PlaceMap | null;
  /** The most telling first. A trial that broke an invariant comes before them all. */
  watch?: readonly WatchRule[] | ((totals: Totals) => readonly WatchRule[]);
  /** Plays a trial as `trial` does, before a camera, for the page's replay. It returns outcomes to check the film by. */
  film?(take: Take<Params>, camera: Camera): object | Promise<object>;
}

export function outcomesOf<Params>({ outcomes }: Presentable<Params>, params: Params): Record<string, OutcomeInfo> {
  return (typeof outcomes === 'function' ? outcomes(params) : outcomes) ?? {};
}

/** `values` for names in camel case. */
export function spelledOut(names: readonly string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, spellOut(name)]));
}

// A replay is a film of recorded frames, so a page carries none of the model's code.

export interface Frame {
  step: number;
  /** What led to this step, in words. */
  move?: string | undefined;
  /** Shown beside the picture. */
  values: Record<string, number | string | boolean | null>;
  /** Plain data for the painter. */
  scene?: unknown;
  /** What went wrong at this step. Such a frame is always kept. */
  trouble?: string | undefined;
}

export interface Staging {
  /** Who draws the scenes in the page: `shapes` or `arena`. With none there is no picture. */
  painter?: string | undefined;
  /** Plain data that all scenes share. */
  set?: unknown;
  /** For a trial in real time. */
  stepSeconds?: number | undefined;
}

export interface Camera {
  stage(staging: Staging): void;
  /** A long trial keeps only every second frame, or fourth, and so on. Shoot the last one whatever this says. */
  wants(step: number): boolean;
  shoot(frame: Frame): void;
}

/** All that decides a trial. `random` is the stream of that `seed` and `trial`. */
export interface Take<Params> {
  params: Params;
  // biome-ignore lint/suspicious/noExplicitAny: whatever the model's own `prepare` returned
  setup: any;
  random: Random;
  seed: string;
  trial: number;
}
