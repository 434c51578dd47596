// The process in which a case is measured. Thousands are started in a long comparison, so it imports very little.

import { messageOf, RunError } from '../../../sim/core/input/errors.ts';
import { userFrames } from '../../../sim/host/user-code/import-bundle.ts';
import { type Commands, commands } from './commands.ts';
import { HELD } from './held.ts';
import { processorSeconds, unqueuedSeconds } from './process-meters.ts';

export interface Request {
  command: keyof Commands;
  args: unknown[];
}

export interface Failure {
  name: string;
  message: string;
  frames: readonly string[];
}

export type Reply = { value: unknown; spentSeconds: number } | { failure: Failure };

function failureOf(error: unknown): Failure {
  const frames = error instanceof RunError ? error.frames : userFrames(error);
  return { name: error instanceof Error ? error.name : 'Error', message: messageOf(error), frames };
}

function reply(message: Reply): void {
  process.send!(message, undefined, undefined, (error) => error && process.exit(1));
}

// What starting and the commands so far would have taken on an idle machine.
let spentSeconds = processorSeconds();

process.on('message', async ({ command, args }: Request) => {
  const before = unqueuedSeconds();
  const value = await Reflect.apply(commands[command], undefined, args);
  spentSeconds += Math.max(unqueuedSeconds() - before, 0);
  reply({ value, spentSeconds });
});
// This also catches what a case throws from a timer, or leaves in a promise that nobody awaits.
for (const event of ['uncaughtException', 'unhandledRejection']) {
  process.on(event, (error) => error === HELD || reply({ failure: failureOf(error) }));
}
process.on('disconnect', () => process.exit());
