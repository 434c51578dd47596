import type { PropertyResult } from '../../props/document.ts';
import { PROPS_OPTIONS } from '../../props/options.ts';
import { shellWord } from '../../reports/commands/shell-command.ts';
import { withRelativePaths } from '../../sim/host/files/relative-paths.ts';
import { defineCommand } from '../command.ts';
import { despiteUnwritten, failCheck, notify } from '../exit.ts';
import { emit, JUNIT_OPTION, writeOutput } from '../output.ts';
import { withProgress } from '../progress.ts';

export const props = defineCommand({
  description:
    'Check properties on random inputs, or search a game for bugs, and shrink what fails. Exits 1 if anything does.',
  examples: [
    'shufflekit props --built-in --filter poker --runs 1000',
    'shufflekit props examples/inventory.props.ts --seconds 600',
    'shufflekit props examples/crypt.ts --set bug=true',
    'shufflekit props examples/inventory.props.ts --store out/counterexamples --junit out/props.xml',
  ],
  options: { ...PROPS_OPTIONS, ...JUNIT_OPTION },
  async run({ junit, ...options }, output, command) {
    const { file = [], store, timeout, seconds } = options;
    const { runProps } = await import('../../props/run-props.ts');
    const { storeOf } = await import('../../props/runner/store.ts');
    const { nameInFile, propsOutline, repeatCommand } = await import('../../reports/kinds/props/kind.ts');

    // A soak may be cut short, so it tells of each failure at once.
    function onFailure(property: PropertyResult): void {
      if (seconds === undefined) return;
      const { failure, file: part } = property;
      const request = {
        file: part ?? file[0],
        store: store && part ? storeOf(store, part) : store,
        timeoutSeconds: timeout,
      };
      const repeat = repeatCommand(request, nameInFile(property), failure!);
      const settings = (command.opts().set ?? []).map((word: string) => ` --set ${shellWord(word)}`).join('');
      notify(`Failed (${failure!.message.split('\n')[0]}): ${repeat}${settings}`);
    }

    const document = await withProgress('runs', (control) =>
      despiteUnwritten(runProps({ ...options, ...control, onFailure, onNotice: notify })),
    );
    if (document.passed < document.properties.length) failCheck();
    await emit(document, propsOutline, output);
    if (junit === undefined) return;
    await writeOutput(junit, async () =>
      (await import('../../reports/render/junit.ts')).propsToJunit(withRelativePaths(document)),
    );
  },
});
