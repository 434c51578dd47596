import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { replayCommandFor, runCommand } from '../../reports/commands/run-commands.ts';
import { visibleText } from '../../reports/render/visible-text.ts';
import { readJson } from '../../sim/core/input/written.ts';
import { defineModel, z } from '../../sim/index.ts';
import { RUN_OPTIONS } from '../../sim/jobs/run/options.ts';
import { resolvePoints } from '../../sim/jobs/run/plan/resolve-points.ts';
import { readAssignments } from '../request.ts';

const TRAPS = [
  ...' ,[]{}"\'\\$`!*=:#\n\t\0\x7f\x85\u202e\ud800é',
  '..',
  '1',
  '008',
  '1.10',
  '1k',
  'null',
  'None',
  'yes',
  'a',
];
const text = fc.oneof(fc.string({ unit: fc.constantFrom(...TRAPS), maxLength: 4 }), fc.string({ unit: 'binary' }));
const number = fc.oneof(fc.integer(), fc.double({ noNaN: true, noDefaultInfinity: true }));
const few = (item) => fc.array(item, { maxLength: 3 });
const CHOICES = ['none', 'null', 'a', 'A', '1..2', 'a, b', ' a', '1'];

/** For each parameter, its schema and its values. */
const KINDS = {
  text: [z.string(), text],
  number: [z.number(), number],
  flag: [z.boolean().nullable(), fc.option(fc.boolean())],
  maybe: [z.string().nullable(), fc.option(text)],
  choice: [z.enum(CHOICES).nullable(), fc.option(fc.constantFrom(...CHOICES))],
  either: [z.union([z.string(), z.number(), z.literal('auto')]), fc.oneof(text, number)],
  texts: [z.array(z.string().nullable()), few(fc.option(text))],
  numbers: [z.union([z.number(), z.array(z.number())]), fc.oneof(number, few(number))],
  table: [z.array(z.array(z.string())), few(few(text))],
  items: [z.array(z.object({ name: z.string() })), few(fc.record({ name: text }))],
  prices: [z.record(z.string(), z.string()), fc.dictionary(text, text, { maxKeys: 2 })],
  anything: [z.unknown(), fc.oneof(text, number, fc.jsonValue({ maxDepth: 2 }))],
};
const shape = Object.fromEntries(Object.entries(KINDS).map(([name, [schema]]) => [name, schema.optional()]));
const model = defineModel({ name: 'kinds', params: z.object(shape), trial: () => ({}) });

const anyRun = fc.constantFrom(...Object.keys(KINDS)).chain((name) =>
  fc.record({
    name: fc.constant(name),
    values: fc.uniqueArray(KINDS[name][1], { minLength: 1, maxLength: 3, selector: (value) => JSON.stringify(value) }),
    seed: text.filter((seed) => !/[\0\p{Surrogate}]/u.test(seed)),
  }),
);

/** The words that bash passes on for each command. One shell serves them all, for speed. */
function wordsInShell(commands) {
  const input = `shufflekit() { printf '%s\\0' "$@" END; }\n${commands.join('\n')}\n`;
  const output = execFileSync('bash', { input, encoding: 'utf8', env: { ...process.env, LC_ALL: 'C' } });
  return output.split('\0END\0', commands.length).map((words) => words.split('\0'));
}

function read(words) {
  const after = (flag) => words.filter((_, index) => words[index - 1] === flag);
  const [params, sweep] = [
    readAssignments(RUN_OPTIONS.params, after('--set')),
    readAssignments(RUN_OPTIONS.sweep, after('--sweep')),
  ];
  return { seed: after('--seed')[0], points: resolvePoints(model, params, sweep).points };
}

test('through a real shell, the printed commands give the same seed and parameters, whatever they are', () => {
  const cases = fc.sample(anyRun, { seed: 1, numRuns: 400 }).flatMap(({ name, values, seed }) => {
    const exact = readJson(JSON.stringify(values));
    const resolved = resolvePoints(model, ...(values.length > 1 ? [{}, { [name]: exact }] : [{ [name]: exact[0] }]));
    const points = JSON.parse(JSON.stringify(values.map((value) => ({ [name]: value }))));
    expect(resolved.points).toEqual(points);
    const results = points.map((params) => ({ params, trials: 1, metrics: {} }));
    const document = { ...resolved, model: 'kinds.ts', seed, confidence: 0.95, results };
    return [
      { command: runCommand(document), seed, points },
      { command: replayCommandFor(document, points.length - 1, 0), seed, points: points.slice(-1) },
    ];
  });
  // As a report prints them.
  const passed = wordsInShell(cases.map(({ command }) => visibleText(command)));
  expect(passed).toHaveLength(800);
  for (const [index, { command, seed, points }] of cases.entries()) {
    expect(read(passed[index]), command).toEqual({ seed, points });
  }
});
