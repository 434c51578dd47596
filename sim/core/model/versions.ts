import type { AnyModel } from './model.ts';

type Versioned = Pick<AnyModel, 'version' | 'earlierVersions'>;

/** Which of a model's earlier versions a stored `modelVersion` names, if any. A file's has its hash after a `+`. */
export function earlierVersionIn({ version, earlierVersions = [] }: Versioned, stored: string): string | undefined {
  return earlierVersions.find((earlier) => earlier !== version && `${stored}+`.startsWith(`${earlier}+`));
}

/** A stored `modelVersion`, with today's label in place of an earlier one that the model still plays. */
export function asToday(model: Versioned, stored: string): string {
  const earlier = earlierVersionIn(model, stored);
  return earlier === undefined ? stored : model.version + stored.slice(earlier.length);
}
