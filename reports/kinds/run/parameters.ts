import type { AnyModel } from '../../../sim/core/model/model.ts';
import { outcomesOf } from '../../../sim/core/model/presentation.ts';
import { listParameters, type Parameter } from '../../../sim/core/parameters/list.ts';
import { settingText } from '../../../sim/core/parameters/text.ts';
import { formatNumber } from '../../../sim/core/text/numbers.ts';
import { shellCommand } from '../../commands/shell-command.ts';
import * as block from '../../render/block.ts';
import { type Block, type Cell, type Outline, strong } from '../../render/outline.ts';

const MOST_DEFAULT_CHARACTERS = 16;
// A bound so high that nobody meets it is only clutter.
const LEAST_UNMENTIONED_BOUND = 1e6;

/** What `run MODEL --help` prints. `given` is the model as it was typed. */
export function parametersOutline(model: AnyModel, given: string): Outline {
  const parameters = listParameters(model);
  const isLong = (parameter: Parameter) => defaultText(parameter).length > MOST_DEFAULT_CHARACTERS;
  const rows = parameters.map((it): Cell[] => [strong(it.name), isLong(it) ? 'below' : defaultText(it), meaning(it)]);
  const sample = parameters.find((parameter) => typeof parameter.default === 'number');
  const example = ['run', given, '--trials', '10k', ...(sample ? ['--set', `${sample.name}=${sample.default}`] : [])];
  return {
    title: model.name,
    answer: model.description ?? (parameters.length > 0 ? 'Its parameters:' : 'It has no parameters.'),
    blocks: block.all(
      rows.length > 0 && block.table(['parameter', 'default', { title: 'meaning', wrap: true }], rows),
      parameters.filter(isLong).map((it) => block.verbatim([`${it.name}=${defaultText(it)}`])),
      outcomeBlocks(model),
      block.text(
        'Change a parameter with --set, or try several values with --sweep. `shufflekit run --help` lists the flags.',
      ),
      block.verbatim([shellCommand(example)]),
    ),
  };
}

/** Outcomes that depend on a parameter with no default cannot be listed. */
function outcomeBlocks(model: AnyModel): Block[] {
  const defaults = model.params ? model.params.safeParse({}).data : {};
  const rows = Object.entries(defaults ? outcomesOf(model, defaults) : {}).flatMap(([name, info]): Cell[][] => {
    const words = [info.label, info.unit && `(${info.unit})`].filter(Boolean).join(' ');
    const text = [words, info.description].filter(Boolean).join('. ');
    return text ? [[strong(name), text]] : [];
  });
  return rows.length > 0 ? [block.table(['outcome', { title: 'meaning', wrap: true }], rows)] : [];
}

function defaultText({ default: value }: Parameter): string {
  if (value === undefined || value === '') return '-';
  return typeof value === 'number' ? formatNumber(value).replaceAll(',', '') : settingText(value);
}

function meaning({ description, choices, min, max }: Parameter): string {
  const range =
    min !== undefined && max !== undefined && max < LEAST_UNMENTIONED_BOUND
      ? `${formatNumber(min)} to ${formatNumber(max)}`
      : '';
  const allowed = choices.length > 0 ? choices.join(', ') : range;
  return [description, allowed && `[${allowed}]`].filter(Boolean).join(' ');
}
