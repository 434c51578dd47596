import { randomUUID } from 'node:crypto';
import { at, InputError } from '../../sim/core/input/errors.ts';
import { CountedStream } from '../../sim/core/random/counted-stream.ts';
import { streamKey } from '../../sim/core/random/stream-key.ts';
import { importUserFile } from '../../sim/host/user-code/import-bundle.ts';
import { drawingFrom } from '../../sim/jobs/run/execute/point.ts';
import { isGame, type Property, propertiesOf } from '../define-props.ts';
import type { Subject as GameSubject } from '../game/play/subject.ts';
import {
  blameVersion,
  type FastCheck,
  findInstalled,
  globalSettings,
  type Installed,
  loadCopies,
  makerOf,
} from './fast-checks.ts';
import type { Source } from './task.ts';

export interface Subject {
  property: Property;
  maker: FastCheck;
}

export interface Loaded {
  subjects: Map<string, Subject>;
  /** From `fc.configureGlobal`. As in fast-check, they are for every property. */
  examples: unknown[];
}

/** What a synchronous property is failed with when its check returns a promise. */
export class UnawaitedCheck extends Error {}

export async function loadFile({ url, path, params }: Source): Promise<Loaded | GameSubject> {
  const installed = findInstalled(path);
  const unseeded = new CountedStream(streamKey(randomUUID()), 0);
  try {
    const exported = await drawingFrom(unseeded, () => importUserFile(url, path));
    if (!isGame(exported)) return await loadProperties(exported, path, installed, params);
    // What a game draws as it loads, such as a level, must be what a run draws. Properties keep their fresh draws.
    const { importModel } = await import('../../sim/jobs/run/plan/load-model.ts');
    return await loadGame(unseeded.draws > 0 ? await importModel({ url: `${url}?seeded`, path }) : exported, params);
  } catch (error) {
    throw await blameVersion(error, installed);
  }
}

export async function loadGame(game: unknown, params: Source['params']): Promise<GameSubject> {
  return (await import('../game/play/subject.ts')).prepareSubject(game as never, params);
}

/** `installed` is the fast-check of the user's project. */
export async function loadProperties(
  exported: unknown,
  path: string,
  installed: Installed | undefined,
  params: Source['params'],
): Promise<Loaded> {
  const properties = at(path, () => propertiesOf(exported));
  if (Object.keys(params ?? {}).length > 0)
    throw new InputError(`${path} is not a game, so it has no parameters to set`);
  const copies = await loadCopies(installed);
  const subjects = new Map<string, Subject>();
  for (const [name, property] of properties) {
    if (property.isAsync?.() === false) refusePromises(property);
    subjects.set(name, { property, maker: at(path, () => makerOf(property, copies)) });
  }
  return { subjects, examples: [...new Set(copies.flatMap((copy) => globalSettings(copy).examples ?? []))] };
}

/** fast-check would say that the check returned false, and nothing public shows what it did return. */
function refusePromises(property: Property & { predicate?: (input: unknown) => unknown }): void {
  const { predicate } = property;
  if (!predicate) return;
  property.predicate = (input) => {
    const answer = predicate(input) as Partial<PromiseLike<unknown>> | undefined;
    if (typeof answer?.then !== 'function') return answer;
    answer.then(undefined, () => {});
    throw new UnawaitedCheck();
  };
}
