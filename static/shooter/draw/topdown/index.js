// The two views from above: `TopDown`, to play in, and `Chart`, the minimap and the big map.
import { DynamicResolution } from '../dynamic-resolution.js';
import { drawBody, drawCorpse, drawOutline } from './bodies.js';
import {
  CALLOUT_MILLISECONDS,
  drawCallout,
  drawMinimapBodies,
  drawMinimapPings,
  drawMinimapEntities,
  drawViewCone,
  paintFloorPlan,
} from './minimap-symbols.js';
import { GATE, drawGates, drawGround } from './ground.js';
import { drawOverlay } from './overlay.js';
import { OwnBody } from './own-body.js';
import { Graphics } from './graphics.js';
import { planOf } from './plan.js';
import { Shots, drawAim } from './shots.js';
import { Sight, sightRange } from './sight.js';
import { drawBlast, drawSpike } from './spike.js';
import { DrawContext } from './draw-context.js';
import { drawEntities } from './entities.js';
import { paintBackground } from './background.js';
import { Viewport } from './viewport.js';
/** @import { Callout } from '../../net/records.js' */
/** @import { DrawOptions, Scene } from '../../scene.js' */

/** A higher pixel ratio costs much and adds little. */
const MAX_PIXEL_RATIO = 2;
/** With fewer pixels, bodies blur and little is saved: a shape costs much the same at any size. */
const MIN_PIXELS = 960 * 540;
/** The drawing's share of a frame: the browser needs the rest. */
const BUDGET_MILLISECONDS = 10;
/** The minimap is redrawn no more often than this. In that time a running player moves about one pixel on it. */
const MINIMAP_INTERVAL_MILLISECONDS = 45;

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

  /** @param {Scene} scene @param {DrawOptions} options @param {{ northUp: boolean }} layout */
  draw(scene, options, { northUp }) {
    const started = performance.now();
    const gfx = this.#gfx;
    const viewport = this.#viewport;
    const { clientWidth, clientHeight } = gfx.canvas;
    if (!clientWidth || !clientHeight) return;
    const plan = planOf(scene);
    if (this.#cached?.drawing.plan !== plan) {
      this.#cached = {
        drawing: new DrawContext(gfx, viewport, plan, scene, options),
        background: paintBackground(plan),
      };
    }
    const { drawing, background } = this.#cached;
    drawing.scene = scene;
    drawing.options = options;
    drawing.sight.look(scene.eye, sightRange(scene), scene.things);
    viewport.follow(scene, clientWidth, clientHeight, northUp);

    this.#fit(clientWidth, clientHeight);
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

  /** @param {number} width @param {number} height In CSS pixels. */
  #fit(width, height) {
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const screen = `${width} ${height} ${ratio}`;
    if (screen !== this.#fitted) this.#dynamicResolution.fit(width * ratio, height * ratio);
    this.#fitted = screen;
    const minScale = Math.min(ratio, Math.sqrt(MIN_PIXELS / (width * height)));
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

export class Chart {
  #gfx;
  /** @type {{ sight: Sight, scale: number, labels: boolean, picture: HTMLCanvasElement } | null} */
  #cached = null;
  /** The latest callout for each place. @type {Map<number, { callout: Callout, time: number }>} */
  #callouts = new Map();
  /** The map's offset in the canvas, in CSS pixels, and its scale. */
  #placement = { left: 0, top: 0, unitsPerPixel: 1 };
  #drawnAt = -Infinity;
  /** The last scene drawn. @type {Scene | null} */
  scene = null;

  /** @param {HTMLCanvasElement} canvas Its size on the page is the caller's to set. */
  constructor(canvas) {
    this.#gfx = new Graphics(canvas);
    new ResizeObserver(() => (this.#drawnAt = -Infinity)).observe(canvas);
  }

  /** The point of the world under a point of the canvas, in CSS pixels. @param {number} x @param {number} y */
  pointAt(x, y) {
    const { left, top, unitsPerPixel } = this.#placement;
    return { x: (x - left) * unitsPerPixel, y: (y - top) * unitsPerPixel };
  }

  /** @param {Scene} scene @param {DrawOptions} options @param {{ labels: boolean }} layout */
  draw(scene, options, { labels }) {
    const gfx = this.#gfx;
    const { canvas, context } = gfx;
    for (const callout of scene.callouts) {
      // A ping is drawn at its exact position, and not in the middle of its place.
      if (callout.call !== 'ping') this.#callouts.set(callout.place, { callout, time: scene.now });
    }
    if (scene.now > this.#drawnAt && scene.now - this.#drawnAt < MINIMAP_INTERVAL_MILLISECONDS) return;
    if (!canvas.clientWidth || !canvas.clientHeight) return;
    this.#drawnAt = scene.now;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    gfx.resize(Math.round(canvas.clientWidth * ratio), Math.round(canvas.clientHeight * ratio));
    const plan = planOf(scene);
    const scale = Math.min(canvas.width / plan.width, canvas.height / plan.height);
    const unitsPerPixel = ratio / scale;
    if (this.#cached?.sight.plan !== plan) this.#callouts.clear();
    if (this.#cached?.sight.plan !== plan || this.#cached.scale !== scale || this.#cached.labels !== labels) {
      this.#cached = {
        sight: new Sight(plan),
        scale,
        labels,
        picture: paintFloorPlan(plan, scale, unitsPerPixel, labels),
      };
    }
    const { sight, picture } = this.#cached;
    const left = Math.round((canvas.width - picture.width) / 2);
    const top = Math.round((canvas.height - picture.height) / 2);
    this.scene = scene;
    this.#placement = { left: left / ratio, top: top / ratio, unitsPerPixel };
    // Symbols grow with the map, but more slowly.
    const symbolScale = Math.sqrt(unitsPerPixel * 9);

    context.clearRect(0, 0, canvas.width, canvas.height);
    context.drawImage(picture, left, top);
    gfx.push(left, top, 0, scale);
    sight.look(scene.eye, sightRange(scene), scene.things);
    drawViewCone(gfx, sight, scene, options);
    if (scene.view.round.phase === 'buy') gfx.lines(plan.gates).stroke(GATE, symbolScale * 1.5);
    drawMinimapEntities(gfx, scene, options, symbolScale);
    for (const { callout, time } of this.#callouts.values()) {
      if (scene.now - time < CALLOUT_MILLISECONDS)
        drawCallout(gfx, plan, callout, scene.now - time, options, symbolScale);
    }
    drawMinimapPings(gfx, scene, options, symbolScale);
    drawMinimapBodies(gfx, scene, options, symbolScale, labels);
    gfx.pop();
  }
}
