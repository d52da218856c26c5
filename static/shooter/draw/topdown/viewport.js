// Where the top-down view's camera is: which part of the world fills the screen, and which way is up.
import { clamp } from '../../numbers.js';
/** @import { Scene } from '../../scene.js' */

/** The side, in world units, of a square with the area that the screen shows. */
const SPAN = 1000;
/** Below this many CSS pixels a unit, bodies are too small to read. */
const MIN_SCALE = 0.78;
/** How far the eye sits behind the middle, as a share of the screen. */
const LEAD = { turning: 0.2, northUp: 0.15, zoomed: 0.17 };
const EASE_MILLISECONDS = 130;
/** What no panel covers, as a share of the screen to each side of the middle. */
const CLEAR = { wide: { across: 0.42, down: 0.3 }, tall: { across: 0.42, down: 0.25 } };
/** To show an enemy, the view shrinks to no less than this share of its scale. */
const MAX_PULL_BACK = 0.5;
/** The view stays wide for this long, so that it does not pump while an enemy ducks in and out. */
const HOLD_MILLISECONDS = 1500;

/**
 * The lead nearest to `lead` that keeps the eye within `clear` of the middle, and if it can an enemy `away` from it too.
 * @type {(lead: number, away: number, clear: number) => number}
 */
const framing = (lead, away, clear) => clamp(clamp(lead, away - clear, away + clear), -clear, clear);

export class Viewport {
  /** The screen, in CSS pixels. */
  width = 1;
  height = 1;
  /** CSS pixels a unit. */
  scale = 1;
  /** How far the world is turned on the screen. */
  turn = 0;
  /** Where the world's origin is on the screen. */
  originX = 0;
  originY = 0;
  cos = 1;
  sin = 0;
  #zoom = 1;
  #leadX = 0;
  #leadY = 0;
  #pullBack = 1;
  /** The enemy to keep on the screen, and how long ago they were seen. */
  #foe = { x: 0, y: 0, age: Infinity };

  /**
   * @param {Pick<Scene, 'eye' | 'elapsed' | 'bodies'>} scene
   * @param {number} width @param {number} height @param {boolean} northUp
   */
  follow({ eye, elapsed, bodies }, width, height, northUp) {
    const ease = 1 - Math.exp(-elapsed / EASE_MILLISECONDS);
    this.width = width;
    this.height = height;
    this.#zoom += (eye.zoom - this.#zoom) * ease;
    const scale = Math.max(MIN_SCALE, Math.sqrt(width * height) / SPAN) / this.#zoom ** 0.4;
    // A phone shows less than a gun can reach, so there the view widens and slides to take in the nearest enemy.
    const foe = northUp ? this.#track(eye, bodies, elapsed) : null;
    const { clear } = this;
    const [across, down] = foe ? [(foe.x - eye.x) / width, (foe.y - eye.y) / height] : [0, 0];
    const fit = (2 * Math.min(clear.across / Math.abs(across), clear.down / Math.abs(down))) / scale;
    this.#pullBack += (clamp(fit, MAX_PULL_BACK, 1) - this.#pullBack) * (foe ? ease / 2 : ease / 4);
    this.scale = scale * this.#pullBack;
    this.turn = northUp ? 0 : -Math.PI / 2 - eye.yaw;
    this.cos = Math.cos(this.turn) * this.scale;
    this.sin = Math.sin(this.turn) * this.scale;
    const lead = (northUp ? LEAD.northUp : LEAD.turning) + LEAD.zoomed * Math.min(1, (this.#zoom - 1) * 2.5);
    // A stick can flick right round, and the camera should not.
    const glide = northUp ? ease / 2 : 1;
    const [leadX, leadY] = [Math.cos(eye.yaw + this.turn) * lead, Math.sin(eye.yaw + this.turn) * lead];
    this.#leadX += ((foe ? framing(leadX, across * this.scale, clear.across) : leadX) - this.#leadX) * glide;
    this.#leadY += ((foe ? framing(leadY, down * this.scale, clear.down) : leadY) - this.#leadY) * glide;
    this.originX = width * (0.5 - this.#leadX) - (eye.x * this.cos - eye.y * this.sin);
    this.originY = height * (0.5 - this.#leadY) - (eye.x * this.sin + eye.y * this.cos);
  }

  /**
   * Where the nearest enemy in sight is, or lately was.
   * @param {Scene['eye']} eye @param {Scene['bodies']} bodies @param {number} elapsed
   */
  #track(eye, bodies, elapsed) {
    let nearest = Infinity;
    this.#foe.age += elapsed;
    for (const { x, y, friendly, hidden, action } of bodies) {
      const distance = Math.hypot(x - eye.x, y - eye.y);
      if (friendly || hidden || action === 'dead' || distance >= nearest) continue;
      [nearest, this.#foe] = [distance, { x, y, age: 0 }];
    }
    return this.#foe.age < HOLD_MILLISECONDS ? this.#foe : null;
  }

  get clear() {
    return this.width > this.height ? CLEAR.wide : CLEAR.tall;
  }

  /** CSS pixels from the middle of the screen to the eye. */
  get eyeOffset() {
    return { x: -this.width * this.#leadX, y: -this.height * this.#leadY };
  }

  /** @param {{ x: number, y: number }} point */
  screenX({ x, y }) {
    return this.originX + x * this.cos - y * this.sin;
  }

  /** @param {{ x: number, y: number }} point */
  screenY({ x, y }) {
    return this.originY + x * this.sin + y * this.cos;
  }

  /** The point of the world under a point of the screen. @param {number} x @param {number} y */
  pointAt(x, y) {
    const [right, down] = [(x - this.originX) / this.scale ** 2, (y - this.originY) / this.scale ** 2];
    return { x: right * this.cos + down * this.sin, y: down * this.cos - right * this.sin };
  }

  /** Whether any of a disc may be on the screen. @param {{ x: number, y: number }} point @param {number} radius */
  shows(point, radius) {
    const margin = radius * this.scale;
    return (
      Math.abs(this.screenX(point) - this.width / 2) < this.width / 2 + margin &&
      Math.abs(this.screenY(point) - this.height / 2) < this.height / 2 + margin
    );
  }
}
