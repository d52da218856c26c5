// A page that holds only a canvas, for drawing with modules loaded from source.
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
