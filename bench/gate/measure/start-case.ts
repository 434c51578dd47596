import { quote } from '../../../sim/core/input/errors.ts';
import type { Findings } from '../child/inspect.ts';
import type { Case } from '../suites/open-suite.ts';
import { type ProcessSettings, SuiteProcess } from './suite-process.ts';

/** Starts a fresh process for a case. Its owner must `setUp` the case, and `end` the process. */
export function startCase(info: Case, settings: ProcessSettings): SuiteProcess {
  return new SuiteProcess(subjectOf(info), { ...settings, folder: info.folder });
}

export function setUp(child: SuiteProcess, info: Case): Promise<void> {
  child.subject = subjectOf(info);
  return child.ask('setUp', info.suite, info.nameInSuite);
}

function subjectOf({ name, nameInSuite, side }: Case): string {
  return `${name.slice(0, name.length - nameInSuite.length)}case ${quote(nameInSuite)}${side ? ` of ${side}` : ''}`;
}

/** Runs `work` with a fresh process in which the case is set up. */
export async function withCase<T>(
  info: Case,
  settings: ProcessSettings,
  work: (child: SuiteProcess) => Promise<T>,
): Promise<T> {
  const child = startCase(info, settings);
  try {
    await setUp(child, info);
    const result = await work(child);
    await child.ask('tearDown');
    return result;
  } finally {
    await child.end();
  }
}

/** On one thread and one seed, so that neither the load nor a random fixture makes two sides differ. */
export function inspectCase(info: Case, settings: ProcessSettings): Promise<Findings> {
  return withCase(info, { ...settings, nodeFlags: ['--single-threaded', '--random-seed=1'] }, async (child) => {
    await child.ask('warmUp');
    return child.ask('inspect');
  });
}
