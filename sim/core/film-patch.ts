// Each frame is stored as its change from the one before, which is mostly zeros and small steps, and so packs well.
import type { Frame } from './model/presentation.ts';

/** A number is added (so 0 is no change), a string is a new value in JSON, and lists and objects patch their parts. */
export type Patch = number | string | Patch[] | { [key: string]: Patch };

/** What a film's `packed` holds. */
export interface Reel {
  set: unknown;
  patches: Patch[];
}

type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isSmallWhole = (value: unknown): value is number => typeof value === 'number' && (value | 0) === value;

/** Both are plain JSON. */
export function patchOf(before: unknown, after: unknown): Patch {
  if (before === after) return 0;
  if (isSmallWhole(before) && isSmallWhole(after)) return after - before;
  if (Array.isArray(before) && Array.isArray(after)) {
    const parts = after.map((item, index) => patchOf(before[index], item));
    return before.length === after.length && parts.every((part) => part === 0) ? 0 : parts;
  }
  if (isFields(before) && isFields(after) && String(Object.keys(before)) === String(Object.keys(after))) {
    const changes = Object.keys(after).map((key) => [key, patchOf(before[key], after[key])] as const);
    return changes.every(([, part]) => part === 0) ? 0 : Object.fromEntries(changes.filter(([, part]) => part !== 0));
  }
  return JSON.stringify(after);
}

function patched(before: unknown, patch: Patch): unknown {
  if (typeof patch === 'number') return patch === 0 ? before : (before as number) + patch;
  if (typeof patch === 'string') return JSON.parse(patch);
  if (Array.isArray(patch)) return patch.map((part, index) => patched((before as unknown[])[index], part));
  const changes = Object.entries(patch).map(([key, part]) => [key, patched((before as Fields)[key], part)]);
  return { ...(before as Fields), ...Object.fromEntries(changes) };
}

/** Frames share the parts that did not change. */
export function framesOf({ patches }: Reel): Frame[] {
  let frame: unknown;
  return patches.map((patch) => {
    frame = patched(frame, patch);
    return frame as Frame;
  });
}
