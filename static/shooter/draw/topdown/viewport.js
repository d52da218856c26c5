// The top-down view's camera: its position, scale and rotation.
import { clamp } from '../../numbers.js';
/** @import { Scene } from '../../scene.js' */

/** The side, in world units, of a square with the area that the screen shows. */
const VISIBLE_SIZE = 1000;
/** Below this many CSS pixels per unit, bodies are too small to read. */
const MIN_SCALE = 0.78;
/** Look-ahead: how far the player is behind the middle, as a fraction of the screen. */
const LEAD = { turning: 0.2, northUp: 0.15, zoomed: 0.17 };
const EASE_MILLISECONDS = 130;
/** The area that no HUD panel covers, as a fraction of the screen to each side of the middle. */
const SAFE_AREA = { wide: { across: 0.42, down: 0.3 }, tall: { across: 0.42, down: 0.25 } };
/** To show an enemy, the view zooms out to no less than this fraction of its scale. */
const MIN_ZOOM_OUT = 0.5;
/** The view stays zoomed out for this long, so that it does not pump while an enemy peeks. */
const HOLD_MILLISECONDS = 1500;

/**
 * The look-ahead nearest to `lead` that keeps the player within `safeArea` of the middle, and if possible also an enemy
 * who is `away` from them.
 * @type {(lead: number, away: number, safeArea: number) => number}
 */
const frameEnemy = (lead, away, safeArea) => clamp(clamp(lead, away - safeArea, away + safeArea), -safeArea, safeArea);

export class Viewport {
  /** The screen, in CSS pixels. */
  width = 1;
  height = 1;
  /** CSS pixels per unit. */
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
  #zoomOut = 1;
  /** The enemy to keep on the screen, and how long ago they were seen. */
  #enemy = { x: 0, y: 0, age: Infinity };

  /**
   * @param {Pick<Scene, 'eye' | 'elapsed' | 'bodies'>} scene
   * @param {number} width @param {number} height @param {boolean} northUp
   */
  follow({ eye, elapsed, bodies }, width, height, northUp) {
    const ease = 1 - Math.exp(-elapsed / EASE_MILLISECONDS);
    this.width = width;
    this.height = height;
    this.#zoom += (eye.zoom - this.#zoom) * ease;
    const scale = Math.max(MIN_SCALE, Math.sqrt(width * height) / VISIBLE_SIZE) / this.#zoom ** 0.4;
    // A phone shows less than a gun's range, so there the view zooms out and pans to include the nearest enemy.
    const enemy = northUp ? this.#track(eye, bodies, elapsed) : null;
    const { safeArea } = this;
    const [across, down] = enemy ? [(enemy.x - eye.x) / width, (enemy.y - eye.y) / height] : [0, 0];
    const fit = (2 * Math.min(safeArea.across / Math.abs(across), safeArea.down / Math.abs(down))) / scale;
    this.#zoomOut += (clamp(fit, MIN_ZOOM_OUT, 1) - this.#zoomOut) * (enemy ? ease / 2 : ease / 4);
    this.scale = scale * this.#zoomOut;
    this.turn = northUp ? 0 : -Math.PI / 2 - eye.yaw;
    this.cos = Math.cos(this.turn) * this.scale;
    this.sin = Math.sin(this.turn) * this.scale;
    const lead = (northUp ? LEAD.northUp : LEAD.turning) + LEAD.zoomed * Math.min(1, (this.#zoom - 1) * 2.5);
    // A stick can reverse in an instant, so ease the camera after it.
    const leadEase = northUp ? ease / 2 : 1;
    const [leadX, leadY] = [Math.cos(eye.yaw + this.turn) * lead, Math.sin(eye.yaw + this.turn) * lead];
    this.#leadX += ((enemy ? frameEnemy(leadX, across * this.scale, safeArea.across) : leadX) - this.#leadX) * leadEase;
    this.#leadY += ((enemy ? frameEnemy(leadY, down * this.scale, safeArea.down) : leadY) - this.#leadY) * leadEase;
    this.originX = width * (0.5 - this.#leadX) - (eye.x * this.cos - eye.y * this.sin);
    this.originY = height * (0.5 - this.#leadY) - (eye.x * this.sin + eye.y * this.cos);
  }

  /**
   * Where the nearest visible enemy is, or recently was.
   * @param {Scene['eye']} eye @param {Scene['bodies']} bodies @param {number} elapsed
   */
  #track(eye, bodies, elapsed) {
    let nearest = Infinity;
    this.#enemy.age += elapsed;
    for (const { x, y, friendly, hidden, action } of bodies) {
      const distance = Math.hypot(x - eye.x, y - eye.y);
      if (friendly || hidden || action === 'dead' || distance >= nearest) continue;
      [nearest, this.#enemy] = [distance, { x, y, age: 0 }];
    }
    return this.#enemy.age < HOLD_MILLISECONDS ? this.#enemy : null;
  }

  get safeArea() {
    return this.width > this.height ? SAFE_AREA.wide : SAFE_AREA.tall;
  }

  /** The player's offset from the middle of the screen, in CSS pixels. */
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
