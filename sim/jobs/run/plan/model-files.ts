import { join } from 'node:path';
import type { AnyModel } from '../../../core/model/model.ts';
import type { Params } from '../../../core/parameters/resolve.ts';
import { readTextFile } from '../../../host/files/files.ts';
import { gatherFiles, MOST_FILE_MEGABYTES } from '../../../host/files/gather-files.ts';
import type { Anchored } from './experiment-paths.ts';

/** The files of all the points of a run, each read once. */
export class ModelFiles {
  readonly texts: Record<string, string> = Object.create(null);
  readonly #fromOrigin = new Set<string>();
  readonly #folder: string | undefined;

  /** `folder` is that of the experiment file, if there is one. */
  constructor(folder: string | undefined) {
    this.#folder = folder;
  }

  /** The folder that every name starts at, unless that is the working one. */
  get folder(): string | undefined {
    const { size } = this.#fromOrigin;
    return size > 0 && size === Object.keys(this.texts).length ? this.#folder : undefined;
  }

  readFor(model: AnyModel, point: Params, anchored: Anchored | undefined): void {
    const first = model.files?.(point, {}) ?? [];
    const read = (name: string) => {
      // A name that was found in a file starts where that file does.
      const mayStartThere = first.includes(name) || first.some((other) => this.#fromOrigin.has(other));
      if (mayStartThere && anchored?.startsAtOrigin(name)) this.#fromOrigin.add(name);
      return readTextFile(this.#fromOrigin.has(name) ? join(this.#folder!, name) : name, MOST_FILE_MEGABYTES);
    };
    gatherFiles(first, (texts) => model.files?.(point, texts) ?? [], this.texts, read);
  }
}
