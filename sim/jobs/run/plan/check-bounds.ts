import { InputError, quote } from '../../../core/input/errors.ts';
import type { AnyModel } from '../../../core/model/model.ts';
import type { Params } from '../../../core/parameters/resolve.ts';

export function checkBounds({ name, bounds }: AnyModel, points: Params[]): void {
  if (bounds === undefined) return;
  if (typeof bounds !== 'function')
    throw new InputError(`${name}: bounds must be a function, as in bounds: () => ({ paid: [0, 100] })`);
  for (const [outcome, given] of points.flatMap((params) => Object.entries(bounds(params) ?? {}))) {
    const isPair = Array.isArray(given) && given.length === 2 && given.every((end) => typeof end === 'number');
    if (given === undefined || (isPair && given[0]! <= given[1]!)) continue;
    const found = Array.isArray(given) ? `not [${given.join(', ')}]` : "and a nested outcome is named as 'gold.spent'";
    throw new InputError(`${name}: the bounds of ${quote(outcome)} must be [least, most], ${found}`);
  }
}
