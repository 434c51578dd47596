import { dirname } from 'node:path';
import {
  countVerdicts,
  type PropertyFailure,
  type PropertyResult,
  type PropsDocument,
} from '../../../props/document.ts';
import { codeLines, failureLead, STATUS_WORDS, valueLines } from '../../../props/failure-text.ts';
import { DEFAULT_TIMEOUT_SECONDS } from '../../../props/options.ts';
import { valueAt } from '../../../sim/core/parameters/list.ts';
import { formatCount, formatFixed, formatSeconds } from '../../../sim/core/text/numbers.ts';
import { setWords } from '../../commands/setting-words.ts';
import { type Flags, shellCommand } from '../../commands/shell-command.ts';
import { type Kind, type Picture, type Table, tableOf } from '../../kind.ts';
import * as block from '../../render/block.ts';
import { html } from '../../render/html/markup.ts';
import { playerHtml } from '../../render/html/player.ts';
import { type Block, type Cell, type Outline, right } from '../../render/outline.ts';
import { coverageBlocks, pastedTest, proofBlocks, staleBlocks, storyBlock, witnessBlocks } from './game-blocks.ts';

type Request = Pick<PropsDocument, 'file' | 'files' | 'store' | 'game'> & {
  timeoutSeconds?: number | string | undefined;
};

export const props: Kind<PropsDocument> = {
  outline: propsOutline,
  table: propsTable,
  pictures: replays,
  provenance: (document) => ({ facts: [['Seed', document.seed]], commands: [propsCommand(document)] }),
};

export function propsOutline(document: PropsDocument): Outline {
  const { properties, seed, timing, game } = document;
  const parts = partsOf(document);
  const table: Block = block.table(
    [
      'status',
      right(properties.every(isSettledByStates) ? '' : game ? 'plays' : 'runs'),
      right(properties.some(({ storedRuns }) => storedRuns > 0) ? 'stored' : ''),
      { title: 'property', wrap: true },
    ],
    properties.map(propertyRow),
  );
  const runs = parts.reduce((sum, part) => sum + runsOf(part), 0);
  // What the states of a game settle takes no plays.
  const effort = game && runs === 0 && !document.partial ? '' : `after ${formatCount(runs, game ? 'play' : 'run')} `;
  return {
    title: `Properties: ${propsName(document)}`,
    answer:
      document.headline ??
      `${verdictOf(document)}, ${document.partial ? 'interrupted ' : ''}${effort}in ${formatSeconds(timing.wallSeconds)} with seed ${seed}.`,
    blocks: [
      table,
      ...properties.flatMap(staleBlocks),
      ...parts.flatMap((part) => part.properties.flatMap((property) => failureBlocks(part, property))),
      ...properties.flatMap(witnessBlocks),
      ...parts.flatMap((part): Block[] => {
        const coverage = [...proofBlocks(part), ...coverageBlocks(part)];
        return document.parts && coverage.length > 0 ? [block.heading(part.file!), ...coverage] : coverage;
      }),
    ],
  };
}

function verdictOf({ properties, passed, failed, states }: PropsDocument): string {
  const all = formatCount(properties.length, 'property', 'properties');
  const open = properties.length - passed - failed;
  if (states !== undefined && properties.every(({ proved }) => proved))
    return `Proved: ${all} over ${formatCount(states, 'state')}`;
  if (failed === 0) return open > 0 ? `Inconclusive: ${formatFixed(open)} of ${all}` : `Passed: ${all}`;
  return `Failed: ${formatFixed(failed)} of ${all}${open > 0 ? `, with ${formatFixed(open)} inconclusive` : ''}`;
}

/** Each play of a game checks all its invariants. */
function runsOf({ game, properties }: PropsDocument): number {
  const runs = properties.map((it) => it.runs + it.storedRuns + (it.exampleRuns ?? 0));
  return game ? Math.max(...runs) : runs.reduce((sum, count) => sum + count, 0);
}

export function propsName({ file, files }: PropsDocument): string {
  return files?.join(' ') ?? file ?? "shufflekit's catalogue";
}

/** The command that made the document. */
function propsCommand(document: PropsDocument): string {
  const { filter, seed, runs, seconds, store } = document;
  // All the games of a run were given the same settings.
  const game = partsOf(document)[0]?.game;
  return commandWith({ ...document, game }, filter, { seed, runs, seconds, states: game?.mostStates, store });
}

