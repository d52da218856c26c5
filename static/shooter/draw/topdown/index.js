// The top-down view, in which phones play, and which stands in when the first-person view cannot load.
import { DynamicResolution } from '../dynamic-resolution.js';
import { drawBody, drawCorpse, drawOutline } from './bodies.js';
import { drawGates, drawGround } from './ground.js';
import { drawOverlay } from './overlay.js';
import { OwnBody } from './own-body.js';
import { Graphics, MAX_PIXEL_RATIO } from './graphics.js';
import { layoutOf } from './map-layout.js';
import { Shots, drawAim } from './shots.js';
import { sightRange } from './visibility.js';
import { drawBlast, drawSpike } from './spike.js';
import { DrawContext } from './draw-context.js';
import { drawEntities } from './entities.js';
import { paintBackground } from './background.js';
import { Viewport } from './viewport.js';
/** @import { DrawOptions, Scene } from '../../scene.js' */

/** With fewer pixels, bodies blur and little is saved: a shape costs much the same at any size. */
const MIN_PIXELS = 960 * 540;
/** The drawing's share of a frame: the browser needs the rest. */
const BUDGET_MILLISECONDS = 10;

export class TopDown {
  #gfx;
  #viewport = new Viewport();
  #dynamicResolution = new DynamicResolution(BUDGET_MILLISECONDS);
  #fitted = '';
  #own = new OwnBody();
  #shots = new Shots();
  /** @type {{ drawing: DrawContext, background: HTMLCanvasElement } | null} */
  #cached = null;

  /** @param {HTMLCanvasElement} canvas Its size on the page is the caller's to set. */
  constructor(canvas) {
    this.#gfx = new Graphics(canvas, { alpha: false });
  }

  /** The current width, in pixels. */
  get width() {
    return this.#gfx.canvas.width;
  }

  get viewport() {
    return this.#viewport;
  }

  /** @param {Scene} scene @param {DrawOptions} options @param {{ northUp: boolean }} style */
  draw(scene, options, { northUp }) {
    const started = performance.now();
    const gfx = this.#gfx;
    const viewport = this.#viewport;
    const { clientWidth, clientHeight } = gfx.canvas;
    if (!clientWidth || !clientHeight) return;
    const layout = layoutOf(scene);
    if (this.#cached?.drawing.layout !== layout) {
      this.#cached = {
        drawing: new DrawContext(gfx, viewport, layout, scene, options),
        background: paintBackground(layout),
      };
    }
    const { drawing, background } = this.#cached;
    drawing.scene = scene;
    drawing.options = options;
    drawing.visibility.compute(scene.eye, sightRange(scene), scene.entities);
    viewport.follow(scene, clientWidth, clientHeight, northUp);

    this.#fit(clientWidth, clientHeight, options.resolution);
    gfx.push(0, 0, 0, this.width / clientWidth);
    gfx.context.lineCap = gfx.context.lineJoin = 'round';
    gfx.push(viewport.originX, viewport.originY, viewport.turn, viewport.scale);
    // Without a GPU, filtering a rotated image costs three times as much. Scaling the canvas up smooths it anyway.
    gfx.context.imageSmoothingEnabled = northUp || this.width >= clientWidth;
    drawGround(drawing, background);
    gfx.context.imageSmoothingEnabled = true;
    this.#drawMatch(drawing);
    gfx.pop();
    drawOverlay(drawing);
    gfx.pop();
    this.#dynamicResolution.record(scene.elapsed, performance.now() - started);
  }

  /** @param {number} width @param {number} height In CSS pixels. @param {number} [resolution] */
  #fit(width, height, resolution) {
    this.#dynamicResolution.fix(resolution);
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const screen = `${width} ${height} ${ratio}`;
    if (screen !== this.#fitted) this.#dynamicResolution.fit(width * ratio, height * ratio);
    this.#fitted = screen;
    const minScale = resolution ? 0 : Math.min(ratio, Math.sqrt(MIN_PIXELS / (width * height)));
    const scale = Math.max(minScale, this.#dynamicResolution.width / width);
    this.#gfx.resize(Math.round(width * scale), Math.round(height * scale));
  }

  /** @param {DrawContext} drawing */
  #drawMatch(drawing) {
    const { scene, viewport } = drawing;
    const own = this.#own.follow(scene);
    if (scene.view.round.phase === 'buy') drawGates(drawing);
    for (const body of scene.bodies) if (body.action === 'dead') drawCorpse(drawing, body);
    drawEntities(drawing);
    drawSpike(drawing);
    for (const outline of scene.outlines) drawOutline(drawing, outline);
    if (own.action !== 'dead') drawAim(drawing);
    for (const body of scene.bodies)
      if (body.action !== 'dead' && viewport.shows(body, 60)) drawBody(drawing, body, false);
    if (own.action === 'dead') drawCorpse(drawing, own);
    else drawBody(drawing, own, true);
    this.#shots.draw(drawing);
    drawBlast(drawing);
  }
}
