// Draws a match with nothing hidden, recorded or live: the canvases, the sound, the HUD and the frame loop.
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
import { SceneBuilder } from './scene-builder.js';
import { overlay } from './overlay.js';
import replaySheet from './replay.css' with { type: 'css' };
import { OverviewMap } from './overview-map.js';

/** @import { Scene } from '../scene.js' */
/** @import { FrameStore } from './frame-store.js' */
/** @import { Playback } from './playback.js' */
/**
 * What is made anew for each match.
 * @typedef {object} ShownMatch
 * @property {Playback} playback
 * @property {SceneBuilder} sceneBuilder
 * @property {ReturnType<typeof overlay>} hudOverlay
 * @property {OverviewMap} overviewMap
 * @property {Scene} [scene] The last that was drawn.
 */

const MAX_ELAPSED_MILLISECONDS = 100;
/** Sound is muted at higher speeds. */
const MAX_AUDIBLE_SPEED = 2;
/** While paused, drawing continues for this long after each change, until easing ends, and then stops. */
const REDRAW_MILLISECONDS = 3000;
const TOAST_MILLISECONDS = 2500;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [stage, hud, firstPaint, firstPrompt] = ['stage', 'hud', 'first-paint', 'first-prompt'].map(byId);

/** Sets the text of the page's first paint, which stays until a frame is drawn. @param {string} text */
export function showProgress(text) {
  if (firstPrompt.textContent !== text) firstPrompt.textContent = text;
}

/** Replaces the whole page with a message. @param {string} text */
export function showFailure(text) {
  showProgress(text);
  document.body.replaceChildren(firstPaint);
}

export class Viewer {
  #canvases = { eyes: element('canvas', ''), above: element('canvas', ''), map: element('canvas', 'overview-map') };
  #toast = div({ class: 'toast label', role: 'status' });
  #sounds = new Sounds(settings);
  #firstPerson;
  #topDown;
  /** @type {ShownMatch | null} */
  #match = null;

  /** @param {() => void} [onClick] A click on the first-person or top-down view. */
  constructor(onClick) {
    const canvases = this.#canvases;
    document.adoptedStyleSheets.push(baseSheet, commonSheet, aimSheet, playSheet, messagesSheet, replaySheet);
    document.body.style.setProperty('--enemy', settings.values.enemyColour);
    hud.classList.toggle('reduced-motion', settings.values.reducedMotion);
    stage.append(...Object.values(canvases));
    this.#firstPerson = new FirstPerson(canvases.eyes);
    this.#topDown = new TopDown(canvases.above);
    for (const canvas of [canvases.eyes, canvases.above]) canvas.addEventListener('click', () => onClick?.());
    canvases.map.addEventListener('click', ({ offsetX, offsetY }) => {
      const match = this.#match;
      if (match?.scene) match.playback.seat = match.overviewMap.seatNear(match.scene, offsetX, offsetY);
    });
  }

  /** Shows this match, in place of any other. @param {FrameStore} frames @param {Playback} playback */
  load(frames, playback) {
    this.#match?.hudOverlay.teamCards.remove();
    hud.replaceChildren();
    const hudOverlay = overlay(hud, frames.header, playback, settings);
    hud.append(this.#toast);
    hud.after(hudOverlay.teamCards);
    const overviewMap = new OverviewMap(this.#canvases.map, frames.header);
    this.#match = { playback, sceneBuilder: new SceneBuilder(frames), hudOverlay, overviewMap };
  }

  /** @param {string} text */
  toast(text) {
    this.#toast.textContent = text;
    this.#toast.animate({ opacity: [1, 1, 1, 0] }, TOAST_MILLISECONDS);
  }

  /**
   * Starts the frame loop, which ends at the first error or failure.
   * @param {(elapsed: number) => void} step Called before each frame is drawn, with the milliseconds since the last.
   * @param {(error: unknown) => void} onError
   */
  run(step, onError) {
    let last = { at: performance.now(), picture: '', changedAt: 0 };
    const showFrame = (/** @type {number} */ now) => {
      // A failure has replaced the page.
      if (!stage.isConnected) return;
      const elapsed = clamp(now - last.at, 0, MAX_ELAPSED_MILLISECONDS);
      try {
        step(elapsed);
        const picture = this.#pictureKey();
        last = { at: now, picture, changedAt: picture === last.picture ? last.changedAt : now };
        if (this.#match && now - last.changedAt < REDRAW_MILLISECONDS) this.#draw(this.#match, elapsed);
        requestAnimationFrame(showFrame);
      } catch (error) {
        onError(error);
      }
    };
    requestAnimationFrame(showFrame);
  }

  /** Changes whenever the picture would. */
  #pictureKey() {
    const { tick, seat, view, xRay } = this.#match?.playback ?? {};
    return [tick, seat, view, xRay, this.#firstPerson.state, innerWidth, innerHeight].join();
  }

  /** @param {ShownMatch} match @param {number} elapsed */
  #draw(match, elapsed) {
    const { playback, sceneBuilder, hudOverlay, overviewMap } = match;
    const firstPerson = this.#firstPerson;
    const { scene, frame } = sceneBuilder.build(playback, elapsed);
    match.scene = scene;
    if (playback.view === 'eyes') firstPerson.draw(scene, settings.values);
    else firstPerson.pause();
    if (playback.view === 'eyes' && firstPerson.state === 'unavailable') {
      playback.view = 'above';
      this.toast('The first-person view did not load');
    }
    // The previous view stays on top until the first-person view has drawn a frame.
    const view =
      (playback.view === 'eyes' && firstPerson.state === 'stale' && document.body.dataset.view) || playback.view;
    if (document.body.dataset.view !== view) document.body.dataset.view = view;
    for (const [name, canvas] of Object.entries(this.#canvases)) show(canvas, name === view || name === playback.view);
    if (view === 'above') this.#topDown.draw(scene, settings.values, { northUp: true });
    else if (view === 'map') overviewMap.draw(scene, settings.values);
    if (!playback.muted && playback.speed <= MAX_AUDIBLE_SPEED) this.#sounds.play({ scene });
    hudOverlay.update(scene, frame, firstPerson.focal);
    if (playback.view !== 'eyes' || firstPerson.state === 'current') firstPaint.remove();
  }
}
