import { create } from 'xmlbuilder2';
import type { PropertyResult, PropsDocument } from '../../props/document.ts';
import { failureLines, staleText } from '../../props/failure-text.ts';
import { totalOf } from '../../sim/core/sums.ts';
import { partsOf, propsName, repeatCommand } from '../kinds/props/kind.ts';
import { visibleText } from './visible-text.ts';

// Halves of surrogate pairs and two non-characters, which XML cannot hold even escaped.
const NOT_XML = /[\p{Cs}\ufffe\uffff]/gu;

/** It passed unless it says why it failed or was skipped. */
export interface Check {
  name: string;
  failure?: string | undefined;
  skipped?: string | undefined;
  /** The kind of its failure, and all that is known of that. */
  details?: { type: string; lines: string[] } | undefined;
  notes?: string[];
  seconds?: number;
}

export interface CheckedRun {
  timing: { wallSeconds: number };
  environment: { date: string };
}

interface Suite {
  name: string;
  checks: Check[];
  seconds: number;
  seed?: string;
}

/** A property run as JUnit XML, which CI services show as a test report. */
export function propsToJunit(document: PropsDocument): string {
  const suites = partsOf(document).map((part): Suite => {
    const checks = part.properties.map((property) => checkOf(property, part));
    const seconds = document.parts ? totalOf(checks, (check) => check.seconds!) : document.timing.wallSeconds;
    return { name: propsName(part), checks, seconds, seed: part.seed };
  });
  return junitOf('shufflekit props', suites, document);
}

function checkOf(property: PropertyResult, document: PropsDocument): Check {
  const { name, failure, doubt, stale = [], timing } = property;
  const check = { name, seconds: timing.seconds, skipped: doubt && `Inconclusive. ${doubt}` };
  if (!failure) return { ...check, notes: stale.map(staleText) };
  const lines = [...failureLines(property, failure), '', `To repeat it: ${repeatCommand(document, name, failure)}`];
  return { ...check, failure: failure.message.split('\n')[0], details: { type: failure.reason, lines } };
}

export function checksToJunit(command: string, checks: Check[], run: CheckedRun): string {
  const name = `shufflekit ${command}`;
  return junitOf(name, [{ name, checks, seconds: run.timing.wallSeconds }], run);
}

function junitOf(title: string, suites: Suite[], { timing, environment }: CheckedRun): string {
  const all = suites.flatMap(({ checks }) => checks);
  const root = create({ version: '1.0', encoding: 'UTF-8' }).ele(
    'testsuites',
    totalsOf(title, all, timing.wallSeconds),
  );
  const timestamp = environment.date.slice(0, 19);
  for (const { name, checks, seconds, seed } of suites) {
    const totals = totalsOf(name, checks, seconds);
    const suite = root.ele('testsuite', { ...totals, skipped: countOf(checks, 'skipped'), timestamp });
    if (seed !== undefined) suite.ele('properties').ele('property', { name: 'seed', value: xmlLine(seed) });
    for (const { name, failure, skipped, details, notes = [], seconds } of checks) {
      const testcase = suite.ele('testcase', {
        name: xmlLine(name),
        classname: totals.name,
        time: seconds?.toFixed(3),
      });
      for (const note of notes) testcase.ele('system-out').txt(xmlLine(note));
      if (skipped !== undefined) testcase.ele('skipped', { message: xmlLine(skipped) });
      if (failure === undefined) continue;
      const element = testcase.ele('failure', { type: details?.type, message: xmlLine(failure) });
      if (details) element.txt(details.lines.map(xmlLine).join('\n'));
    }
  }
  return `${root.end({ prettyPrint: true, wellFormed: true })}\n`;
}

function totalsOf(name: string, checks: Check[], seconds: number) {
  const failures = countOf(checks, 'failure');
  return { name: xmlLine(name), tests: checks.length, failures, errors: 0, time: seconds.toFixed(3) };
}

const countOf = (checks: Check[], kind: keyof Check) => checks.filter((check) => check[kind] !== undefined).length;

function xmlLine(text: string): string {
  const spelled = visibleText(text).replace(NOT_XML, (character) => `\\u${character.charCodeAt(0).toString(16)}`);
  // xmlbuilder2 leaves anything shaped like an entity as it is, so `&nbsp;` in a name would break the file.
  return spelled.replaceAll('&', '&amp;');
}
