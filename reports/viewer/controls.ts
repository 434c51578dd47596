import type { Frame } from '../../sim/core/model/presentation.ts';
import { formatFixed } from '../../sim/core/text/numbers.ts';
import type { Playback } from './playback.ts';
import type { Stage } from './stage.ts';

const MOST_JUMPS = 8;

interface Controlled {
  frames: Frame[];
  playback: Playback;
  stage: Stage | undefined;
  /** How many frames an arrow key passes. */
  jump: number;
  /** Asks for a new picture. */
  changed(): void;
}

/** Connects the buttons and keys of one player. */
export function connectControls(root: HTMLElement, { frames, playback, stage, jump, changed }: Controlled): void {
  const slider = root.querySelector('input')!;
  const speeds = root.querySelector('select')!;

  const toggle = () => playback.toggle();
  const zoom = () => {
    if (stage) stage.isClose = !stage.isClose;
  };
  const stopAt = (frame: number) => {
    playback.isPlaying = false;
    playback.seek(frame);
  };
  const [back, forward] = [-1, 1].map((by) => () => stopAt(playback.frame + by)) as [() => void, () => void];
  const hold = (isHeld: boolean) => () => {
    playback.isHeld = isHeld;
  };
  const shiftSpeed = (places: number) => {
    speeds.selectedIndex = Math.min(Math.max(speeds.selectedIndex + places, 0), speeds.length - 1);
    playback.speed = Number(speeds.value);
  };
  const keys = new Map<string, () => void>([
    [' ', toggle],
    ['ArrowLeft', jump > 1 ? () => playback.seek(playback.frame - jump) : back],
    ['ArrowRight', jump > 1 ? () => playback.seek(playback.frame + jump) : forward],
    [',', back],
    ['.', forward],
    ['Home', () => playback.seek(0)],
    ['End', () => stopAt(Infinity)],
    ['-', () => shiftSpeed(-1)],
    ['+', () => shiftSpeed(1)],
    ['=', () => shiftSpeed(1)],
    ['z', zoom],
    ['Z', zoom],
  ]);

  function on(target: EventTarget | null, name: string, action: (event: Event) => void): void {
    target?.addEventListener(name, (event) => {
      action(event);
      changed();
    });
  }
  const clicks = { '.play': toggle, canvas: toggle, '.zoom': zoom, '.back': back, '.forward': forward };
  for (const [selector, action] of Object.entries(clicks)) {
    on(root.querySelector(selector), 'click', (event) => {
      action();
      // Or else Space would press again the button that the mouse has just used.
      if ((event as MouseEvent).detail > 0) root.focus({ preventScroll: true });
    });
  }
  on(root.querySelector('.log'), 'click', ({ target }) => {
    const row = (target as Element).closest<HTMLTableRowElement>('tbody tr');
    if (row) stopAt(row.sectionRowIndex);
  });
  for (const [index, { step, trouble }] of [...frames.entries()].filter(([, it]) => it.trouble).slice(0, MOST_JUMPS)) {
    const [mark, button] = [document.createElement('i'), document.createElement('button')];
    mark.style.left = `${(100 * index) / (frames.length - 1 || 1)}%`;
    button.textContent = `Go to step ${formatFixed(step)}: ${trouble}`;
    root.querySelector('.marks')!.append(mark);
    root.querySelector('.jumps')!.append(button);
    for (const target of [mark, button]) on(target, 'click', () => stopAt(index));
  }
  on(slider, 'input', () => playback.seek(slider.valueAsNumber));
  on(slider, 'pointerdown', hold(true));
  for (const release of ['pointerup', 'pointercancel']) on(window, release, hold(false));
  on(speeds, 'change', () => shiftSpeed(0));
  root.addEventListener('keydown', (event) => {
    const action = keys.get(event.key);
    const pressesButton = event.key === ' ' && event.target instanceof HTMLButtonElement;
    if (!action || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
    changed();
  });
}
