import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import puppeteer from 'puppeteer-core';
import { visit } from './visit.js';

test('the game is played in Firefox', async (t) => {
  const executablePath = execFileSync('which', ['firefox-esr'], { encoding: 'utf8' }).trim();
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath,
    defaultViewport: { width: 960, height: 540 },
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await visit(t, 'firefox', {
    goto: (url) => page.goto(url),
    evaluate: (script, argument) => page.evaluate(script, argument),
    press: (key) => page.keyboard.press(key),
    click: (x, y) => page.mouse.click(x, y),
    screenshot: () => page.screenshot(),
  });
});
