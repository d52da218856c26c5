// The page's entry: input → net → drawing, sound and interface, once a frame.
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
const [eyeCanvas, topDownCanvas] = [document.createElement('canvas'), document.createElement('canvas')];
document.adoptedStyleSheets.push(sheet);
stage.append(eyeCanvas, topDownCanvas);

const session = new Session(socketUrl(location));
const controls = new Controls(stage, settings);
const sounds = new Sounds(settings);
const eyes = new FirstPerson(eyeCanvas);
// A phone or tablet plays from above, and never needs it.
if (!controls.northUp) eyes.start();
const overhead = new TopDown(topDownCanvas);
const hud = new Hud(/** @type {HTMLElement} */ (document.getElementById('hud')), {
  session,
  controls,
  settings,
  sounds,
});

let prefersTopDown = false;
let topDown = false;
let scriptMilliseconds = 0;

controls.onAction((action, down) => {
  if (action === 'view' && down) prefersTopDown = !prefersTopDown;
});

/** @param {number} now */
function showFrame(now) {
  requestAnimationFrame(showFrame);
  const began = performance.now();
  const frame = session.frame(now, controls.intent);
  const { scene } = frame;
  const { northUp } = controls;
  const wantsEyes = scene !== null && !northUp && !prefersTopDown;
  // The view from above lies over the other, and stays until that has a picture to show.
  topDown = northUp || prefersTopDown || eyes.state === 'unavailable' || (topDown && eyes.state === 'stale');

  eyeCanvas.toggleAttribute('hidden', !wantsEyes);
  topDownCanvas.toggleAttribute('hidden', !scene || !topDown);
  if (wantsEyes) eyes.draw(scene, settings.values);
  else eyes.pause();
  if (scene && topDown) overhead.draw(scene, settings.values, { northUp });
  sounds.play(frame);
  hud.update(frame, {
    focal: eyes.focal,
    renderWidth: (topDown ? overhead : eyes).width,
    blank: wantsEyes && !topDown && eyes.state === 'stale',
    eyesMissing: wantsEyes && eyes.state === 'unavailable',
    skippedFrames: eyes.skipped,
    frameMilliseconds: scriptMilliseconds + (topDown ? 0 : eyes.milliseconds),
    topDown,
    viewport: topDown ? overhead.viewport : undefined,
  });
  controls.update(frame, overhead.viewport);

  scriptMilliseconds = performance.now() - began;
}

requestAnimationFrame(showFrame);
