// The canvas: its size, its context's comings and goings, and when it is drawn on.
import { Renderer } from './gl/renderer.js';
import { Pace } from './pace.js';
/** @import { Figures } from './board.js' */
/** @import { Picture } from './gl/renderer.js' */

/**
 * @typedef {object} Show
 * @property {(seconds: number) => boolean} advance Moves everything on, and says whether more is to come.
 * @property {() => Picture | null} picture
 * @property {() => boolean} idles Whether there is something to watch when nothing happens.
 * @property {(width: number, height: number) => void} resized
 */

const MAX_PIXELS = 4e6;
/** After a longer frame, animation loses time, so that it is not over before it is seen. */
const MAX_STEP_SECONDS = 0.5;

export class Screen {
  /** @type {Figures} */
  figures = { frames: 0, drawCalls: 0, triangles: 0, milliseconds: 0, resolution: 1 };
  #canvas;
  #show;
  #pace = new Pace();
  /** Null while the context is lost. @type {Renderer | null} */
  #renderer;
  #size = [0, 0];
  #requested = false;
  #stale = false;
  #timer = 0;
  /** The last frame drawn, and whether the very next animation frame will tell how long it took. */
  #last = { at: 0, moving: false, timed: false };

  /** @param {HTMLCanvasElement} canvas @param {WebGL2RenderingContext} gl @param {Show} show */
  constructor(canvas, gl, show) {
    this.#canvas = canvas;
    this.#show = show;
    this.#renderer = gl.isContextLost() ? null : new Renderer(gl);
    canvas.addEventListener('webglcontextlost', (event) => {
      // Without this, the browser would never give the context back.
      event.preventDefault();
      this.#renderer = null;
    });
    canvas.addEventListener('webglcontextrestored', () => {
      this.#renderer = new Renderer(gl);
      this.redraw();
    });
    new ResizeObserver(() => this.measure()).observe(canvas);
  }

  measure() {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    if (!width || !height || (width === this.#size[0] && height === this.#size[1])) return;
    this.#size = [width, height];
    this.#show.resized(width, height);
    this.redraw();
  }

  redraw() {
    this.#stale = true;
    this.#request();
  }

  #request() {
    clearTimeout(this.#timer);
    if (!this.#requested) requestAnimationFrame((now) => this.#frame(now));
    this.#requested = true;
  }

  /** @param {number} now */
  #frame(now) {
    const last = this.#last;
    this.#requested = false;
    if (last.timed) this.#pace.record(now - last.at, last.moving);
    last.timed = false;
    if (!this.#stale && !last.moving) {
      if (this.#show.idles())
        this.#timer = setTimeout(() => this.redraw(), last.at + this.#pace.idleInterval - now - 10);
      return;
    }
    this.#stale = false;
    this.#request();
    const began = performance.now();
    const moving = this.#show.advance(last.moving ? Math.min(MAX_STEP_SECONDS, (now - last.at) / 1000) : 1 / 60);
    this.#last = { at: now, moving, timed: true };
    if (this.#draw(moving)) this.figures.milliseconds = performance.now() - began;
  }

  /** @param {boolean} moving */
  #draw(moving) {
    const [width, height] = this.#size;
    const picture = width && this.#show.picture();
    if (!picture || !this.#renderer) return false;
    const resolution =
      Math.min(devicePixelRatio, Math.sqrt(MAX_PIXELS / width / height)) * (moving ? this.#pace.share : 1);
    const [across, down] = this.#size.map((pixels) => Math.ceil(pixels * resolution));
    if (this.#canvas.width !== across || this.#canvas.height !== down)
      Object.assign(this.#canvas, { width: across, height: down });
    this.#renderer.draw(picture);
    const { drawCalls, triangles } = this.#renderer.device;
    Object.assign(this.figures, { frames: this.figures.frames + 1, drawCalls, triangles, resolution });
    return true;
  }
}
