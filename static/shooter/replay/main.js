// The replay page's entry point: fetches the file, then builds and draws a scene in each frame.
import baseSheet from '../../shared/base.css' with { type: 'css' };
import { settings } from '../../shared/settings.js';
import { Sounds } from '../audio/index.js';
import { FirstPerson } from '../draw/first-person.js';
import { TopDown } from '../draw/topdown/index.js';
import { div, element, show } from '../../shared/dom.js';
import aimSheet from '../hud/style/aim.css' with { type: 'css' };
import commonSheet from '../hud/style/common.css' with { type: 'css' };
import messagesSheet from '../hud/style/messages.css' with { type: 'css' };
import playSheet from '../hud/style/play.css' with { type: 'css' };
import { clamp } from '../numbers.js';
import { actionsFor, listenForKeys } from './actions.js';
import { replayControls, shortcuts } from './controls.js';
import { SceneBuilder } from './scene-builder.js';
import { Replay } from './file.js';
import { overlay } from './overlay.js';
import { Playback } from './playback.js';
import replaySheet from './replay.css' with { type: 'css' };
import { OverviewMap } from './overview-map.js';

/** @import { Scene } from '../scene.js' */

const MAX_ELAPSED_MILLISECONDS = 100;
/** Sound is muted at higher speeds. */
const MAX_AUDIBLE_SPEED = 2;
/** While paused, drawing continues for this long after each change, until easing ends, and then stops. */
const REDRAW_MILLISECONDS = 3000;
const TOAST_MILLISECONDS = 2500;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [stage, hud, firstPaint, firstPrompt] = ['stage', 'hud', 'first-paint', 'first-prompt'].map(byId);
const resultPath = `/matches/${document.querySelector('meta[name=match]')?.getAttribute('content')}`;

/** @param {unknown} error */
function showError(error) {
  firstPrompt.textContent = `This replay cannot be played: ${error instanceof Error ? error.message : error}`;
  document.body.replaceChildren(firstPaint);
}

/** @param {HTMLElement} toast @param {string} text */
function showToast(toast, text) {
  toast.textContent = text;
  toast.animate({ opacity: [1, 1, 1, 0] }, TOAST_MILLISECONDS);
}

/** @param {Playback} playback @param {HTMLElement} toast */
async function share(playback, toast) {
  history.replaceState(null, '', playback.link());
  try {
    await navigator.clipboard.writeText(location.href);
    showToast(toast, 'Copied a link to this moment');
  } catch {
    showToast(toast, 'The address bar now links to this moment');
  }
}

/** @param {Replay} replay */
function play(replay) {
  const { header } = replay;
  const playback = new Playback(replay);
  const sceneBuilder = new SceneBuilder(replay);
  const sounds = new Sounds(settings);
  const toast = div({ class: 'toast label', role: 'status' });
  const actions = actionsFor(playback, { share: () => share(playback, toast), help: () => help.showModal() });
  const help = shortcuts(actions);
  const controls = replayControls(header, playback, actions, resultPath);
  const hudOverlay = overlay(hud, header, playback, settings);
  const canvases = {
    eyes: element('canvas', ''),
    above: element('canvas', ''),
    map: element('canvas', 'overview-map'),
  };

  document.adoptedStyleSheets.push(baseSheet, commonSheet, aimSheet, playSheet, messagesSheet, replaySheet);
  document.body.style.setProperty('--enemy', settings.values.enemyColour);
  hud.classList.toggle('reduced-motion', settings.values.reducedMotion);
  stage.append(...Object.values(canvases));
  hud.append(toast);
  document.body.append(hudOverlay.teamCards, controls.node, help);
  const firstPerson = new FirstPerson(canvases.eyes);
  const topDown = new TopDown(canvases.above);
  const overviewMap = new OverviewMap(canvases.map, header);

  /** @type {Scene} */
  let scene;
  playback.follow(location.hash);
  addEventListener('hashchange', () => playback.follow(location.hash));
  listenForKeys(actions, playback, header.players.length);
  for (const canvas of [canvases.eyes, canvases.above]) canvas.addEventListener('click', actions.pause.run);
  canvases.map.addEventListener('click', (click) => {
    playback.seat = overviewMap.seatNear(scene, click.offsetX, click.offsetY);
  });

  /** @param {number} elapsed */
  function draw(elapsed) {
    const built = sceneBuilder.build(playback, elapsed);
    scene = built.scene;
    if (playback.view === 'eyes') firstPerson.draw(scene, settings.values);
    else firstPerson.pause();
    if (playback.view === 'eyes' && firstPerson.state === 'unavailable') {
      playback.view = 'above';
      showToast(toast, 'The first-person view did not load');
    }
    // The previous view stays on top until the first-person view has drawn a frame.
    const view =
      (playback.view === 'eyes' && firstPerson.state === 'stale' && document.body.dataset.view) || playback.view;
    if (document.body.dataset.view !== view) document.body.dataset.view = view;
    for (const [name, canvas] of Object.entries(canvases)) show(canvas, name === view || name === playback.view);
    if (view === 'above') topDown.draw(scene, settings.values, { northUp: true });
    else if (view === 'map') overviewMap.draw(scene, settings.values);
    if (!playback.muted && playback.speed <= MAX_AUDIBLE_SPEED) sounds.play({ scene });
    hudOverlay.update(scene, built.frame, firstPerson.focal);
  }

  let last = { at: performance.now(), picture: '', changedAt: 0 };
  requestAnimationFrame(function showFrame(now) {
    const elapsed = clamp(now - last.at, 0, MAX_ELAPSED_MILLISECONDS);
    if (!controls.isHeld()) playback.advance(elapsed);
    const picture = [
      playback.tick,
      playback.seat,
      playback.view,
      playback.xRay,
      firstPerson.state,
      innerWidth,
      innerHeight,
    ].join();
    last = { at: now, picture, changedAt: picture === last.picture ? last.changedAt : now };
    try {
      if (now - last.changedAt < REDRAW_MILLISECONDS) draw(elapsed);
      if (playback.view !== 'eyes' || firstPerson.state === 'current') firstPaint.remove();
      controls.update();
      requestAnimationFrame(showFrame);
    } catch (error) {
      showError(error);
    }
  });
}

async function load() {
  const response = await fetch(`/api${resultPath}/replay`);
  if (!response.ok) throw new Error(await response.text());
  return new Replay(new Uint8Array(await response.arrayBuffer()));
}

load().then(play).catch(showError);
