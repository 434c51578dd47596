import * as fc from 'fast-check';
import type { Player } from '../../../sim/engines/rpg/character.ts';

export type Action = { type: 'cast'; cost: number } | { type: 'hurt'; damage: number } | { type: 'revive' };

const points = fc.nat(150);

/** A role-playing character, with or without a name and a mana pool, and sometimes dead. */
export function anyCharacter(): fc.Arbitrary<Player> {
  return fc.record(
    {
      name: fc.option(fc.string()),
      level: fc.nat(20),
      health: fc.oneof(fc.constant(0), points, points),
      mana: fc.option(points, { freq: 3 }),
    },
    { noNullPrototype: true },
  );
}

/** Things that happen to a character, one after another. */
export function anyActions(): fc.Arbitrary<Action[]> {
  const action = fc.oneof(
    points.map((cost): Action => ({ type: 'cast', cost })),
    points.map((damage): Action => ({ type: 'hurt', damage })),
    fc.constant<Action>({ type: 'revive' }),
  );
  return fc.array(action, { maxLength: 30, size: 'max' });
}
