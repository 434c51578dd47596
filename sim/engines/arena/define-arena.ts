import { InputError, quote } from '../../core/input/errors.ts';
import { unknownName } from '../../core/input/unknown-name.ts';
import type { Invariant } from '../../core/model/invariant.ts';
import type { Model } from '../../core/model/model.ts';
import { castWith, type OwnCast } from './cast.ts';
import { arena } from './model/arena.ts';
import { type ArenaParams, paramsSchemaFor } from './params.ts';
import type { ArenaSetup } from './setup.ts';
import type { ArenaOutcome } from './world/world.ts';

export interface ArenaDefinition extends OwnCast {
  name: string;
  description?: string;
  version?: string;
  defaultTrials?: number;
  /** Checked on every trial, besides the arena's own. */
  invariants?: Record<string, Invariant<ArenaOutcome, ArenaParams>>;
}

const FIELDS = ['name', 'description', 'version', 'defaultTrials', 'invariants', 'ais', 'bots'];

/** The arena model, whose `ai` and `player.bot` also take the names of these AIs and bots. */
export function defineArena(
  definition: ArenaDefinition,
): Model<ReturnType<typeof paramsSchemaFor>, ArenaOutcome, ArenaSetup> {
  if (typeof definition?.name !== 'string' || !definition.name) throw new InputError('defineArena needs a name');
  const stray = Object.keys(definition).find((key) => !FIELDS.includes(key));
  if (stray) {
    throw new InputError(`the arena ${quote(definition.name)} has an ${unknownName('field', stray, FIELDS).message}`);
  }
  const { ais, bots, invariants, ...identity } = definition;
  const taken = Object.keys(invariants ?? {}).find((name) => Object.hasOwn(arena.invariants!, name));
  if (taken) throw new InputError(`invariants: ${quote(taken)} is built in; give yours another name`);
  const cast = castWith({ ais, bots });
  return {
    ...arena,
    ...identity,
    // What was stored with version 2 of the arena bears the definition's own version alone, if it has one.
    version: identity.version === undefined ? arena.version! : `${identity.version}/${arena.version}`,
    earlierVersions: [identity.version ?? '2'],
    params: paramsSchemaFor(cast),
    prepare: (params, files, earlier) => ({ ...arena.prepare!(params, files, earlier && '2'), cast }),
    invariants: { ...invariants, ...arena.invariants },
  };
}
