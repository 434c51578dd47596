import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { InputError, RunError } from '../../../sim/core/input/errors.ts';
import { scratchFolder } from '../../../sim/host/user-code/bundle.ts';
import { EXPOSE_COLLECTOR } from '../child/collect-garbage.ts';
import { MARK_FUNCTION } from '../child/marks.ts';
import { startCase } from '../measure/start-case.ts';
import type { ProcessSettings, SuiteProcess } from '../measure/suite-process.ts';
import type { Case } from '../suites/open-suite.ts';

const VALGRIND = [
  'valgrind',
  '--command-line-only=yes',
  '--tool=callgrind',
  '--quiet',
  '--vgdb=no',
  // Most of a run is spent translating code that runs once, and on detail that nobody reads.
  '--vex-iropt-level=1',
  '--separate-recs=1',
  '--read-inline-info=no',
  // V8 writes code as it runs.
  '--smc-check=all-non-file',
  `--dump-before=${MARK_FUNCTION}`,
];
// Nothing may depend on the clock, on chance or on another thread.
const PREDICTABLE = [
  '--predictable',
  '--hash-seed=1',
  '--random-seed=1',
  '--no-minor-gc-task',
  '--no-incremental-marking',
];
// Garbage is collected between batches, and the heap is large enough for none to be within one. A collection costs by
// what is alive at that instant, and like calls meet it at the same instant each time: 3% more work could read as 35%.
const ROOMY = [
  EXPOSE_COLLECTOR,
  '--min-semi-space-size=128',
  '--max-semi-space-size=128',
  '--initial-old-space-size=1024',
];

// valgrind is this much slower at the least. A case that hangs was found before, at full speed.
const PATIENCE = 20;

export interface BatchCount {
  perCall: number;
  /** All that the process did meanwhile, the preparing of calls included. */
  spent: number;
}

export async function requireValgrind(): Promise<void> {
  await promisify(execFile)('valgrind', ['--version']).catch(() => {
    throw new InputError(
      '--measure instructions needs valgrind on the PATH. Install it with `sudo apt-get install valgrind` (Debian, ' +
        "Ubuntu, GitHub's Linux runners), `sudo dnf install valgrind` or `apk add valgrind`. On macOS and Windows, " +
        'run in a Linux container, or use --measure time.',
    );
  });
}

/** A process under valgrind, which writes a numbered file at each mark: the instructions since the one before. */
export class Counter {
  readonly child: SuiteProcess;
  readonly #files = join(scratchFolder(), randomUUID());
  #marks = 0;

  constructor(first: Case, settings: ProcessSettings) {
    const under = [...VALGRIND, `--callgrind-out-file=${this.#files.replaceAll('%', '%%')}`];
    const timeoutSeconds = settings.timeoutSeconds * PATIENCE;
    this.child = startCase(first, { ...settings, timeoutSeconds, under, nodeFlags: [...PREDICTABLE, ...ROOMY] });
  }

  /** Drops whatever marks the user's own code has made so far. */
  skipMarks(): void {
    this.#readMarks();
  }

  async count(calls: number): Promise<BatchCount> {
    const marked = await this.child.ask('runMarked', calls);
    const counts = this.#readMarks();
    if (counts.length !== 2 * marked.stretches || !counts.every(Number.isFinite)) {
      throw new RunError(
        `${this.child.subject} cannot be counted: it calls os.getPriority, or valgrind wrote no count`,
      );
    }
    const inside = counts.reduce((total, count, index) => total + (index % 2) * count, 0);
    const outside = counts.reduce((total, count) => total + count, 0) - inside;
    return { perCall: inside / marked.calls, spent: inside + outside };
  }

  #readMarks(): number[] {
    const counts: number[] = [];
    for (; ; this.#marks++) {
      const path = `${this.#files}.${this.#marks + 1}`;
      if (!existsSync(path)) return counts;
      counts.push(Number(/^(?:summary|totals): (\d+)/m.exec(readFileSync(path, 'latin1'))?.[1]));
      rmSync(path);
    }
  }
}
