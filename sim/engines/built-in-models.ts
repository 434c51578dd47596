import type { AnyModel } from '../core/model/model.ts';

// Loaded on demand, so that a run pays only for its own engine.
const LOADERS: Record<string, () => Promise<AnyModel>> = {
  poker: async () => (await import('./poker/models/poker.ts')).poker,
  equity: async () => (await import('./poker/models/equity.ts')).equity,
  arena: async () => (await import('./arena/model/arena.ts')).arena,
  rpg: async () => (await import('./rpg/model.ts')).rpg,
};

export const BUILT_IN_NAMES: readonly string[] = Object.keys(LOADERS);

export function loadBuiltIn(name: string): Promise<AnyModel> {
  return LOADERS[name]!();
}
