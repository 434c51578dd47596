/** What a game's definition may declare as any model does. */
export const DECLARED_FIELDS = [
  ...(['name', 'description', 'version', 'earlierVersions', 'params', 'defaultTrials'] as const),
  ...(['files', 'defaults', 'prepare', 'categories', 'exact', 'bounds', 'ratios', 'warnings'] as const),
  ...(['outcomes', 'curves', 'headline', 'notes', 'advice', 'map', 'watch'] as const),
];

const FIELDS = [...DECLARED_FIELDS, ...(['trial', 'batch', 'invariants', 'film', 'game'] as const)];

export type ModelField = (typeof FIELDS)[number];
export const MODEL_FIELDS: readonly string[] = FIELDS;
