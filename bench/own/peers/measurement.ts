import { execFileSync } from 'node:child_process';
import type { RunDocument } from '../../../sim/core/documents/run.ts';
import { builtFile } from '../../../sim/host/installation.ts';

export interface Settings {
  /** A folder with the Moving AI maps and query files. Without one, a generated map stands in. */
  maps?: string | undefined;
}

/** Does some work, checks the answer, and gives one figure: a rate a second, unless its name says otherwise. */
export type Measurement = (settings: Settings) => number | Promise<number>;

/** A line of the table. `ours` and `against.figure` name measurements, whose ratio is taken within each round. */
export interface Comparison {
  work: string;
  unit: string;
  ours: string;
  against?: { name: string; figure: string };
}

export interface Group {
  /** How often it is measured unless `--rounds` says otherwise. Groups of long runs take one. */
  rounds: number;
  measurements: Record<string, Measurement>;
  comparisons(settings: Settings): Comparison[];
}

export function check(holds: boolean, what: string): void {
  if (!holds) throw new Error(`wrong answer: ${what}`);
}

/** Checks a sampled share against the true one, within five standard errors. */
export function checkShare(share: number, truth: number, n: number, what: string): void {
  check(Math.abs(share - truth) < 5 * Math.sqrt((truth * (1 - truth)) / n), `${what} is ${share}, not about ${truth}`);
}

export function timed<T>(work: () => T): [result: T, seconds: number] {
  const startMs = performance.now();
  return [work(), (performance.now() - startMs) / 1000];
}

// Extra certificates triple the start-up of every Node process, which would flatter ours beside a bare one.
const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;

export function timeNode(args: string[]): [output: string, seconds: number] {
  return timed(() =>
    execFileSync(process.execPath, args, { env, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 }),
  );
}

/** Times a whole `shufflekit` command, start-up included. */
export function timeCommand<Document = RunDocument>(
  ...args: (string | number)[]
): [document: Document, seconds: number] {
  const [output, seconds] = timeNode([builtFile('cli/main.js'), ...args.map(String), '--json']);
  return [JSON.parse(output), seconds];
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}
