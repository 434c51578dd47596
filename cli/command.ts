// Makes a command's flags and help from its schema.

import { type Command, Option as Flag } from 'commander';
import { InputError } from '../sim/core/input/errors.ts';
import type { OptionsOf, Schema, Shape } from '../sim/core/input/options.ts';
import type { ExperimentJob } from '../sim/jobs/run/plan/experiment.ts';
import { OUTPUT_OPTIONS, type OutputOptions } from './output.ts';
import { readRequest } from './request.ts';
import { examplesText } from './standard-output.ts';

export interface Declaration<Of extends Schema = Schema> {
  description: string;
  /** In place of the usual `[options] <arguments>`. */
  usage?: string;
  options: Of;
  examples: string[];
  /** Its `model` may be an experiment file for this job. */
  experiment?: ExperimentJob;
  /** It gives no document, and so has no `--json` or `--out`. */
  silent?: boolean;
  /** What `--help` says of itself, where `run` answers it. */
  ownHelp?: string;
  subcommands?: Record<string, [summary: string, Declaration]>;
  run(options: OptionsOf<Of>, output: OutputOptions, command: Command): Promise<void>;
}

export function defineCommand<Of extends Schema>(declaration: Declaration<Of>): Declaration {
  return declaration as unknown as Declaration;
}

const REPEATED: Shape[] = ['texts', 'onlyText', 'named', 'parameters', 'ranges'];
const collect = (word: string, earlier: string[] = []) => [...earlier, word];

export function configure(command: Command, declaration: Declaration): void {
  const { description, usage, examples, experiment, silent, ownHelp, subcommands = {} } = declaration;
  const schema: Schema = { ...declaration.options, ...(!silent && OUTPUT_OPTIONS) };
  const readers: [name: string, read: () => unknown][] = [];
  command.description(description);
  if (usage) command.usage(usage);
  for (const [name, { shape, flag, help = '', required }] of Object.entries(schema)) {
    if (flag?.startsWith('-')) {
      const saysRepeat = REPEATED.includes(shape) && shape !== 'onlyText' && !help.endsWith(')');
      const added = new Flag(flag, saysRepeat ? `${help} (may repeat)` : help);
      if (REPEATED.includes(shape)) added.argParser(collect);
      command.addOption(added.makeOptionMandatory(!!required && !experiment));
      readers.push([name, () => command.getOptionValue(added.attributeName())]);
    } else if (flag) {
      const index = command.registeredArguments.length;
      command.argument(flag, help);
      readers.push([name, () => command.processedArgs[index]]);
    }
  }
  if (ownHelp) command.helpOption(false).option('-h, --help', ownHelp);
  command.addHelpText('after', examplesText(examples));
  for (const [name, [summary, subcommand]] of Object.entries(subcommands)) {
    configure(command.command(name).summary(summary), subcommand);
  }

  command.hook('preSubcommand', (_, subcommand) => {
    const isGiven = (name: string) => command.getOptionValueSource(name) === 'cli';
    if (Object.keys(command.opts()).some(isGiven)) throw new InputError(`put the options after "${subcommand.name()}"`);
  });
  command.action(async () => {
    refuseSwallowedFlag(command);
    const words = Object.fromEntries(readers.map(([name, read]) => [name, read()]));
    const { options, explain } = await readRequest(command.name(), schema, words, experiment);
    const { json, out, ...own } = options;
    await declaration
      .run(own, { json, out } as OutputOptions, command)
      .catch((error) => Promise.reject(explain(error)));
  });
}

/** `--seed $SEED --json` with an empty variable would take the next flag for the seed. */
function refuseSwallowedFlag(command: Command): void {
  for (const flag of command.options) {
    const values = [command.getOptionValue(flag.attributeName())].flat();
    const swallowed = command.options.find(({ long }) => values.includes(long));
    if (swallowed) throw new InputError(`${flag.long} needs a value, but ${swallowed.long} follows it`);
  }
}
