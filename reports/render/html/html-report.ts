// The entrance for pages. A built-in model's replays are not stored, so they are filmed here. Nothing past this simulates.
import type { Footage } from '../../../sim/core/documents/presentation.ts';
import type { ReplayDocument, RunDocument } from '../../../sim/core/documents/run.ts';
import { asToday } from '../../../sim/core/model/versions.ts';
import { BUILT_IN_NAMES, loadBuiltIn } from '../../../sim/engines/built-in-models.ts';
import { footageOf } from '../../../sim/jobs/run/results/footage.ts';
import { type Document, type Result, resultsIn } from '../../kinds.ts';
import { pageHtml } from './page.ts';

export interface HtmlOptions {
  /** The page's heading. Default: the title of its one document, or `shufflekit report`. */
  title?: string | undefined;
}

export async function htmlReport(documents: Document[], options: HtmlOptions = {}): Promise<string> {
  return pageHtml(await Promise.all(resultsIn(documents).map(withReplays)), options.title);
}

async function withReplays(result: Result): Promise<Result> {
  if (result.kind === 'difference')
    return { ...result, first: await filmed(result.first), second: await filmed(result.second) };
  return result.kind === 'run' || result.kind === 'replay' ? filmed(result) : result;
}

async function filmed<Filmed extends RunDocument | ReplayDocument>(document: Filmed): Promise<Filmed> {
  const footage = document.presentation?.footage ?? (await filmBuiltIn(document));
  return footage ? { ...document, presentation: { ...document.presentation, footage } } : document;
}

async function filmBuiltIn(document: RunDocument | ReplayDocument): Promise<Footage | undefined> {
  if (!document.builtIn || !BUILT_IN_NAMES.includes(document.model)) return undefined;
  const model = await loadBuiltIn(document.model);
  if (!model.film || model.version === asToday(model, document.modelVersion)) return footageOf(model, document);
  return {
    takes: [],
    obstacle: `it comes from version ${document.modelVersion} of the ${model.name}, and this is version ${model.version}`,
  };
}
