import type { IRawProperty } from 'fast-check';
import { InputError, quote } from '../sim/core/input/errors.ts';
import type { AnyModel } from '../sim/core/model/model.ts';
import type { Game } from '../sim/game/game.ts';

/** What `fc.property` and `fc.asyncProperty` return. */
export type Property = IRawProperty<unknown>;

const MOST_PROPERTIES = 10_000;
const METHODS = ['generate', 'shrink', 'run'] as const;

/** What the properties of fast-check 3, 4 and 5 have in common. */
type AnyProperty = Record<(typeof METHODS)[number], (...given: never[]) => unknown>;

/** Declares named properties. Export them as a file's default for `shufflekit props`, or hand each to `fc.assert`. */
export function defineProps<Properties extends Record<string, AnyProperty>>(properties: Properties): Properties {
  propertiesOf(properties);
  return properties;
}

export function isGame(given: unknown): given is AnyModel & { game: Game } {
  return typeof (given as { game?: Game } | undefined)?.game?.step === 'function';
}

export function propertiesOf(given: unknown): Map<string, Property> {
  if (typeof (given as AnyModel | undefined)?.trial === 'function') {
    throw new InputError(
      'this is a model with no moves to search. Use defineGame, or check it with: export default modelLaws(model)',
    );
  }
  if (typeof given !== 'object' || given === null || Array.isArray(given) || isProperty(given)) {
    throw new InputError("expected named properties, as in: export default defineProps({ 'a name': fc.property(…) })");
  }
  const entries = Object.entries(given);
  if (entries.length === 0 || entries.length > MOST_PROPERTIES) {
    throw new InputError(`expected from 1 to ${MOST_PROPERTIES} properties, and found ${entries.length}`);
  }
  const [wrong] = entries.find(([, property]) => !isProperty(property)) ?? [];
  if (wrong !== undefined) {
    throw new InputError(`${quote(wrong)} is not a property: make it with fc.property(…) or fc.asyncProperty(…)`);
  }
  return new Map(entries);
}

function isProperty(value: Partial<Property> | undefined): boolean {
  return METHODS.every((method) => typeof value?.[method] === 'function');
}
