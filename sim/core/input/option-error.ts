import { InputError } from './errors.ts';

/** An input error that knows which option is at fault, so that an experiment file can add its line. */
export class OptionError extends InputError {
  /** `trials`, or for a parameter `params.map.density`. */
  readonly option: string;

  constructor(option: string, message: string) {
    super(message);
    this.option = option;
  }
}

/** Runs `read`, and blames `option` for any input error it raises. */
export function blaming<T>(option: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const unblamed = error instanceof InputError && !(error instanceof OptionError);
    throw unblamed ? new OptionError(option, error.message) : error;
  }
}
