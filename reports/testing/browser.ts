import { existsSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { scratch } from '../../cli/testing/shufflekit.ts';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const OFFLINE_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));

export const chromiumPath = process.env.SHUFFLEKIT_CHROMIUM || onPath.find(existsSync);

export function launchChromium() {
  return chromium.launch({ executablePath: chromiumPath, args: OFFLINE_FLAGS });
}

/** Opens a page from a file. `problems` gathers its console messages, errors, dialogs and requests for anything else. */
export async function openPage(browser, html, options = {}) {
  const path = join(scratch(), 'report.html');
  writeFileSync(path, html);
  const url = pathToFileURL(path).href;
  const page = await browser.newPage({ offline: true, reducedMotion: 'reduce', ...options });
  onTestFinished(() => page.close());
  const problems = [];
  page.on('console', (message) => ['error', 'warning'].includes(message.type()) && problems.push(message.text()));
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('dialog', (dialog) => problems.push(`dialog ${dialog.message()}`) && dialog.dismiss());
  page.on('request', (request) => request.url() === url || problems.push(`request ${request.url()}`));
  await page.goto(url);
  return { page, problems };
}
