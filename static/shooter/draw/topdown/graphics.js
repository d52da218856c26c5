// A chainable wrapper round the 2D canvas, for the top-down view and the minimap.
import { FULL_TURN } from '../../net/units.js';
import { clamp01 } from '../objects/easing.js';
import { INK } from './colours.js';

/** A higher pixel ratio costs much and adds little. */
export const MAX_PIXEL_RATIO = 2;

/** Cubic: fast at first, then slowing to 1. @param {number} progress */
export const easeOut = (progress) => 1 - (1 - clamp01(progress)) ** 3;

/** @type {Map<string, HTMLCanvasElement>} */
const glows = new Map();

export class Graphics {
  /** @param {HTMLCanvasElement} canvas @param {CanvasRenderingContext2DSettings} [settings] */
  constructor(canvas, settings) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', settings));
  }

  /** Draws on a new canvas. @param {number} width @param {number} height @param {boolean} [alpha] */
  static offscreen(width, height, alpha = true) {
    return new Graphics(Object.assign(document.createElement('canvas'), { width, height }), { alpha });
  }

  /** Setting a canvas's size clears it, even to the same size. @param {number} width @param {number} height */
  resize(width, height) {
    if (this.canvas.width !== width) this.canvas.width = width;
    if (this.canvas.height !== height) this.canvas.height = height;
  }

  /** Saves the state, and moves the origin to this point until `pop`. @param {number} x @param {number} y */
  push(x, y, angle = 0, scale = 1) {
    const cos = Math.cos(angle) * scale;
    const sin = Math.sin(angle) * scale;
    this.context.save();
    this.context.transform(cos, sin, -sin, cos, x, y);
    return this;
  }

  pop() {
    this.context.restore();
  }

  /** Multiplies the opacity until `pop`. @param {number} opacity */
  fade(opacity) {
    this.context.globalAlpha *= clamp01(opacity);
    return this;
  }

  /** @param {number} x @param {number} y @param {number} radius */
  circle(x, y, radius, from = 0, to = FULL_TURN) {
    this.context.beginPath();
    this.context.arc(x, y, Math.max(0, radius), from, to);
    return this;
  }

  /** A slice of a disc about the origin, facing east. @param {number} radius @param {number} halfAngle */
  wedge(radius, halfAngle) {
    this.circle(0, 0, radius, -halfAngle, halfAngle).context.lineTo(0, 0);
    this.context.closePath();
    return this;
  }

  /** A closed shape. @param {number[]} points x, y pairs. */
  shape(points) {
    this.context.beginPath();
    for (let at = 0; at < points.length; at += 2) this.context.lineTo(points[at], points[at + 1]);
    this.context.closePath();
    return this;
  }

  /**
   * A star about the origin; with equal radii, a polygon.
   * @param {number} tips @param {number} outer @param {number} inner
   */
  star(tips, outer, inner, angle = 0) {
    this.context.beginPath();
    for (let point = 0; point < tips * 2; point++) {
      const radius = point % 2 ? inner : outer;
      const direction = angle + (point * Math.PI) / tips;
      this.context.lineTo(Math.cos(direction) * radius, Math.sin(direction) * radius);
    }
    this.context.closePath();
    return this;
  }

  /** @param {number} fromX @param {number} fromY @param {number} x @param {number} y */
  line(fromX, fromY, x, y) {
    this.context.beginPath();
    this.context.moveTo(fromX, fromY);
    this.context.lineTo(x, y);
    return this;
  }

  /** @param {import('./map-layout.js').Edge[]} edges */
  lines(edges) {
    this.context.beginPath();
    for (const [fromX, fromY, x, y] of edges) {
      this.context.moveTo(fromX, fromY);
      this.context.lineTo(x, y);
    }
    return this;
  }

  /** @param {number} x @param {number} y @param {number} width @param {number} height */
  box(x, y, width, height) {
    this.context.beginPath();
    this.context.rect(x, y, width, height);
    return this;
  }

  /** @param {string | CanvasGradient} colour */
  fill(colour, opacity = 1) {
    const { context } = this;
    const before = context.globalAlpha;
    context.globalAlpha = before * clamp01(opacity);
    context.fillStyle = colour;
    context.fill();
    context.globalAlpha = before;
    return this;
  }

  /** @param {string} colour @param {number} width */
  stroke(colour, width, opacity = 1) {
    const { context } = this;
    const before = context.globalAlpha;
    context.globalAlpha = before * clamp01(opacity);
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.stroke();
    context.globalAlpha = before;
    return this;
  }

  /** @param {string} colour @param {number} width @param {number} dash */
  dashed(colour, width, dash, opacity = 1) {
    this.context.setLineDash([dash, dash * 0.7]);
    this.stroke(colour, width, opacity).context.setLineDash([]);
    return this;
  }

  /** Fills the path, with a dark outline. @param {string} colour */
  fillOutlined(colour, outline = 1) {
    return this.stroke(INK, outline * 2).fill(colour);
  }

  /** A soft light. @param {number} x @param {number} y @param {number} radius @param {string} colour `#rrggbb` */
  glow(x, y, radius, colour, opacity = 1) {
    const { context } = this;
    const before = context.globalAlpha;
    context.globalAlpha = before * clamp01(opacity);
    context.drawImage(glows.get(colour) ?? bakeGlow(colour), x - radius, y - radius, radius * 2, radius * 2);
    context.globalAlpha = before;
    return this;
  }

  /**
   * Centred bold text.
   * @param {string} text @param {number} x @param {number} y @param {number} size @param {string} colour
   */
  text(text, x, y, size, colour, outline = 0) {
    const { context } = this;
    context.font = `800 ${size}px system-ui, sans-serif`;
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    if (outline) {
      context.lineJoin = 'round';
      context.strokeStyle = INK;
      context.lineWidth = outline * 2;
      context.strokeText(text, x, y);
    }
    context.fillStyle = colour;
    context.fillText(text, x, y);
    return this;
  }
}

/** @param {string} colour */
function bakeGlow(colour) {
  const gfx = Graphics.offscreen(64, 64);
  const gradient = gfx.context.createRadialGradient(32, 32, 0, 32, 32, 32);
  ['ff', 'b0', '50', '16', '00'].forEach((alpha, stop) => gradient.addColorStop(stop / 4, colour + alpha));
  gfx.box(0, 0, 64, 64).fill(gradient);
  glows.set(colour, gfx.canvas);
  return gfx.canvas;
}
