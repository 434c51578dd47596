import { isAbsolute, join, resolve } from 'node:path';
import { InputError } from '../../../core/input/errors.ts';
import { mapLeaves } from '../../../core/input/written.ts';
import type { Settings } from '../../../core/parameters/resolve.ts';

/** A parameter with such a name is a path even if the model opens it by itself. */
const FILE_PARAMETER = /(^|\.)file$|File$/;

/** The experiment file that a run comes from. */
export interface Origin {
  folder: string;
  /** The parameters that flags gave instead, whose paths start at the working folder. */
  overridden: string[];
}

export function beside(folder: string, path: string): string {
  return isAbsolute(path) || path === '' ? path : join(folder, path);
}

export interface Anchored {
  settings: Settings;
  /** Whether a name from the model's `files` starts at the experiment's folder still, as no parameter spells it. */
  startsAtOrigin(name: string): boolean;
}

/**
 * Puts the experiment's folder in front of each path that it sets, so that the result says which files were read.
 * `filesOf` asks the model which files some settings need; that shows which values are paths, whatever their names.
 */
export function anchorPaths(given: Settings, origin: Origin, filesOf: (settings: Settings) => string[]): Anchored {
  const elsewhere = resolve(origin.folder) !== resolve();
  const settings = new Map(given);
  const anchored: string[] = [];
  const typed: string[] = [];

  function isOpened(name: string, text: string): boolean {
    const path = beside(origin.folder, text);
    const moved = mapLeaves(given.get(name), (leaf) => (leaf === text ? path : leaf));
    try {
      const opens = (probe: Settings, start: string) => filesOf(probe).some((file) => isWithin(file, start));
      return opens(given, text) && opens(new Map(given).set(name, moved), path);
    } catch (error) {
      // Such as a choice among names, which no folder can be put in front of.
      if (error instanceof InputError) return false;
      throw error;
    }
  }

  for (const [name, value] of given) {
    const isTyped = origin.overridden.some((other) => `${name}.`.toLowerCase().startsWith(`${other}.`.toLowerCase()));
    const anchor = (leaf: unknown, key: string): unknown => {
      if (typeof leaf !== 'string' || leaf === '') return leaf;
      if (isTyped) typed.push(leaf);
      if (isTyped || !(FILE_PARAMETER.test(key) || (elsewhere && isOpened(name, leaf)))) return leaf;
      anchored.push(beside(origin.folder, leaf));
      return anchored.at(-1);
    };
    settings.set(name, mapLeaves(value, anchor, name));
  }
  const isSpelt = (file: string) =>
    anchored.some((path) => file.startsWith(path)) || typed.some((path) => isWithin(file, path));
  return { settings, startsAtOrigin: (file) => elsewhere && !isAbsolute(file) && !isSpelt(file) };
}

function isWithin(file: string, path: string): boolean {
  return join(file, '/').startsWith(join(path, '/'));
}
