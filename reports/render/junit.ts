import { create } from 'xmlbuilder2';
import type { PropsDocument } from '../../props/document.ts';
import { failureLines, staleText } from '../../props/failure-text.ts';
import { partsOf, propsName, repeatCommand } from '../kinds/props/kind.ts';
import { visibleText } from './visible-text.ts';

// Halves of surrogate pairs and two non-characters, which XML cannot hold even escaped.
const NOT_XML = /[\p{Cs}\ufffe\uffff]/gu;

/** A property run as JUnit XML, which CI services show as a test report. */
export function propsToJunit(document: PropsDocument): string {
  const root = create({ version: '1.0', encoding: 'UTF-8' }).ele('testsuites', {
    name: 'shufflekit props',
    ...totalsOf(document, document.timing.wallSeconds),
  });
  for (const part of partsOf(document)) {
    const own = part.properties.reduce((sum, { timing }) => sum + timing.seconds, 0);
    addSuite(root, part, document.parts ? own : document.timing.wallSeconds);
  }
  return `${root.end({ prettyPrint: true, wellFormed: true })}\n`;
}

function totalsOf({ properties, failed }: PropsDocument, seconds: number) {
  return { tests: properties.length, failures: failed, errors: 0, time: seconds.toFixed(3) };
}

function addSuite(root: ReturnType<typeof create>, document: PropsDocument, seconds: number): void {
  const { properties, seed, environment } = document;
  const suiteName = xmlLine(propsName(document));
  const timestamp = environment.date.slice(0, 19);
  const skipped = properties.filter(({ doubt }) => doubt).length;
  const suite = root.ele('testsuite', {
    name: suiteName,
    ...totalsOf(document, seconds),
    ...(skipped > 0 && { skipped }),
    timestamp,
  });
  suite.ele('properties').ele('property', { name: 'seed', value: xmlLine(seed) });
  for (const property of properties) {
    const { name, failure, stale = [] } = property;
    const time = property.timing.seconds.toFixed(3);
    const testcase = suite.ele('testcase', { name: xmlLine(name), classname: suiteName, time });
    for (const play of failure ? [] : stale) testcase.ele('system-out').txt(xmlLine(staleText(play)));
    if (property.doubt) testcase.ele('skipped', { message: xmlLine(`Inconclusive. ${property.doubt}`) });
    if (!failure) continue;
    const lines = [...failureLines(property, failure), '', `To repeat it: ${repeatCommand(document, name, failure)}`];
    testcase
      .ele('failure', { type: failure.reason, message: xmlLine(failure.message.split('\n')[0]!) })
      .txt(lines.map(xmlLine).join('\n'));
  }
}

/** It passed unless it says why it failed or was skipped. */
export interface Check {
  name: string;
  failure?: string;
  skipped?: string;
}

export interface CheckedRun {
  timing: { wallSeconds: number };
  environment: { date: string };
}

export function checksToJunit(command: string, checks: Check[], { timing, environment }: CheckedRun): string {
  const name = `shufflekit ${command}`;
  const count = (kind: keyof Check) => checks.filter((check) => check[kind] !== undefined).length;
  const totals = {
    name,
    tests: checks.length,
    failures: count('failure'),
    errors: 0,
    time: timing.wallSeconds.toFixed(3),
  };
  const root = create({ version: '1.0', encoding: 'UTF-8' }).ele('testsuites', totals);
  const suite = root.ele('testsuite', {
    ...totals,
    skipped: count('skipped'),
    timestamp: environment.date.slice(0, 19),
  });
  for (const check of checks) {
    const testcase = suite.ele('testcase', { name: xmlLine(check.name), classname: name });
    for (const kind of ['failure', 'skipped'] as const) {
      if (check[kind] !== undefined) testcase.ele(kind, { message: xmlLine(check[kind]) });
    }
  }
  return `${root.end({ prettyPrint: true, wellFormed: true })}\n`;
}

function xmlLine(text: string): string {
  const spelled = visibleText(text).replace(NOT_XML, (character) => `\\u${character.charCodeAt(0).toString(16)}`);
  // xmlbuilder2 leaves anything shaped like an entity as it is, so `&nbsp;` in a name would break the file.
  return spelled.replaceAll('&', '&amp;');
}
