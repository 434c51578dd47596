// A job's options, declared once. Its flags and help, the keys of its experiment files, the names that its function
// accepts and its options type all come from that schema. It is plain data, so that `--help` loads nothing else.
// Values stay as they were given: the job reads them, and so has one message for a flag, a key and an option.

/** How a value is written after a flag and in an experiment file. Only a program can give `code`. */
export type Shape =
  | 'text'
  | 'amount'
  | 'path'
  | 'toggle'
  | 'texts'
  /** Written as `texts`, but a second one is refused. */
  | 'onlyText'
  /** `NAME=VALUE` words, or a map. */
  | 'named'
  /** A single amount, with or without its name. */
  | 'amountOrNamed'
  /** As `named`, but values keep their spelling until the model is loaded. */
  | 'parameters'
  /** As `parameters`, with several values for each. */
  | 'ranges'
  | 'code';

export interface Option<Value = unknown> {
  shape: Shape;
  /** `--seed <text>`, or for an argument `<file>` or `[files...]`. The flag's name is also a key of experiment files. */
  flag?: string;
  help?: string;
  required?: boolean;
  /** One more spelling of its key. */
  alias?: string;
  /** The environment variable that the command falls back on. */
  env?: string;
  /** Joins the words of `texts` into one text. */
  joinedBy?: string;
  /** In `named`, a name may come again. */
  lastWins?: boolean;
  /** What is done to the parameters of `ranges`, for messages: `swept`. */
  participle?: string;
  /** The job writes this file, so it may be no input. One that is `kept` is also read, to go on from it. */
  writes?: 'kept' | 'replaced';
  /** It is written only when this other option is on. */
  writesIf?: string;
  /** Never set: it carries the type. */
  value?: Value;
}

export type Schema = Record<string, Option>;

type Optional<Of extends Schema> = { [Name in keyof Of]?: Of[Name]['value'] | undefined };
type Needed<Of extends Schema> = { [Name in keyof Of]: NonNullable<Of[Name]['value']> };
type RequiredIn<Of extends Schema> = {
  [Name in keyof Of]: Of[Name] extends { required: true } ? Name : never;
}[keyof Of];

/**
 * What the job's function takes, with the comment that each option has in the schema. A declaration file drops the
 * comments of what is spread from another file, so name that too: `OptionsOf<typeof TUNE_OPTIONS & TrialSchema>`.
 */
export type OptionsOf<Of extends Schema> = Optional<Omit<Of, RequiredIn<Of>>> & Needed<Pick<Of, RequiredIn<Of>>>;

function shaped<Usual>(shape: Shape, usual?: Partial<Option<never>>) {
  return <Value = Usual>(flag: string, help: string, more?: Partial<Option<never>>): NoInfer<Option<Value>> => ({
    shape,
    flag,
    help,
    ...usual,
    ...more,
  });
}

export const option = {
  text: shaped<string>('text'),
  amount: shaped<number | string>('amount'),
  toggle: shaped<boolean>('toggle'),
  texts: shaped<readonly string[]>('texts'),
  onlyText: shaped<string>('onlyText'),
  named: shaped<Record<string, number | string>>('named'),
  amountOrNamed: shaped<number | string | Record<string, number | string>>('amountOrNamed'),
  parameters: shaped<Record<string, unknown>>('parameters', { lastWins: true }),
  ranges: shaped<Record<string, string | readonly unknown[]>>('ranges'),
  keptFile: shaped<string>('path', { writes: 'kept' }),
  replacedFile: shaped<string>('path', { writes: 'replaced' }),
  code: <Value>(): Option<Value> => ({ shape: 'code' }),
};

export function required<Value>(optional: Option<Value>): Option<Value> & { required: true } {
  return { ...optional, required: true };
}

/** The names of the options whose files the job will write in this way. */
export function written(schema: Schema, options: Record<string, unknown>, how: Option['writes']): string[] {
  return Object.entries(schema)
    .filter(([name, { writes, writesIf = name }]) => writes === how && options[name] !== undefined && options[writesIf])
    .map(([name]) => name);
}
