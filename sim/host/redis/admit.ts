import { quote } from '../../core/input/errors.ts';
import { asToday } from '../../core/model/versions.ts';
import { BUILT_IN_NAMES } from '../../engines/built-in-models.ts';
import type { Job } from '../../jobs/run/execute/job.ts';
import { type LoadedModel, loadModel, type ModelSource } from '../../jobs/run/plan/load-model.ts';
import { PACKAGE_VERSION } from '../installation.ts';
import { announcementSchema, readMessage } from './messages.ts';

export type Admission = { model: string; source: ModelSource; job: Job } | { refusal: string };

/**
 * Decides whether this worker serves an announced run. The announcement only picks among the models that the worker
 * already has: nothing in it is run as code or opened as a path.
 */
export async function admit(text: string, ownFiles: LoadedModel[]): Promise<Admission> {
  const announcement = readMessage(announcementSchema, text);
  if (!announcement) return { refusal: `its shufflekit ${PACKAGE_VERSION} cannot read the run's announcement` };
  const { shufflekit, model: name, modelVersion, job } = announcement;
  if (shufflekit !== PACKAGE_VERSION) {
    return { refusal: `it runs shufflekit ${PACKAGE_VERSION}, and the run needs ${quote(shufflekit)}` };
  }
  const builtIn = BUILT_IN_NAMES.includes(name) ? [await loadModel(name)] : [];
  const namesakes = [...ownFiles, ...builtIn].filter(({ model }) => model.name === name);
  if (namesakes.length === 0) return { refusal: `it has no model ${quote(name)}; start it with --model FILE` };
  const match = namesakes.find(({ model, version }) => version === asToday(model, modelVersion));
  if (!match) {
    const versions = namesakes.map(({ version }) => version).join(', ');
    return {
      refusal: `its model ${quote(name)} is version ${versions}, and the run needs ${quote(modelVersion)}; give it the same file`,
    };
  }
  const { model, source } = match;
  for (const params of job.points) {
    const parsed = model.params ? model.params.safeParse(params).data : {};
    if (JSON.stringify(parsed) !== JSON.stringify(params))
      return { refusal: `the parameters do not fit ${quote(name)}` };
    const missing = model.files?.(params, job.files).find((path) => !Object.hasOwn(job.files, path));
    if (missing !== undefined) return { refusal: `the run names the file ${quote(missing)} but did not send its text` };
  }
  return { model: name, source: source!, job };
}
