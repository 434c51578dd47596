import { InputError } from './errors.ts';
import type { Schema } from './options.ts';
import { unknownName } from './unknown-name.ts';

type Words<Text> = Text extends `${infer Word} ${infer Rest}` ? Word | Words<Rest> : Text;
type Unlisted<Options, Names> = Exclude<keyof NonNullable<Options>, Words<Names>>;

/**
 * Refuses an option that a function does not have, as it would otherwise run with the default. `names` are separated by
 * spaces, and do not compile unless they hold every key of the options' type.
 */
export function checkOptions<Options, Names extends string>(
  owner: string,
  options: Options,
  names: [Unlisted<Options, Names>] extends [never] ? Names : { unlisted: Unlisted<Options, Names> },
): void {
  if (typeof options === 'string') throw new InputError(`${owner} takes its options as an object`);
  if (options) checkKeys(owner, 'option', options, (names as string).split(' '));
}

/** The same for a function whose options have a schema. */
export function checkSchema(owner: string, options: unknown, schema: Schema): void {
  checkOptions(owner, options as object, Object.keys(schema).join(' '));
}

export function checkKeys(owner: string, noun: string, given: object, known: readonly string[]): void {
  const stray = Object.keys(given).find((key) => !known.includes(key));
  if (stray !== undefined) throw new InputError(`${owner} has an ${unknownName(noun, stray, known).message}`);
}

export function textsOf(option: string, given: readonly string[] = []): string[] {
  if (Array.isArray(given) && given.every((part) => typeof part === 'string')) return [...given];
  throw new InputError(`${option} must be a list of texts`);
}
