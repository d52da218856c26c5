// The replay page's entry: fetches the file, then goes from playback to scene to picture, once a frame.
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
import { commandsFor, listenForKeys } from './commands.js';
import { deck, shortcuts } from './deck.js';
import { Director } from './director.js';
import { Replay } from './file.js';
import { overlay } from './overlay.js';
import { Playback } from './playback.js';
import replaySheet from './replay.css' with { type: 'css' };
import { WholeMap } from './whole-map.js';

/** @import { Scene } from '../scene.js' */

const MAX_ELAPSED_MILLISECONDS = 100;
/** Any faster, and sound is only noise. */
const FASTEST_AUDIBLE_SPEED = 2;
/** A paused picture is drawn for this long after each change, for the renderers to settle, and then left alone. */
const SETTLE_MILLISECONDS = 3000;
const TOAST_MILLISECONDS = 2500;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [stage, hud, firstPaint, firstPrompt] = ['stage', 'hud', 'first-paint', 'first-prompt'].map(byId);
const resultPath = `/matches/${document.querySelector('meta[name=match]')?.getAttribute('content')}`;

/** @param {unknown} error */
function giveUp(error) {
  firstPrompt.textContent = `This replay cannot be played: ${error instanceof Error ? error.message : error}`;
  document.body.replaceChildren(firstPaint);
}

/** @param {HTMLElement} toast @param {string} words */
function announce(toast, words) {
  toast.textContent = words;
  toast.animate({ opacity: [1, 1, 1, 0] }, TOAST_MILLISECONDS);
}

/** @param {Playback} playback @param {HTMLElement} toast */
async function share(playback, toast) {
  history.replaceState(null, '', playback.link());
  try {
    await navigator.clipboard.writeText(location.href);
    announce(toast, 'Copied a link to this moment');
  } catch {
    announce(toast, 'The address bar now links to this moment');
  }
}

/** @param {Replay} replay */
function play(replay) {
  const { header } = replay;
  const playback = new Playback(replay);
  const director = new Director(replay);
  const sounds = new Sounds(settings);
  const toast = div({ class: 'toast label', role: 'status' });
  const commands = commandsFor(playback, { share: () => share(playback, toast), help: () => help.showModal() });
  const help = shortcuts(commands);
  const controls = deck(header, playback, commands, resultPath);
  const over = overlay(hud, header, playback, settings);
  const canvases = { eyes: element('canvas', ''), above: element('canvas', ''), map: element('canvas', 'whole-map') };

  document.adoptedStyleSheets.push(baseSheet, commonSheet, aimSheet, playSheet, messagesSheet, replaySheet);
  document.body.style.setProperty('--foe', settings.values.enemyColour);
  hud.classList.toggle('still', settings.values.reducedMotion);
  stage.append(...Object.values(canvases));
  hud.append(toast);
  document.body.append(over.squads, controls.node, help);
  const eyes = new FirstPerson(canvases.eyes);
  const above = new TopDown(canvases.above);
  const wholeMap = new WholeMap(canvases.map, header);

  /** @type {Scene} */
  let scene;
  playback.follow(location.hash);
  addEventListener('hashchange', () => playback.follow(location.hash));
  listenForKeys(commands, playback, header.players.length);
  for (const canvas of [canvases.eyes, canvases.above]) canvas.addEventListener('click', commands.pause.run);
  canvases.map.addEventListener('click', (click) => {
    playback.seat = wholeMap.seatNear(scene, click.offsetX, click.offsetY);
  });

  /** @param {number} elapsed */
  function draw(elapsed) {
    const shot = director.shoot(playback, elapsed);
    scene = shot.scene;
    if (playback.view === 'eyes') eyes.draw(scene, settings.values);
    else eyes.rest();
    if (playback.view === 'eyes' && eyes.state === 'missing') {
      playback.view = 'above';
      announce(toast, 'The first-person view did not load');
    }
    // The last view lies over the eyes, and stays until they have a picture to show.
    const view = (playback.view === 'eyes' && eyes.state === 'behind' && document.body.dataset.view) || playback.view;
    if (document.body.dataset.view !== view) document.body.dataset.view = view;
    for (const [name, canvas] of Object.entries(canvases)) show(canvas, name === view || name === playback.view);
    if (view === 'above') above.draw(scene, settings.values, { northUp: true });
    else if (view === 'map') wholeMap.draw(scene, settings.values);
    if (!playback.muted && playback.speed <= FASTEST_AUDIBLE_SPEED) sounds.play({ scene });
    over.update(scene, shot.frame, eyes.focal);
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
      eyes.state,
      innerWidth,
      innerHeight,
    ].join();
    last = { at: now, picture, changedAt: picture === last.picture ? last.changedAt : now };
    try {
      if (now - last.changedAt < SETTLE_MILLISECONDS) draw(elapsed);
      if (playback.view !== 'eyes' || eyes.state === 'current') firstPaint.remove();
      controls.update();
      requestAnimationFrame(showFrame);
    } catch (error) {
      giveUp(error);
    }
  });
}

async function load() {
  const answer = await fetch(`/api${resultPath}/replay`);
  if (!answer.ok) throw new Error(await answer.text());
  return new Replay(new Uint8Array(await answer.arrayBuffer()));
}

load().then(play).catch(giveUp);
