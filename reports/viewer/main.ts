// The script of a page with a replay. render/html/player.ts writes the elements that it uses.
import type { Film } from '../../sim/core/documents/film.ts';
import { framesOf, type Reel } from '../../sim/core/film-patch.ts';
import { formatFixed } from '../../sim/core/text/numbers.ts';
import { arenaPainter } from './arena/painter.ts';
import { connectControls } from './controls.ts';
import type { MakePainter } from './painter.ts';
import { Playback } from './playback.ts';
import { buildReadouts, setText } from './readouts.ts';
import { shapesPainter } from './shapes-painter.ts';
import { Stage } from './stage.ts';

const PAINTERS: Record<string, MakePainter> = { shapes: shapesPainter, arena: arenaPainter };

/** A longer gap between pictures, as in a hidden tab, is not made up for. */
const MOST_GAP_SECONDS = 0.1;
/** For a game of turns, which has no pace of its own. */
const TURN_SECONDS = 0.25;

async function mount(root: HTMLElement): Promise<void> {
  const film: Film = JSON.parse(root.querySelector('script')!.textContent);
  const reel = await unpack(film.packed);
  const frames = framesOf(reel);
  const painter = await PAINTERS[film.painter ?? '']?.(reel.set as never, frames);
  const stage = painter && new Stage(root.querySelector('canvas')!, painter);
  const frameSeconds = film.stepSeconds ? film.stepSeconds * film.stride : TURN_SECONDS;
  const playback = new Playback(frames.length, frameSeconds);
  const showReadouts = buildReadouts(root, frames, painter);

  function show(index: number): void {
    const [frame, last] = [frames[index]!, frames.at(-1)!];
    const seconds = (step: number) => formatFixed(step * film.stepSeconds!, 1);
    const texts = {
      '.play': playback.isPlaying ? 'Pause' : 'Play',
      '.step': `step ${formatFixed(frame.step)} / ${formatFixed(last.step)}`,
      '.time': film.stepSeconds ? `· ${seconds(frame.step)} / ${seconds(last.step)} s` : '',
      '.trouble': frame.trouble ? `✗ ${frame.trouble}` : '',
    };
    for (const [selector, text] of Object.entries(texts)) setText(root.querySelector(selector)!, text);
    root.querySelector('input')!.valueAsNumber = index;
    root.querySelector('.zoom')?.setAttribute('aria-pressed', String(stage?.isClose));
    showReadouts(index);
    stage?.draw(frame, frames[index - 1] ?? frame);
    root.dataset.step = String(frame.step);
  }

  let lastMs: number | undefined;
  let isDue = false;
  function onFrame(nowMs: number): void {
    isDue = false;
    if (root.offsetWidth === 0) playback.isPlaying = false;
    playback.advance(Math.min((nowMs - (lastMs ?? nowMs)) / 1000, MOST_GAP_SECONDS));
    show(playback.frame);
    lastMs = playback.isPlaying ? nowMs : undefined;
    if (playback.isPlaying) changed();
  }
  function changed(): void {
    if (!isDue) requestAnimationFrame(onFrame);
    isDue = true;
  }

  connectControls(root, {
    frames,
    playback,
    stage,
    jump: film.stepSeconds ? Math.round(1 / frameSeconds) : 1,
    changed,
  });
  new ResizeObserver(changed).observe(root);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', changed);
  whenFirstSeen(root, () => {
    playback.isPlaying ||= !!stage && playback.frame === 0 && !matchMedia('(prefers-reduced-motion: reduce)').matches;
    changed();
  });
}

function unpack(base64: string): Promise<Reel> {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
}

function whenFirstSeen(element: Element, action: () => void): void {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      action();
    },
    { threshold: 0.5 },
  );
  observer.observe(element);
}

// A film is unpacked when its part of the page is first open.
for (const root of document.querySelectorAll<HTMLElement>('.player')) {
  const observer = new ResizeObserver(() => {
    if (root.offsetWidth === 0) return;
    observer.disconnect();
    mount(root).catch((error) =>
      setText(root.querySelector('.trouble')!, `This browser cannot play the replay: ${error}`),
    );
  });
  observer.observe(root);
}
