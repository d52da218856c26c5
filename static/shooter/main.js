// The page's entry point and frame loop: input → netcode → drawing, sound and HUD.
import { settings } from '../shared/settings.js';
import { socketUrl } from '../shared/socket.js';
import { Sounds } from './audio/index.js';
import { FirstPerson } from './draw/first-person.js';
import { TopDown } from './draw/topdown/index.js';
import { Hud } from './hud/index.js';
import { Controls } from './input/controls.js';
import { Session } from './net/session.js';
import sheet from './stage.css' with { type: 'css' };

const stage = /** @type {HTMLElement} */ (document.getElementById('stage'));
const [firstPersonCanvas, topDownCanvas] = [document.createElement('canvas'), document.createElement('canvas')];
document.adoptedStyleSheets.push(sheet);
stage.append(firstPersonCanvas, topDownCanvas);

const session = new Session(socketUrl(location));
const controls = new Controls(stage, settings);
const sounds = new Sounds(settings);
const firstPerson = new FirstPerson(firstPersonCanvas);
const topDownView = new TopDown(topDownCanvas);
const hud = new Hud(/** @type {HTMLElement} */ (document.getElementById('hud')), {
  session,
  controls,
  settings,
  sounds,
});
// A phone or tablet plays from above by default, and then never needs the worker.
if (!controls.northUp) firstPerson.start();

let prefersTopDown = false;
let topDown = false;
let scriptMilliseconds = 0;

controls.onAction((action, down) => {
  if (action === 'view' && down) prefersTopDown = !prefersTopDown;
});

/** @param {number} now */
function showFrame(now) {
  requestAnimationFrame(showFrame);
  const startedAt = performance.now();
  const frame = session.frame(now, controls.intent);
  const { scene } = frame;
  const { northUp } = controls;
  const wantsFirstPerson = scene !== null && !northUp && !prefersTopDown;
  // The top-down view covers the first-person one, and stays until that has drawn a current frame.
  topDown =
    northUp || prefersTopDown || firstPerson.state === 'unavailable' || (topDown && firstPerson.state === 'stale');

  firstPersonCanvas.toggleAttribute('hidden', !wantsFirstPerson);
  topDownCanvas.toggleAttribute('hidden', !scene || !topDown);
  if (wantsFirstPerson) firstPerson.draw(scene, settings.values);
  else firstPerson.pause();
  if (scene && topDown) topDownView.draw(scene, settings.values, { northUp });
  sounds.play(frame);
  hud.update(frame, {
    focal: firstPerson.focal,
    renderWidth: (topDown ? topDownView : firstPerson).width,
    blank: wantsFirstPerson && !topDown && firstPerson.state === 'stale',
    firstPersonMissing: wantsFirstPerson && firstPerson.state === 'unavailable',
    skippedFrames: firstPerson.skipped,
    frameMilliseconds: scriptMilliseconds + (topDown ? 0 : firstPerson.milliseconds),
    topDown,
    viewport: topDown ? topDownView.viewport : undefined,
  });
  controls.update(frame, topDownView.viewport, topDown);

  scriptMilliseconds = performance.now() - startedAt;
}

requestAnimationFrame(showFrame);
