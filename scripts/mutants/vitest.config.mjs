// The project's tests, with the fault that FAULT names planted as its file is loaded. Only tests that import the source
// meet it; those that start the built command do not.
import { join, normalize } from 'node:path';
import project from '../../vitest.config.ts';
import { GROUPS, plant, ROOT } from './faults.mjs';

const fault = GROUPS.flatMap(({ faults }) => faults).find(({ name }) => name === process.env.FAULT);
const planted = fault && plant(fault);
const load = (id) => (planted && normalize(id) === join(ROOT, planted.file) ? planted.source : undefined);

export default {
  ...project,
  root: ROOT,
  plugins: [...(project.plugins ?? []), { name: 'fault', enforce: 'pre', load }],
};
