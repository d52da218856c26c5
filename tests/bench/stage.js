// A page that holds only a renderer, loaded from source, for drawing scenes that are made up.
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { newVisitor } from '../browser/harness.js';

const ROOT = new URL('../../', import.meta.url);
const PAGE = '<body style="margin:0"><canvas style="display:block;width:100vw;height:100vh"></canvas>';
/** These give `performance.now()` its finest grain. */
const ISOLATED = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

/** Gives `{ page, errors }`. The page is one canvas, and can import the repository's files. */
export async function openCanvas(browser, context) {
  const { page, errors } = await newVisitor(browser, context);
  await page.route('**/*', (route) => {
    const path = new URL(route.request().url()).pathname.slice(1);
    if (path === '') return route.fulfill({ contentType: 'text/html', headers: ISOLATED, body: PAGE });
    return route.fulfill({ path: fileURLToPath(new URL(path, ROOT)) });
  });
  await page.goto('http://localhost/');
  return { page, errors };
}

/** Gives `{ page, errors }`. The page has `renderer`, `hello`, and the exports of `scenes.js` as `scenes`. */
export async function openStage(browser, viewport, topDown = false) {
  const { page, errors } = await openCanvas(browser, { viewport });
  const hello = JSON.parse(await readFile(new URL('tests/data/hello.json', ROOT), 'utf8'));
  await page.evaluate(
    async ([hello, topDown]) => {
      const { Renderer } = await import('/static/shooter/draw/renderer.js');
      const { TopDown } = await import('/static/shooter/draw/topdown/index.js');
      const scenes = await import('/tests/bench/scenes.js');
      const renderer = new (topDown ? TopDown : Renderer)(document.querySelector('canvas'));
      Object.assign(window, { hello, scenes, renderer });
    },
    [hello, topDown],
  );
  return { page, errors };
}
