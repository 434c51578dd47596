import type { AnyModel } from '../../../sim/core/model/model.ts';
import { outcomesOf } from '../../../sim/core/model/presentation.ts';
import { listParameters, type Parameter } from '../../../sim/core/parameters/list.ts';
import { settingText } from '../../../sim/core/parameters/text.ts';
import { formatNumber } from '../../../sim/core/text/numbers.ts';
import { shellCommand } from '../../commands/shell-command.ts';
import type { Block, Cell, Outline } from '../../render/outline.ts';

const MOST_DEFAULT_CHARACTERS = 16;
// A bound so high that nobody meets it is only clutter.
const LEAST_UNMENTIONED_BOUND = 1e6;

/** What `run MODEL --help` prints. `given` is the model as it was typed. */
export function parametersOutline(model: AnyModel, given: string): Outline {
  const parameters = listParameters(model);
  const isLong = (parameter: Parameter) => defaultText(parameter).length > MOST_DEFAULT_CHARACTERS;
  const rows = parameters.map((it): Cell[] => [
    { text: it.name, tone: 'strong' },
    isLong(it) ? 'below' : defaultText(it),
    meaning(it),
  ]);
  const sample = parameters.find((parameter) => typeof parameter.default === 'number');
  const example = ['run', given, '--trials', '10k', ...(sample ? ['--set', `${sample.name}=${sample.default}`] : [])];
  return {
    title: model.name,
    answer: model.description ?? (parameters.length > 0 ? 'Its parameters:' : 'It has no parameters.'),
    blocks: [
      ...(rows.length > 0
        ? [
            {
              type: 'table' as const,
              columns: [{ title: 'parameter' }, { title: 'default' }, { title: 'meaning', wrap: true as const }],
              rows,
            },
          ]
        : []),
      ...parameters
        .filter(isLong)
        .map((it) => ({ type: 'verbatim' as const, lines: [`${it.name}=${defaultText(it)}`] })),
      ...outcomeBlocks(model),
      {
        type: 'text',
        text: 'Change a parameter with --set, or try several values with --sweep. `shufflekit run --help` lists the flags.',
      },
      { type: 'verbatim', lines: [shellCommand(example)] },
    ],
  };
}

/** Outcomes that depend on a parameter with no default cannot be listed. */
function outcomeBlocks(model: AnyModel): Block[] {
  const defaults = model.params ? model.params.safeParse({}).data : {};
  const rows = Object.entries(defaults ? outcomesOf(model, defaults) : {}).flatMap(([name, info]): Cell[][] => {
    const words = [info.label, info.unit && `(${info.unit})`].filter(Boolean).join(' ');
    const text = [words, info.description].filter(Boolean).join('. ');
    return text ? [[{ text: name, tone: 'strong' }, text]] : [];
  });
  return rows.length > 0
    ? [{ type: 'table', columns: [{ title: 'outcome' }, { title: 'meaning', wrap: true }], rows }]
    : [];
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
