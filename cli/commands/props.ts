import type { Command } from 'commander';
import type { PropertyResult } from '../../props/document.ts';
import { shellWord } from '../../reports/commands/shell-command.ts';
import { checkWritable } from '../../sim/host/files/files.ts';
import { withRelativePaths } from '../../sim/host/files/relative-paths.ts';
import { readParameters } from '../assignments.ts';
import { despiteUnwritten, failCheck, notify } from '../exit.ts';
import { addExamples, collect, WORKERS_HELP } from '../help.ts';
import { addOutputOptions, emit, type OutputOptions, writeOutput } from '../output.ts';
import { withProgress } from '../progress.ts';

interface PropsFlags extends OutputOptions {
  builtIn?: boolean;
  filter?: string[];
  set?: string[];
  runs?: string;
  seconds?: string;
  seed?: string;
  workers?: string;
  timeout?: string;
  store?: string;
  junit?: string;
}

export default function defineProps(command: Command): void {
  command
    .description(
      'Check properties on random inputs, or search a game for bugs, and shrink what fails. Exits 1 if anything does.',
    )
    .argument('[files...]', 'properties or games: files, folders and globs (default: every *.props.* file here)')
    .option('--built-in', "check the catalogue of shufflekit's own engines")
    .option('--filter <text>', 'only the properties whose names contain this (may repeat)', collect)
    .option('--set <name=value>', "change a game's parameter (may repeat)", collect)
    .option(
      '--runs <amount>',
      'inputs for each property, or plays of a game (default: 100 or 20,000, or what --seconds allows)',
    )
    .option('--seconds <seconds>', 'keep trying for this long, shared among the properties')
    .option('--seed <text>', 'the same seed gives the same inputs (default: drawn at random)')
    .option('--workers <count>', WORKERS_HELP)
    .option('--timeout <seconds>', 'a property has hung when one input or step takes this long (default: 10)')
    .option('--store <folder>', 'keep counterexamples here, and try them first on later runs')
    .option('--junit <file>', 'also write a JUnit XML report');
  addOutputOptions(command).action(check);
  addExamples(command, [
    'shufflekit props --built-in --filter poker --runs 1000',
    'shufflekit props examples/inventory.props.ts --seconds 600',
    'shufflekit props examples/crypt.ts --set bug=true',
    'shufflekit props examples/inventory.props.ts --store out/counterexamples --junit out/props.xml',
  ]);
}

async function check(file: string[], flags: PropsFlags): Promise<void> {
  const { junit, store, timeout, seconds } = flags;
  const params = readParameters('--set', flags.set);
  if (junit !== undefined) checkWritable(junit);
  const { runProps } = await import('../../props/run-props.ts');
  const { storeOf } = await import('../../props/runner/store.ts');
  const { nameInFile } = await import('../../reports/kinds/props/kind.ts');
  const { propsOutline, repeatCommand } = await import('../../reports/kinds/props/kind.ts');

  // A soak may be cut short, so it tells of each failure at once.
  function onFailure(property: PropertyResult): void {
    if (seconds === undefined) return;
    const { failure, file: part } = property;
    const request = {
      file: part ?? file[0],
      store: store && part ? storeOf(store, part) : store,
      timeoutSeconds: timeout,
    };
    const command = repeatCommand(request, nameInFile(property), failure!);
    const settings = (flags.set ?? []).map((word) => ` --set ${shellWord(word)}`).join('');
    notify(`Failed (${failure!.message.split('\n')[0]}): ${command}${settings}`);
  }

  const document = await withProgress('runs', (control) =>
    despiteUnwritten(runProps({ ...flags, ...control, file, params, onFailure, onNotice: notify })),
  );
  if (document.passed < document.properties.length) failCheck();
  await emit(document, propsOutline, flags);
  if (junit === undefined) return;
  await writeOutput(junit, async () =>
    (await import('../../reports/render/junit.ts')).propsToJunit(withRelativePaths(document)),
  );
}
