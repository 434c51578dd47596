import { gzipSync } from 'node:zlib';
import type { Film } from '../core/documents/film.ts';
import { patchOf, type Reel } from '../core/film-patch.ts';
import { RunError } from '../core/input/errors.ts';
import type { Camera, Frame, Staging } from '../core/model/presentation.ts';

const MOST_FRAMES = 4000;
const MOST_CHARACTERS = { frame: 2e6, film: 12e6 };
/** Past this, frames are dropped until the film fits. The set, such as a map, comes on top. */
const MOST_PACKED_BYTES = 300_000;
const LEAST_FRAMES = 16;

interface Shot {
  step: number;
  isKept: boolean;
  json: string;
}

/** Keeps an even sample of the frames, in bounded memory however long the trial is. */
class Recorder implements Camera {
  staging: Staging = {};
  stride = 1;
  shots: Shot[] = [];
  #characters = 0;

  stage(staging: Staging): void {
    this.staging = staging;
  }

  wants(step: number): boolean {
    return step % this.stride === 0;
  }

  shoot(frame: Frame): void {
    const json = JSON.stringify(frame);
    if (json.length > MOST_CHARACTERS.frame)
      throw new RunError(`the frame of step ${frame.step} is over the limit of 2 MB`);
    this.shots.push({ step: frame.step, isKept: frame.trouble !== undefined, json });
    this.#characters += json.length;
    if (this.shots.length > MOST_FRAMES || this.#characters > MOST_CHARACTERS.film) this.thin();
  }

  thin(): void {
    this.stride *= 2;
    this.shots = this.shots.filter(
      ({ step, isKept }, index, all) => this.wants(step) || isKept || index === all.length - 1,
    );
    this.#characters = this.shots.reduce((sum, { json }) => sum + json.length, 0);
  }
}

/** Records what `play` shows to the camera. */
export async function shootFilm(play: (camera: Camera) => unknown): Promise<Film> {
  const recorder = new Recorder();
  await play(recorder);
  if (recorder.shots.length === 0) throw new RunError('no frame was shot');
  const { painter, set = null, stepSeconds } = recorder.staging;
  const setBytes = pack({ set, patches: [] }).length;
  for (;;) {
    const count = recorder.shots.length;
    const packed = pack({ set, patches: patchesOf(recorder.shots) });
    const film = { painter, stepSeconds, frames: count, stride: recorder.stride, packed: packed.toString('base64') };
    if (packed.length - setBytes <= MOST_PACKED_BYTES || count <= LEAST_FRAMES) return film;
    recorder.thin();
    if (recorder.shots.length === count) return film;
  }
}

const pack = (reel: Reel): Buffer => gzipSync(JSON.stringify(reel));

function patchesOf(shots: Shot[]): Reel['patches'] {
  let before: unknown;
  return shots.map(({ json }) => {
    const after = JSON.parse(json);
    const patch = patchOf(before, after);
    before = after;
    return patch;
  });
}
