// The drawing primitives that all procedural textures are painted with.
import { hash01 } from '../../numbers.js';

/** Translucent overlays, for the underside and the lit edge of anything that stands out from a wall. */
export const SHADOW = '#2a23503d';
export const FAINT_SHADOW = '#2a23501a';
export const HIGHLIGHT = '#fffaf04d';
export const FAINT_HIGHLIGHT = '#fffaf021';

export class Brush {
  #randomIndex = 0;

  /** @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} context @param {number} width @param {number} height */
  constructor(context, width, height) {
    this.context = context;
    this.width = width;
    this.height = height;
  }

  /** Chooses which sequence `random` gives. @param {number} seed */
  seed(seed) {
    this.#randomIndex = seed * 10_000;
  }

  /** A repeatable random number in this range. */
  random(low = 0, high = 1) {
    return low + (high - low) * hash01(this.#randomIndex++, 3);
  }

  /** @param {string} colour @param {number} x @param {number} y @param {number} width @param {number} height */
  box(colour, x, y, width, height) {
    this.context.fillStyle = colour;
    this.context.fillRect(x, y, width, height);
  }

  /** A box from edge to edge. @param {string} colour @param {number} y @param {number} height */
  band(colour, y, height) {
    this.box(colour, 0, y, this.width, height);
  }

  /**
   * A box that stands out from the wall.
   * @param {string} colour @param {number} x @param {number} y @param {number} width @param {number} height
   */
  ledge(colour, x, y, width, height) {
    this.box(FAINT_SHADOW, x, y - 2, width, 2);
    this.box(SHADOW, x, y - 1, width, 1);
    this.box(colour, x, y, width, height);
    this.box(HIGHLIGHT, x, y + height - 0.5, width, 0.5);
  }

  /** @param {string} colour @param {number[]} corners x, y, x, y… */
  shape(colour, corners) {
    this.#trace(corners);
    this.#fill(colour);
  }

  /** @param {string} colour @param {number} thickness @param {number[]} corners x, y, x, y… */
  line(colour, thickness, corners) {
    this.#trace(corners);
    this.context.strokeStyle = colour;
    this.context.lineWidth = thickness;
    this.context.stroke();
  }

  /** @param {string} colour @param {number} x @param {number} y @param {number} radius */
  oval(colour, x, y, radius, radiusY = radius, tilt = 0) {
    this.context.beginPath();
    this.context.ellipse(x, y, radius, radiusY, tilt, 0, 2 * Math.PI);
    this.#fill(colour);
  }

  /**
   * A box with a half-round top.
   * @param {string} colour @param {number} x @param {number} y @param {number} width @param {number} height
   */
  arch(colour, x, y, width, height) {
    this.#trace([x, y, x + width, y]);
    this.context.arc(x + width / 2, y + height - width / 2, width / 2, 0, Math.PI);
    this.#fill(colour);
  }

  /**
   * Bold capitals, centred on x, y.
   * @param {string} colour @param {string} text @param {number} x @param {number} y @param {number} size
   */
  text(colour, text, x, y, size, widest = this.width) {
    const { context } = this;
    // Browsers round small font sizes, so set a large one and scale it.
    const scale = size / 100;
    context.save();
    context.transform(scale, 0, 0, -scale, x, y);
    context.font = '800 100px system-ui, sans-serif';
    context.textAlign = 'center';
    context.fillStyle = colour;
    context.fillText(text.toUpperCase(), 0, 36, widest / scale);
    context.restore();
  }

  /** @param {number[]} corners */
  #trace(corners) {
    this.context.beginPath();
    for (let at = 0; at < corners.length; at += 2) this.context.lineTo(corners[at], corners[at + 1]);
  }

  /** @param {string} colour */
  #fill(colour) {
    this.context.fillStyle = colour;
    this.context.fill();
  }
}
