import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { runProps } from '../../../props/run-props.ts';
import { defineGame, replay, run, z } from '../../../sim/index.ts';
import { renderHtml } from '../../index.ts';
import { chromiumPath, launchChromium, openPage } from '../../testing/browser.ts';
import { HOSTILE, hostileSamples, SAMPLE_NAMES, sample } from '../../testing/samples.ts';

test('Chromium is installed, or the tests of pages are skipped', ({ skip }) => {
  if (!chromiumPath && !process.env.SHUFFLEKIT_NO_SKIPS) {
    process.stderr.write('Chromium is not on the PATH or in SHUFFLEKIT_CHROMIUM, so the tests of pages are skipped.\n');
    skip();
  }
  expect(chromiumPath).toBeTruthy();
});

describe.skipIf(!chromiumPath)('in Chromium', () => {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  const swarms = (params, seed = 'pages') => run({ model: 'arena', trials: 2, seed, workers: 1, params });
  const shown = (page, name) => page.locator(`[data-show=${name}]`).first().textContent();
  const atTick = (page, tick) => page.waitForSelector(`.player[data-step="${tick}"]`);
  async function press(page, key) {
    await page.waitForSelector('.player[data-step]');
    await page.locator('.player').first().press(key);
  }
  async function verdictAtEnd(page) {
    await press(page, 'End');
    await page.waitForFunction(
      () => document.querySelector('.player input').value === document.querySelector('.player input').max,
    );
    return page.locator('.verdict').allTextContents();
  }

  const walk = defineGame({
    name: 'walk',
    maxSteps: 6,
    params: z.object({ level: z.string().default(''), wind: z.string().default('') }),
    start: () => ({ x: 0 }),
    moves: () => ['towards the exit', 'away from it'],
    step: ({ x }, move, random) => ({ x: x + (move === 'away from it' ? -1 : random.int(1, 9000)) }),
    outcome: ({ x }) => ({ x }),
    payoffs: ({ x }) => [x],
  });
  const levels = ['one', 'two', 'three'].map((floor) => `levels/the-forgotten-crypt-of-the-north/floor-${floor}.json`);
  const winds = ['a gale from the north', 'a gale from the south'];
  const walks = (options) => run({ model: walk, trials: 20, seed: 1, ...options });

  test('every kind of page opens offline, and no table or label is cut at any width, light and dark', async () => {
    const unsampled = [
      await walks({ sweep: { level: levels, wind: winds }, best: 'max:x' }),
      await walks({ by: 'move' }),
      await runProps({ file: 'examples/quest.ts', runs: 1, seed: '1', workers: 1 }),
    ];
    const { page, problems } = await openPage(browser, await renderHtml([...SAMPLE_NAMES.map(sample), ...unsampled]));
    await page.evaluate(() => {
      for (const details of document.querySelectorAll('details:not(.take)')) details.open = true;
    });
    await page.waitForSelector('.player[data-step] .log table');
    const backgrounds = new Set();
    for (const [width, colorScheme] of [
      [360, 'dark'],
      [390, 'light'],
      [768, 'light'],
      [1280, 'light'],
    ]) {
      await page.setViewportSize({ width, height: 800 });
      await page.emulateMedia({ colorScheme });
      // A player fits itself in the frame after the one that resized it.
      await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
      const seen = await page.evaluate(() => ({
        width: document.documentElement.scrollWidth,
        background: getComputedStyle(document.body).backgroundColor,
        cutTables: [...document.querySelectorAll('.table, .log')]
          .filter((table) => table.scrollWidth > table.clientWidth)
          .map((table) => table.textContent.slice(0, 80)),
        figures: [...document.querySelectorAll('figure')].map((figure) => {
          const drawings = [...figure.querySelectorAll('div > svg')].filter((svg) => svg.checkVisibility());
          const frame = figure.getBoundingClientRect();
          const texts = [...drawings[0].querySelectorAll('text')];
          const outside = ({ left, right }) => left < frame.left || right > frame.right;
          const boxes = texts.map((text) => text.getBoundingClientRect());
          // A box is a little higher than its letters.
          const meet = (a, b) => a.left < b.right && b.left < a.right && a.top + 4 < b.bottom && b.top + 4 < a.bottom;
          const isSpoilt = (text, index) =>
            text.textContent.includes('…') ||
            outside(boxes[index]) ||
            boxes.some((box, other) => other < index && meet(box, boxes[index]));
          return {
            drawings: drawings.length,
            fontPx: Number.parseFloat(getComputedStyle(drawings[0]).fontSize) * drawings[0].getScreenCTM().a,
            scaleless: [...drawings[0].querySelectorAll('[aria-label$="axis tick label"]')].filter(
              (axis) => axis.children.length < 2,
            ).length,
            spoilt: texts.filter(isSpoilt).map((text) => text.textContent),
          };
        }),
      }));
      backgrounds.add(seen.background);
      expect(seen.width).toBe(width);
      expect({ width, cut: seen.cutTables }).toEqual({ width, cut: [] });
      expect(seen.figures.length).toBeGreaterThan(30);
      for (const { drawings, fontPx, spoilt, scaleless } of seen.figures) {
        expect({ width, drawings, spoilt, scaleless }).toEqual({ width, drawings: 1, spoilt: [], scaleless: 0 });
        expect(fontPx).toBeGreaterThan(10);
        expect(fontPx).toBeLessThan(17);
      }
    }
    expect(backgrounds.size).toBe(2);
    expect(problems).toEqual([]);
  });

  test("users' text stays text", async () => {
    const arena = await replay(await swarms({ seconds: 1, weapons: [{ name: HOSTILE }] }, HOSTILE), { trial: 0 });
    const { page, problems } = await openPage(
      browser,
      await renderHtml([arena, ...hostileSamples()], { title: HOSTILE }),
    );
    expect(await page.title()).toContain('</script></title><img src=x onerror=alert(1)>"\'|`*[a](b)&amp;\\u001b');
    expect(await verdictAtEnd(page)).toEqual([]);
    expect(await shown(page, 'weapon')).toBe(HOSTILE);
    expect(await page.locator('[onerror]').count()).toBe(0);
    expect(await page.locator('svg text', { hasText: '=1+1</script>' }).count()).toBeGreaterThan(0);
    expect(problems).toEqual([]);
  });

  test.each([
    ['the default arena', {}],
    ['robust zombies on a map file', { ai: 'robust', seconds: 10, map: { file: 'examples/maps/crypt.txt' } }],
  ])('the replay of %s ends with the outcomes of its trial', async (_, params) => {
    const trial = await replay(await swarms(params), { trial: 1 });
    const html = await renderHtml(trial);
    const { page, problems } = await openPage(browser, html);
    expect(await verdictAtEnd(page)).toEqual([]);
    expect(await shown(page, 'kills')).toBe(String(trial.outcome.kills));
    expect(await shown(page, 'health')).toBe(String(trial.outcome.minHealth));
    expect(Buffer.byteLength(html)).toBeLessThan(2e6);
    expect(problems).toEqual([]);
  });

  test('a replay that ends otherwise says so', async () => {
    const trial = await replay(await swarms({ seconds: 2 }), { trial: 0 });
    trial.outcome.kills += 1;
    const { page } = await openPage(browser, await renderHtml(trial));
    expect(await verdictAtEnd(page)).toEqual(["✗ The replay differs from the trial's outcomes in: kills."]);
  });

  test('the player plays, pauses, scrubs and takes keys', async () => {
    const { page, problems } = await openPage(
      browser,
      await renderHtml(await replay(await swarms({ seconds: 4, zombies: { damage: 0 } }), { trial: 0 })),
      { viewport: { width: 360, height: 900 } },
    );
    const places = () =>
      page.$$eval('.controls :is(input, button, select)', (all) => all.map((it) => [it.offsetLeft, it.offsetTop]));
    await atTick(page, 0);
    const atFirst = await places();
    const picture = () => page.locator('canvas').evaluate((canvas) => canvas.toDataURL());
    await press(page, 'ArrowRight');
    await atTick(page, 60);
    const afterASecond = await picture();
    await press(page, '.');
    await atTick(page, 61);
    expect(await picture()).not.toBe(afterASecond);
    await page.getByRole('slider').fill('60');
    await atTick(page, 60);
    expect(await picture()).toBe(afterASecond);
    await page.getByRole('button', { name: 'Zoom' }).click();
    await page.waitForSelector('.zoom[aria-pressed=true]');
    expect(await picture()).not.toBe(afterASecond);

    await press(page, '-');
    await press(page, '-');
    expect(await page.getByLabel('Speed').inputValue()).toBe('0.25');
    await page.getByRole('button', { name: 'Play' }).click();
    await page.getByRole('button', { name: 'Pause' }).waitFor();
    await press(page, ' ');
    await page.getByRole('button', { name: 'Play' }).waitFor();
    expect(await page.locator('.time').textContent()).not.toContain('4.0 / 4.0 s');
    await page.getByLabel('Speed').selectOption('8');
    await press(page, ' ');
    await atTick(page, 240);
    expect(await places()).toEqual(atFirst);
    expect(problems).toEqual([]);
  });

  const climb = {
    name: 'climb',
    maxSteps: 40,
    start: () => ({ height: 0 }),
    moves: () => ['up', { rest: HOSTILE }],
    step: ({ height }, move) => ({ height: height + Number(move === 'up') }),
    observe: ({ height }) => ({ height }),
    invariants: { 'stays low': ({ height }) => height < 5 },
  };

  test('a game with no picture lists its moves, and commands can be copied for any trial', async () => {
    const result = await run({ model: defineGame(climb), trials: 20, seed: 1 });
    const [{ step }] = result.results[0].violations;
    const html = await renderHtml({ ...result, modelFile: 'climb.ts' });
    const { page, problems } = await openPage(browser, html, { permissions: ['clipboard-read', 'clipboard-write'] });
    await page.locator('.log td.bad').click();
    await atTick(page, step);
    expect(await shown(page, 'height')).toBe('5');
    expect(await page.getByRole('status').textContent()).toBe('✗ Violates "stays low"');
    await page.getByRole('button', { name: 'Step back' }).click();
    await atTick(page, step - 1);
    await page.getByRole('button', { name: `Go to step ${step}: Violates "stays low"` }).click();
    await atTick(page, step);
    await page.getByRole('spinbutton').pressSequentially('500');
    expect(await page.locator('.any-trial button').isVisible()).toBe(false);
    await page.getByRole('spinbutton').fill('17');
    await page.locator('.any-trial button').click();
    await page.getByRole('button', { name: 'Copied' }).waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
      'shufflekit replay climb.ts --seed 1 --trial 17 --out replay.html',
    );
    expect(html).not.toContain('state.height');
    expect(problems).toEqual([]);
  });

  test('each point of a sweep has a replay, and the chooser picks the point', async () => {
    const result = await walks({ sweep: { wind: ['calm', 'fresh', 'wild'] } });
    const { page } = await openPage(browser, await renderHtml({ ...result, modelFile: 'walk.ts' }));
    const filmed = await page.locator('.take:has(.player) > summary').allTextContents();
    expect(new Set(filmed.map((text) => text.match(/wind=(\w+)/)[1]))).toEqual(new Set(['calm', 'fresh', 'wild']));
    await page.getByRole('spinbutton').fill('7');
    await page.getByLabel('At the point').selectOption('wind=wild');
    expect(await page.locator('.any-trial code:visible').textContent()).toBe(
      'shufflekit replay walk.ts --seed 1 --trial 7 --point 2 --set wind=wild --out replay.html',
    );
  });

  test('a held slider holds the replay, and the keys outlast the speed list and Zoom', async () => {
    const draw = ({ height }) => [{ type: 'circle', x: 0, y: -height, radius: 1 }];
    const result = await run({ model: defineGame({ ...climb, invariants: {}, draw }), trials: 1, seed: 1 });
    const { page, problems } = await openPage(browser, await renderHtml(result));
    await atTick(page, 0);
    await page.getByLabel('Speed').selectOption('8');
    await page.getByLabel('Speed').press('.');
    await atTick(page, 1);
    await page.getByRole('button', { name: 'Zoom' }).click();
    await page.getByRole('slider').hover();
    await page.mouse.down();
    await atTick(page, 20);
    await page.keyboard.press(' ');
    await page.getByRole('button', { name: 'Pause' }).waitFor();
    await page.waitForTimeout(200);
    expect(await page.locator('.step').textContent()).toBe('step 20 / 40');
    await page.mouse.up();
    await atTick(page, 40);
    await page.getByRole('button', { name: 'Zoom' }).click();
    await page.keyboard.press(' ');
    await page.waitForSelector('.player:not([data-step="40"]) .zoom[aria-pressed=false]');
    expect(problems).toEqual([]);
  });
});

test('the viewer carries no schema library', () => {
  expect(readFileSync('dist/reports/assets/viewer.js', 'utf8')).not.toMatch(/ZodError/);
});
