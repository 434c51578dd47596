import { expect, test } from 'vitest';
import { compareChecks, compareOutline } from '../../reports/kinds/compare.ts';
import { sample } from '../../reports/testing/samples.ts';
import { decide } from './verdict.ts';

test.each([
  [['same', 'improved'], {}, 'Passed'],
  [['same', 'regressed'], {}, 'Failed'],
  [['same', 'regressed'], { accept: ['REGR'] }, 'Accepted'],
  [['same', 'regressed'], { accept: ['same'] }, 'Failed'],
  [['same'], { removed: ['old'] }, 'Failed'],
  [['same'], { removed: ['old'], accept: ['old'] }, 'Accepted'],
  [['same'], { removed: ['old', 'gone'], accept: ['old'] }, 'Failed'],
  [['same', 'inconclusive'], {}, 'Inconclusive'],
  [['inconclusive'], { strict: true }, 'Failed'],
  [['inconclusive'], { strict: true, accept: ['inc'] }, 'Inconclusive'],
  [[], {}, 'Failed'],
  [[], { removed: ['old'], accept: ['old'] }, 'Failed'],
])('%j with %j is %s in every report', (verdicts, { removed = [], accept = [], strict = false }, heading) => {
  const stored = sample('compare');
  const cases = verdicts.map((verdict) => ({ ...stored.cases[0], name: verdict, verdict }));
  const document = { ...stored, cases, added: [], removed, ...decide({ cases, missed: removed, accept, strict }) };
  const checks = compareChecks(document);
  expect(document).toMatchObject({ outcome: heading.toLowerCase(), passed: heading !== 'Failed' });
  expect(compareOutline(document).answer.split(':')[0]).toBe(heading);
  expect(checks.some(({ failure }) => failure)).toBe(heading === 'Failed');
  expect(checks.every(({ failure, skipped }) => !failure && !skipped)).toBe(heading === 'Passed');
});
