import { parseAmount, parseConfidence, parseSeconds } from '../../../../core/input/amount.ts';
import { at, InputError } from '../../../../core/input/errors.ts';
import { drawSeed } from '../../../../core/random/stream-key.ts';
import { readTextFile } from '../../../../host/files/files.ts';
import { describeEnvironment } from '../../../../host/installation.ts';
import { findCautions } from '../../audit/cautions.ts';
import { numberedNames, readDealLog, type WantedShape } from '../../audit/deal-log.ts';
import { judgeTally } from '../../audit/judge.ts';
import { MOST_DEALS } from '../../audit/tally.ts';
import type { AuditDocument } from '../../documents.ts';
import { deckCards, parseRules } from '../../variants/rules.ts';
import type { AuditOptions } from '../options.ts';
import { auditModule, tallyShuffles } from './call-shuffle.ts';

type Findings = Pick<AuditDocument, 'seed' | 'repeatable' | 'names' | 'deals' | 'tests' | 'warnings'> & {
  cards: number;
};

const MOST_LOG_MEGABYTES = 256;
const DEFAULTS = { deals: 100_000, timeout: 10, confidence: 0.999 };
const SHUFFLE_OPTIONS = ['deals', 'seed', 'timeout'] as const;

export const isModule = (file: string): boolean => /\.[cm]?[jt]sx?$/i.test(file);

export async function auditDealer(options: AuditOptions = {}): Promise<AuditDocument> {
  const { file, shuffle } = options;
  if ((typeof file === 'string') === (typeof shuffle === 'function')) {
    throw new InputError('give either a file or a shuffle function');
  }
  const startMs = performance.now();
  const rules = parseRules({ deck: options.deck, jokers: parseAmount('jokers', options.jokers ?? 0, 0, 1) });
  const most =
    options.cards === undefined ? undefined : parseAmount('cards', options.cards, 1, deckCards(rules).length);
  const wanted = { rules, cards: most, ordered: !options.unordered };
  const confidence = parseConfidence(options.confidence ?? DEFAULTS.confidence);
  const audit = file === undefined || isModule(file) ? auditShuffle : auditLog;
  const { cards, warnings, ...findings } = await audit(options, wanted, confidence);
  return {
    format: 1,
    kind: 'audit',
    file,
    params: { cards, ordered: wanted.ordered, deck: rules.deck, jokers: rules.jokers },
    confidence,
    biased: findings.tests.some(({ biased }) => biased),
    ...findings,
    warnings: [...warnings, ...findCautions(findings.tests, audit === auditLog)],
    timing: { wallSeconds: (performance.now() - startMs) / 1000 },
    environment: describeEnvironment(),
  };
}

function auditLog(options: AuditOptions, wanted: WantedShape, confidence: number): Findings {
  const text = readTextFile(options.file!, MOST_LOG_MEGABYTES);
  const { tally, names, titleLines } = at(options.file!, () => readDealLog(text, wanted));
  const unused = SHUFFLE_OPTIONS.filter((name) => options[name] !== undefined);
  const warnings = [
    ...unused.map((name) => `--${name} is for a shuffle; a log is read once, from start to end`),
    ...titleLines.map((line) => `line ${line} holds no deal, so it was taken for a title`),
  ];
  const tests = judgeTally(tally, names, confidence);
  return { cards: tally.shape.cards, deals: tally.placings.deals, names, tests, warnings };
}

async function auditShuffle(options: AuditOptions, wanted: WantedShape, confidence: number): Promise<Findings> {
  const { file, shuffle, signal, onProgress } = options;
  const names = numberedNames(deckCards(wanted.rules).length, 0);
  const cards = wanted.cards ?? names.length;
  const deals = parseAmount('deals', options.deals ?? DEFAULTS.deals, 1, MOST_DEALS);
  const seed = String(options.seed ?? drawSeed());
  const timeoutSeconds = parseSeconds('timeout', options.timeout ?? DEFAULTS.timeout);
  const job = { shape: { ...wanted, cards }, deals, seed, names, confidence };
  function beforeDeal(deal: number): void {
    signal?.throwIfAborted();
    onProgress?.({ done: deal - 1, total: deals });
  }
  const findings = shuffle
    ? { tests: judgeTally(await tallyShuffles(async () => shuffle, job, beforeDeal), names, confidence) }
    : await auditModule(file!, job, timeoutSeconds, options);
  return { cards, seed, deals, names, ...findings, warnings: [] };
}
