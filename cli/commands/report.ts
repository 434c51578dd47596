import type { Command } from 'commander';
import type { Document } from '../../reports/kinds.ts';
import { InputError } from '../../sim/core/input/errors.ts';
import { notify } from '../exit.ts';
import { addExamples } from '../help.ts';
import { addOutputOptions, extensionOf, jsonText, type OutputOptions, writeReports } from '../output.ts';
import { print, terminalOptions } from '../standard-output.ts';

interface ReportFlags extends OutputOptions {
  title?: string;
}

const MOST_RESULTS = 100;

export default function defineReport(command: Command): void {
  command
    .description('Render stored results. Two runs of one model are set side by side, with their differences.')
    .argument('<result...>', 'files stored with --out FILE.json; - is standard input')
    .option('--title <text>', 'the heading of an HTML page');
  addOutputOptions(command).action(async (paths: string[], { json, out = [], title }: ReportFlags) => {
    if (paths.length > MOST_RESULTS) {
      throw new InputError(`one report takes up to ${MOST_RESULTS} results, not ${paths.length}`);
    }
    const { readResult } = await import('../../reports/check-document.ts');
    const documents = await compareIfAlike(paths.map((path) => readResult(path)));
    if (documents.length > 1 && (json || out.some((path) => extensionOf(path) === '.json'))) {
      throw new InputError('JSON holds one document: give one result, or two runs of one model');
    }
    const { terminalReport } = await import('../../reports/render/text-report.ts');
    print(json ? jsonText(documents[0]) : terminalReport(documents, terminalOptions()));
    await writeReports(documents, out, { title });
  });
  addExamples(command, [
    'shufflekit report result.json --out result.html --out result.csv',
    'shufflekit report before.json after.json',
  ]);
}

async function compareIfAlike(documents: Document[]): Promise<Document[]> {
  const [first, second] = documents;
  if (documents.length !== 2 || first?.kind !== 'run' || second?.kind !== 'run') return documents;
  const { differenceOf, obstacleToComparing } = await import('../../sim/jobs/compare/compare-runs.ts');
  const obstacle = obstacleToComparing(first, second);
  if (!obstacle) return [differenceOf(first, second)];
  if (first.model === second.model) notify(`The runs are not compared: ${obstacle}.`);
  return documents;
}
