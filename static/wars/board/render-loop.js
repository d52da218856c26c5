// The render loop: sizes the canvas, survives the loss of the WebGL context, and draws only when needed.
import { Renderer } from './gl/renderer.js';
import { FramePacer } from './frame-pacer.js';
/** @import { RenderStats } from './board.js' */
/** @import { FrameData } from './gl/renderer.js' */

/**
 * @typedef {object} FrameSource
 * @property {(seconds: number) => boolean} advance Moves everything on, and returns whether more is to come.
 * @property {() => FrameData | null} frameData
 * @property {() => boolean} idles Whether there is something to watch when nothing happens.
 * @property {(width: number, height: number) => void} resized
 */

const MAX_PIXELS = 4e6;
/** Caps the time step, so that one long frame does not skip a whole animation. */
const MAX_STEP_SECONDS = 0.5;

export class RenderLoop {
  /** @type {RenderStats} */
  renderStats = { frames: 0, drawCalls: 0, triangles: 0, milliseconds: 0, resolution: 1 };
  #canvas;
  #source;
  #pacer = new FramePacer();
  /** Null while the context is lost. @type {Renderer | null} */
  #renderer;
  #size = [0, 0];
  #requested = false;
  #stale = false;
  #timer = 0;
  /** The last frame drawn, and whether the very next animation frame will tell how long it took. */
  #last = { at: 0, moving: false, timed: false };

  /** @param {HTMLCanvasElement} canvas @param {WebGL2RenderingContext} gl @param {FrameSource} source */
  constructor(canvas, gl, source) {
    this.#canvas = canvas;
    this.#source = source;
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
    this.#source.resized(width, height);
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
    if (last.timed) this.#pacer.record(now - last.at, last.moving);
    last.timed = false;
    if (!this.#stale && !last.moving) {
      if (this.#source.idles())
        this.#timer = setTimeout(() => this.redraw(), last.at + this.#pacer.idleInterval - now - 10);
      return;
    }
    this.#stale = false;
    this.#request();
    const began = performance.now();
    const moving = this.#source.advance(last.moving ? Math.min(MAX_STEP_SECONDS, (now - last.at) / 1000) : 1 / 60);
    this.#last = { at: now, moving, timed: true };
    if (this.#draw(moving)) this.renderStats.milliseconds = performance.now() - began;
  }

  /** @param {boolean} moving */
  #draw(moving) {
    const [width, height] = this.#size;
    const frameData = width && this.#source.frameData();
    if (!frameData || !this.#renderer) return false;
    const resolution =
      Math.min(devicePixelRatio, Math.sqrt(MAX_PIXELS / width / height)) * (moving ? this.#pacer.resolutionScale : 1);
    const [across, down] = this.#size.map((pixels) => Math.ceil(pixels * resolution));
    if (this.#canvas.width !== across || this.#canvas.height !== down)
      Object.assign(this.#canvas, { width: across, height: down });
    this.#renderer.draw(frameData);
    const { drawCalls, triangles } = this.#renderer.device;
    Object.assign(this.renderStats, { frames: this.renderStats.frames + 1, drawCalls, triangles, resolution });
    return true;
  }
}
