// What the value of an invariant means, for models and games alike.
import type { PointResult } from '../documents/run.ts';
import { cutTo, quote, RunError } from '../input/errors.ts';

/** Only `true` holds. A string or an `Error` says what is wrong. */
export type Invariant<Subject, Params> = (subject: Subject, params: Params) => boolean | string | Error;

/** `message` is absent when the invariant only returned false. */
export interface Broken {
  message?: string | undefined;
}

const MOST_MESSAGE_CHARACTERS = 1000;

/** Reads any value but `true`, which callers test for themselves, so that an invariant that holds costs no call. */
export function readBroken(invariant: string, value: unknown): Broken {
  if (value === false || value === '') return {};
  // An error from another realm, as under a test runner, is no instance of ours.
  const isError = value instanceof Error || Object.prototype.toString.call(value) === '[object Error]';
  if (typeof value !== 'string' && !isError) throw notAVerdict(invariant, value);
  const text = isError ? String((value as Error).message || value) : (value as string);
  return { message: cutTo(text, MOST_MESSAGE_CHARACTERS) };
}

function notAVerdict(invariant: string, value: unknown): RunError {
  const lead = `the invariant ${quote(invariant)} returned`;
  if (typeof (value as PromiseLike<unknown> | undefined)?.then === 'function') {
    // Its rejection would end the thread before this error was told.
    (value as PromiseLike<unknown>).then(undefined, () => {});
    return new RunError(`${lead} a promise. It cannot be async`);
  }
  const kind = Array.isArray(value) ? 'a list' : typeof value === 'function' ? 'a function' : 'an object';
  const shown = Object(value) === value ? kind : String(value);
  return new RunError(`${lead} ${shown}. It must return true if it holds, and else false, a message or an Error`);
}

/** Those of a model's invariants that an outcome breaks. */
export function brokenInvariants<Subject, Params>(
  invariants: Record<string, Invariant<Subject, Params>> | undefined,
  outcome: Subject,
  params: Params,
): (Broken & { invariant: string })[] {
  const broken = [];
  for (const invariant in invariants) {
    const value = invariants[invariant]!(outcome, params);
    if (value !== true) broken.push({ invariant, ...readBroken(invariant, value) });
  }
  return broken;
}

/** Only these can be replayed, since a path that no trial took has no seed. */
export const violationsInTrials = ({ violations }: PointResult) => violations.filter(({ draws }) => !draws);

/** The name of a broken invariant, with its message. */
export function brokenText(invariant: string, message: string | undefined): string {
  return message === undefined ? invariant : `${invariant} (${message})`;
}
