// What the model adds to finished results. None of it may cost them, so what throws or is stopped leaves a warning.
import type { Presentation } from '../../core/documents/presentation.ts';
import type { PointResult, ReplayDocument, RunDocument } from '../../core/documents/run.ts';
import { messageOf } from '../../core/input/errors.ts';
import { plainPresentation } from '../../engines/present.ts';
import { sendErrand, type Watched } from './errands.ts';
import type { Plan } from './plan/plan.ts';

export function warnFirst(result: PointResult, warnings: string[]): void {
  if (warnings.length > 0) result.warnings = [...warnings, ...(result.warnings ?? [])];
}

export async function addWarnings(plan: Plan, results: PointResult[]): Promise<void> {
  if (!plan.model.warnings) return;
  const byPoint = await sendErrand(plan, 'warn', results, plan.files).catch((error) => [
    [`the model's own warnings are missing: ${messageOf(error)}`],
  ]);
  for (const [point, warnings] of byPoint.entries()) warnFirst(results[point]!, warnings);
}

export function presentationOf(plan: Plan, results: PointResult[]): Promise<Presentation> {
  return sendErrand(plan, 'present', results, plan.files, plan.version).catch(plainPresentation);
}

/** Only the model's own code can film it, and a report runs none of a user's. So their films go in the document. */
export async function withFootage<Document extends RunDocument | ReplayDocument>(
  loaded: Watched,
  document: Document,
): Promise<Document> {
  if (document.builtIn || !loaded.model.film) return document;
  const added: Presentation = await sendErrand(loaded, 'film', document).then(
    (footage) => ({ footage }),
    (error) => ({
      footage: { takes: [], obstacle: messageOf(error) },
      fault: document.presentation?.fault ?? `no trial was filmed: ${messageOf(error)}`,
    }),
  );
  return { ...document, presentation: { ...document.presentation, ...added } };
}
