// Checks what the pages use against MDN's browser compatibility data, so that the oldest supported browsers stay so.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { parse } from 'acorn';
import { launchBrowser, newVisitor } from './harness.js';
import { serveHistory } from './history-server.js';
import { firstVersion, scriptFeatures, styleFeatures } from './support/platform-features.js';

const OLDEST = { safari: 16.4, safari_ios: 16.4, chrome: 111, chrome_android: 111, firefox: 121, firefox_android: 121 };
/** The newest syntax that all of them parse. */
const ECMASCRIPT = 2023;
/** Features that some of them lack, and why the pages work there all the same. */
const OPTIONAL = [
  [/pointerlock/i, 'phones and tablets aim without it'],
  [/(wheel|contextmenu)_event|^css\.properties\.cursor/, 'only a mouse needs it'],
  [/beforeunload_event/, 'it guards against Ctrl+W, which needs a keyboard'],
  [/text-size-adjust/, 'only phones enlarge text'],
  [/^api\.Navigator\.share$/, 'the button is shown only where it exists'],
  [/imageSmoothingQuality|scrollbar-(width|color)|text-wrap/, 'it only changes the look'],
  [/\.-(webkit|moz)-/, 'it styles something that only that engine has'],
];

let server, pages;

before(async () => {
  server = await serveHistory(['11', 'short']);
  const match = `/matches/${server.ids[0]}`;
  const paths = ['/', '/editor', '/wars', '/matches', match, `${match}/replay`];
  pages = await Promise.all(paths.map(async (path) => ({ path, html: await download(path) })));
});
after(() => server?.stop());

const download = async (path) => (await fetch(server.url + path)).text();
const captures = (text, pattern) => [...text.matchAll(pattern)].map(([, captured]) => captured);

/** The built scripts that `text` names, and those that they name in turn. */
async function scriptsOf(text) {
  const scripts = await Promise.all(captures(text, /(\/assets\/[\w.]+\.js)/g).map(download));
  return [...scripts, ...(await Promise.all(scripts.map(scriptsOf))).flat()];
}

/** The text of each style sheet in a built script. Throws if its syntax is too new. */
function styleSheetsOf(script) {
  const tokens = [];
  parse(script, { ecmaVersion: ECMASCRIPT, sourceType: 'module', onToken: tokens });
  const textAfter = (index) => tokens.slice(index + 2, index + 4).find(({ value }) => value).value;
  return tokens.flatMap(({ value }, index) => (value === 'replaceSync' ? textAfter(index) : []));
}

/** A line for each feature that a supported browser lacks. */
function unsupported(features) {
  const lines = features.flatMap(({ key, place, prefixed }) => {
    const has = (browser, prefix) => firstVersion(key, browser, prefix) <= OLDEST[browser];
    const lacking = Object.keys(OLDEST).filter((browser) => !has(browser) && !(prefixed && has(browser, '-webkit-')));
    const isOptional = OPTIONAL.some(([keys]) => keys.test(key));
    return lacking.length > 0 && !isOptional ? `${key} (${place}) is missing in ${lacking.join(', ')}` : [];
  });
  return [...new Set(lines)];
}

test('the scripts use no API that a supported browser lacks', () => {
  const features = scriptFeatures(fileURLToPath(new URL('../tsconfig.json', import.meta.url)));
  const keys = new Set(features.map(({ key }) => key));
  const known = ['api.OffscreenCanvas', 'api.CanvasRenderingContext2D.roundRect', 'javascript.builtins.Array.findLast'];
  for (const key of known) assert.ok(keys.has(key), `the search missed ${key}`);
  assert.deepEqual(unsupported(features), []);
});

test('the served scripts and style sheets use no syntax or CSS that a supported browser lacks', async () => {
  for (const { path, html } of pages) {
    const scripts = await scriptsOf(html);
    const sheets = [...captures(html, /<style[^>]*>(.*?)<\/style>/gs), ...scripts.flatMap(styleSheetsOf)];
    const features = sheets.flatMap(styleFeatures);
    assert.ok(features.length > 200, `the search missed the style sheets of ${path}`);
    assert.deepEqual(unsupported(features), [], path);
  }
});

test('the check catches CSS that is too new', () => {
  const rules = [
    'a { &:hover { top: 0 } }',
    'a { mask-image: none }',
    'a { top: round(1px, 2px) }',
    '@starting-style {}',
  ];
  for (const css of rules) assert.notDeepEqual(unsupported(styleFeatures(css)), [], css);
});

test('the message, its condition and the manual name the same oldest browsers', () => {
  const [{ html }] = pages;
  const [condition] = captures(html, /(@supports [^{]*)\{ #old-browser/g);
  const features = styleFeatures(`${condition} {}`).filter(({ key }) => !OPTIONAL.some(([keys]) => keys.test(key)));
  for (const [browser, version] of Object.entries(OLDEST)) {
    assert.equal(Math.max(...features.map(({ key }) => firstVersion(key, browser))), version, browser);
  }
  const versions = `Safari ${OLDEST.safari}, Chrome ${OLDEST.chrome}, Firefox ${OLDEST.firefox} or later`;
  assert.ok(html.includes(versions));
  assert.ok(readFileSync(new URL('../../docs/playing.md', import.meta.url), 'utf8').includes(versions));
});

test('every page tells an older browser so, even when its script cannot be parsed', async (t) => {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const { page } = await newVisitor(browser);
  const message = page.getByText('This browser is too old');
  await page.route('**/assets/*', (route) => route.fulfill({ contentType: 'text/javascript', body: 'new syntax (' }));
  await page.goto(server.url);
  assert.ok(await message.isHidden());

  // To Chromium, a unit that nobody knows is what `lh` is to an older browser.
  await page.route(/^(?!.*\/assets\/)/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replace('top: 1lh', 'top: 1unknown') });
  });
  for (const { path } of pages) {
    await page.goto(server.url + path);
    assert.ok(await message.isVisible(), path);
    await page.getByText('Try anyway').click();
    assert.ok(await message.isHidden(), path);
  }
});
