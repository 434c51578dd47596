/** The input is at fault. The message names the cause and the place; the command exits 2. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** The input was fine but the work could not finish; the command exits 3. */
export class RunError extends Error {
  override readonly name = 'RunError';
  /** Stack lines in the user's own code, when that is what threw. */
  readonly frames: readonly string[];

  constructor(message: string, frames: readonly string[] = []) {
    super(message);
    this.frames = frames;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs `read`, and puts `place` in front of any input error it raises. */
export function at<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
  }
}

export const cutTo = (text: string, most: number): string => (text.length > most ? `${text.slice(0, most)}…` : text);

const MOST_QUOTED_CHARACTERS = 60;

/** A piece of the user's input, short and safe enough for a message. */
export function quote(text: string): string {
  return JSON.stringify(cutTo(text, MOST_QUOTED_CHARACTERS));
}
