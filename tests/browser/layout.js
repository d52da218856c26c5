// Resizes one page through many window sizes, and checks at each that its controls can be seen, read and pressed.
import assert from 'node:assert/strict';

/** Parses a list such as "844x390 390x844" into viewport sizes. */
export const sizes = (list) =>
  list.split(' ').map((size) => {
    const [width, height] = size.split('x').map(Number);
    return { width, height };
  });

/** Phones with and without the browser's bars showing, and tablets. */
export const LANDSCAPE_SIZES = sizes('568x270 640x300 667x331 667x375 800x280 844x290 844x390 932x430 1180x760');
export const PORTRAIT_SIZES = sizes('320x480 320x568 360x640 375x553 390x664 390x844 430x932 820x1110');
export const TOUCH_SIZES = [...LANDSCAPE_SIZES, ...PORTRAIT_SIZES];
export const DESKTOP_SIZES = sizes('420x600 590x600 640x360 700x600 850x600 960x540 1280x720 1920x1080');

/** The smallest target that Apple's guidelines allow for a finger, and that WCAG 2.2 allows for any pointer. */
export const MIN_TOUCH_TARGET = 44;
export const MIN_POINTER_TARGET = 24;

const CONTROLS = 'button, a[href], input, select, textarea, summary, [role=slider]';

/** Runs in the page. Returns a sentence for each problem. */
function findProblems({ controls, panels, ignore, minTarget, minFont }) {
  /** Rounding, and borders that touch, are not overlaps. */
  const SLACK = 1;
  const root = document.querySelector('dialog:modal') ?? document.body;
  const problems = [];

  const isShown = (node) =>
    node.checkVisibility({ visibilityProperty: true }) &&
    node.getBoundingClientRect().width > 0 &&
    !node.closest('[inert]') &&
    !(ignore && node.closest(ignore));
  const describe = (node) => {
    const name = node.ariaLabel || node.textContent.trim().slice(0, 24);
    return `${[node.localName, ...node.classList].join('.')}${name ? ` "${name}"` : ''}`;
  };

  /** The part of a node that its scrolling ancestors show now, and whether it can be scrolled to on each axis. */
  function measure(node) {
    const box = node.getBoundingClientRect();
    const shown = { left: box.left, right: box.right, top: box.top, bottom: box.bottom };
    const scrolls = { x: false, y: false };
    let inner = node;
    for (; inner !== document.body && getComputedStyle(inner).position !== 'fixed'; inner = inner.parentElement) {
      const { overflowX, overflowY } = getComputedStyle(inner.parentElement);
      if (inner.parentElement === document.body || !/auto|scroll/.test(overflowX + overflowY)) continue;
      const frame = inner.parentElement.getBoundingClientRect();
      scrolls.x = scrolls.y = true;
      for (const side of ['left', 'top']) shown[side] = Math.max(shown[side], frame[side]);
      for (const side of ['right', 'bottom']) shown[side] = Math.min(shown[side], frame[side]);
    }
    scrolls.y ||= inner === document.body && getComputedStyle(inner).overflowY !== 'hidden';
    const isRound = getComputedStyle(node).borderRadius === '50%';
    return { node, box, shown, scrolls, radius: isRound ? box.width / 2 : 0 };
  }

  /** A round control counts as a circle: its centre, grown by its radius. */
  function overlap(a, b) {
    const gap = (low, high) => Math.max(a.shown[low] - b.shown[high], b.shown[low] - a.shown[high]);
    const [x, y] = [gap('left', 'right'), gap('top', 'bottom')];
    const radii = a.radius + b.radius;
    if (x > -SLACK || y > -SLACK) return false;
    return radii === 0 || Math.hypot(Math.max(0, x + radii), Math.max(0, y + radii)) < radii - SLACK;
  }

  const selector = panels ? `${controls}, ${panels}` : controls;
  const items = [...root.querySelectorAll(selector)].filter(isShown).map(measure);
  if (items.length === 0) problems.push('nothing is shown');

  for (const { node, box, scrolls } of items) {
    const outsideX = box.left < -SLACK || box.right > innerWidth + SLACK;
    const outsideY = box.top < -SLACK || box.bottom > innerHeight + SLACK;
    if ((outsideX && !scrolls.x) || (outsideY && !scrolls.y)) problems.push(`${describe(node)} is off the screen`);

    // A field's label is part of its target, and a link inside a sentence is as high as its text.
    const target = (node.closest('label') ?? node).getBoundingClientRect();
    const isTarget = node.matches(controls) && getComputedStyle(node).display !== 'inline';
    if (isTarget && Math.min(target.width, target.height) < minTarget - 0.5) {
      problems.push(`${describe(node)} is only ${Math.round(target.width)}x${Math.round(target.height)}`);
    }
  }

  const inView = items.filter(({ shown }) => shown.right > shown.left && shown.bottom > shown.top);
  inView.forEach((a, index) => {
    for (const b of inView.slice(index + 1)) {
      if (!a.node.contains(b.node) && overlap(a, b)) problems.push(`${describe(a.node)} overlaps ${describe(b.node)}`);
    }
  });

  const hasText = (node) => [...node.childNodes].some((child) => child instanceof Text && child.data.trim());
  for (const node of minFont ? [...root.querySelectorAll('*')].filter(hasText).filter(isShown) : []) {
    const size = parseFloat(getComputedStyle(node).fontSize);
    if (size > 0 && size < minFont) problems.push(`${describe(node)} has ${size} px text`);
  }

  // iOS zooms the page when a field with smaller text gets the focus.
  const fields = 'select, textarea, input:not([type=range], [type=checkbox], [type=radio])';
  for (const node of matchMedia('(any-pointer: coarse)').matches ? root.querySelectorAll(fields) : []) {
    if (parseFloat(getComputedStyle(node).fontSize) < 16) problems.push(`${describe(node)} has text under 16 px`);
  }
  return problems;
}

/**
 * Fails with every problem found at any of `viewports`: controls or panels that overlap or are off the screen, controls
 * that are too small, and text that is too small. While a modal dialog is open, only the dialog is checked.
 *
 * | Option      | Meaning                                                                          |
 * | `controls`  | Selects what can be pressed. By default: buttons, links and fields               |
 * | `panels`    | Selects what else must not cover, or be covered by, a control or another panel   |
 * | `ignore`    | Selects parts of the page to leave out                                           |
 * | `minTarget` | The least width and height of a control, in CSS pixels                           |
 * | `minFont`   | The least size of any text, in CSS pixels. 0 skips this check                    |
 * | `atEach`    | Called with each size, for further checks. It may return a list of more problems |
 */
export async function assertLayout(page, viewports, { atEach, ...options } = {}) {
  const settings = { controls: CONTROLS, minTarget: MIN_POINTER_TARGET, minFont: 10, ...options };
  const original = page.viewportSize();
  const sizesByProblem = new Map();
  for (const viewport of viewports) {
    await page.setViewportSize(viewport);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const found = await page.evaluate(findProblems, settings);
    const extra = await atEach?.(viewport);
    for (const problem of new Set(Array.isArray(extra) ? [...found, ...extra] : found)) {
      sizesByProblem.set(problem, [...(sizesByProblem.get(problem) ?? []), `${viewport.width}x${viewport.height}`]);
    }
  }
  await page.setViewportSize(original);
  const report = [...sizesByProblem].map(([problem, where]) => `${problem} at ${where.join(', ')}`);
  assert.ok(report.length === 0, report.join('\n'));
}
