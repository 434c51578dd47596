import { isAbsolute } from 'node:path';
import type { PropertyResult, PropsDocument } from '../../../props/document.ts';
import { valueAt } from '../../../sim/core/parameters/list.ts';

/** A vitest file, for the working folder, that fails for as long as a game's bug is there. None for a list that was cut. */
export function pastedTest(
  { file, game }: PropsDocument,
  { name, counterexample, failure }: PropertyResult,
): string[] | undefined {
  if (!game || !failure?.luck || !counterexample?.endsWith(']')) return undefined;
  const { seed, trial, matters } = failure.luck;
  const params = game.changed.map((name) => `${keyOf(name)}: ${JSON.stringify(valueAt(game.params, name))}`);
  const options = [
    ...(matters ? [`seed: ${JSON.stringify(seed)}`, `trial: ${trial}`] : []),
    ...(params.length > 0 ? [`params: { ${params.join(', ')} }`] : []),
  ];
  const path = isAbsolute(file!) || /^\.\.?[\\/]/.test(file!) ? file : `./${file}`;
  const call = `await checkMoves(game, ${counterexample}${options.length > 0 ? `, { ${options.join(', ')} }` : ''});`;
  return [
    'import { checkMoves } from "shufflekit/props";',
    'import { test } from "vitest";',
    `import game from ${JSON.stringify(path)};`,
    '',
    `test(${JSON.stringify(name)}, async () => {`,
    ...call.split('\n').map((line) => `  ${line}`),
    '});',
  ];
}

const keyOf = (name: string): string => (/^[A-Za-z_$][\w$]*$/.test(name) ? name : JSON.stringify(name));