/** The command that goes straight to one property's failure. */
export function repeatCommand(request: Request, name: string, { repeat, storeFile }: PropertyFailure): string {
  // No argument can hold a NUL or half a surrogate pair, and a part of the name selects it too.
  const filter = name.split(/[\0\p{Cs}]/u).reduce((longest, part) => (part.length > longest.length ? part : longest));
  return commandWith(request, [filter], repeat ?? { store: storeFile ? dirname(storeFile) : request.store });
}

function commandWith(
  { file, files = [file ?? '--built-in'], timeoutSeconds, game }: Request,
  filter: readonly string[],
  flags: Flags,
): string {
  return shellCommand([
    'props',
    ...files,
    ...(game?.changed ?? []).flatMap((name) =>
      setWords(name, valueAt(game!.params, name), !!game!.ambiguous?.includes(name)),
    ),
    { filter, ...flags, timeout: timeoutSeconds !== DEFAULT_TIMEOUT_SECONDS && timeoutSeconds },
  ]);
}

/** Such a verdict rests on no count of plays. */
function isSettledByStates({ proved, failure, witness }: PropertyResult): boolean {
  return Boolean(proved || (failure ?? witness)?.shortest);
}

function propertyRow(property: PropertyResult): Cell[] {
  const { name, runs, status, storedRuns, failure, proved, witness } = property;
  return [
    failure
      ? { text: STATUS_WORDS[failure.reason], tone: 'bad' }
      : { text: witness ? 'reached' : proved ? 'proved' : status, tone: status === 'passed' ? 'good' : 'warning' },
    isSettledByStates(property) ? '' : formatFixed(runs),
    storedRuns > 0 ? formatFixed(storedRuns) : '',
    name,
  ];
}

function failureBlocks(document: PropsDocument, property: PropertyResult): Block[] {
  const { name, counterexample, failure } = property;
  if (!failure) return [];
  const cause = [
    ...failure.message.split('\n'),
    ...valueLines(failure.values),
    ...failure.frames.map((frame) => `  ${frame}`),
  ];
  const test = pastedTest(document, property);
  const kept = failure.storeFile === undefined ? '' : `It is kept in ${failure.storeFile}. `;
  return block.all(
    block.heading(property.file === undefined ? name : `${property.file} > ${name}`),
    block.text(failureLead(property, failure), 'bad'),
    failure.story && storyBlock(failure.story, 'bad'),
    block.verbatim(counterexample === null || failure.story ? cause : [...codeLines(property), '', ...cause]),
    test && [block.text('As a test:'), block.copyable(test)],
    block.text(`${kept}To repeat it:`),
    block.verbatim([repeatCommand(document, name, failure)]),
  );
}

/** A document for each file, as a run of that file alone would have made it. */
export function partsOf(document: PropsDocument): PropsDocument[] {
  const { parts, files: _, ...shared } = document;
  if (!parts) return [document];
  return parts.map((part) => {
    const properties = document.properties.filter(({ file }) => file === part.file);
    const named = properties.map((property) => ({ ...property, name: nameInFile(property) }));
    return { ...shared, ...part, properties: named, ...countVerdicts(properties) };
  });
}

export function nameInFile({ name, file }: PropertyResult): string {
  return file === undefined ? name : name.slice(`${file} > `.length);
}

function propsTable({ seed, properties }: PropsDocument): Table {
  const records = properties.map(({ name, failure, timing, ...result }) => {
    return { property: name, seed, ...result, ...timing, reason: failure?.reason, message: failure?.message };
  });
  const ofFailure = ['reason', 'counterexample', 'message'] as const;
  return tableOf(records, ['property', 'status', 'seed', 'runs', 'storedRuns', 'seconds', ...ofFailure]);
}

/** A player for each failure of a game, and for each goal that was reached. */
function replays({ properties }: PropsDocument): Picture[] {
  const filmed = properties.filter(
    ({ failure, witness }) => (failure ?? witness)?.film || (failure ?? witness)?.filmFault,
  );
  filmed.sort((one, other) => Number(!one.failure) - Number(!other.failure));
  const takes = filmed.map(({ name, failure, witness }, index) => {
    const { film, filmFault } = failure ?? witness!;
    const body = film
      ? playerHtml(film, `Replay of: ${name}`)
      : html`<p class="notice">There is no replay: ${filmFault}.</p>`;
    const ending =
      (failure?.reason === 'hung' || failure?.reason === 'crashed') && `, up to the move that ${failure.reason}`;
    return html`<details class="take" ${index === 0 && 'open'}><summary>The play that ${failure ? 'fails' : 'reaches'} “${name}”${ending}.</summary>${body}</details>`;
  });
  return takes.length > 0 ? [html`${takes}`] : [];
}
