// The page's entry: input → net → drawing, sound and interface, once a frame.
import { settings } from '../shared/settings.js';
import { socketUrl } from '../shared/socket.js';
import { Sounds } from './audio/index.js';
import { Renderer } from './draw/renderer.js';
import { TopDown } from './draw/topdown/index.js';
import { Hud } from './hud/index.js';
import { Controls } from './input/controls.js';
import { Session } from './net/session.js';
import sheet from './stage.css' with { type: 'css' };

/** The share of the mean frame time that the newest frame makes up. */
const FRAME_TIME_WEIGHT = 0.05;

const stage = /** @type {HTMLElement} */ (document.getElementById('stage'));
const [eyeCanvas, topDownCanvas] = [document.createElement('canvas'), document.createElement('canvas')];
document.adoptedStyleSheets.push(sheet);
stage.append(eyeCanvas, topDownCanvas);

const session = new Session(socketUrl(location));
const controls = new Controls(stage, settings);
const sounds = new Sounds(settings);
const renderer = new Renderer(eyeCanvas);
const overhead = new TopDown(topDownCanvas);
const hud = new Hud(/** @type {HTMLElement} */ (document.getElementById('hud')), {
  session,
  controls,
  settings,
  sounds,
});

let prefersTopDown = false;
let frameMilliseconds = 0;

controls.onAction((action, down) => {
  if (action === 'view' && down) prefersTopDown = !prefersTopDown;
});

/** @param {number} now */
function showFrame(now) {
  requestAnimationFrame(showFrame);
  const began = performance.now();
  const frame = session.frame(now, controls.intent);
  const { scene } = frame;
  const touch = controls.mode === 'touch';
  const topDown = touch || prefersTopDown;

  eyeCanvas.toggleAttribute('hidden', !scene || topDown);
  topDownCanvas.toggleAttribute('hidden', !scene || !topDown);
  if (scene && topDown) overhead.draw(scene, settings.values, { northUp: touch });
  else if (scene) renderer.draw(scene, settings.values);
  sounds.play(frame);
  const renderWidth = (topDown ? overhead : renderer).width;
  const viewport = topDown ? overhead.viewport : undefined;
  hud.update(frame, { focal: renderer.focal, renderWidth, frameMilliseconds, topDown, viewport });
  controls.update(frame);

  frameMilliseconds += (performance.now() - began - frameMilliseconds) * FRAME_TIME_WEIGHT;
}

requestAnimationFrame(showFrame);
