import type { AnyModel } from './model.ts';

export const BUILT_IN_NAMES: readonly string[] = ['poker', 'equity', 'arena', 'rpg'];

/** Loaded on demand, so that a run pays only for its own engine. */
export async function loadBuiltIn(name: string): Promise<AnyModel> {
  return (await import(`./${name}.js`))[name];
}
