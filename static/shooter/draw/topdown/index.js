// The two views from above: `TopDown`, to play in, and `Chart`, the minimap and the big map.
import { DynamicResolution } from '../dynamic-resolution.js';
import { drawBody, drawCorpse, drawOutline } from './bodies.js';
import {
  CALLOUT_MILLISECONDS,
  drawCallout,
  drawChartBodies,
  drawChartPings,
  drawChartThings,
  drawViewCone,
  paintPlan,
} from './chart.js';
import { GATE, drawGates, drawGround } from './ground.js';
import { drawOverlay } from './overlay.js';
import { OwnBody } from './own-body.js';
import { Pen } from './pen.js';
import { planOf } from './plan.js';
import { Shots, drawAim } from './shots.js';
import { Sight, sightRange } from './sight.js';
import { drawBlast, drawSpike } from './spike.js';
import { Stage } from './stage.js';
import { drawThings } from './things.js';
import { paintTown } from './town.js';
import { Viewport } from './viewport.js';
/** @import { Callout } from '../../net/records.js' */
/** @import { DrawOptions, Scene } from '../../scene.js' */

/** Finer pixels than this cost much and show little. */
const MAX_PIXEL_RATIO = 2;
/** With fewer, bodies blur and little is saved: a shape costs much the same at any size. */
const MIN_PIXELS = 960 * 540;
/** The drawing's share of a frame: the browser needs the rest. */
const BUDGET_MILLISECONDS = 10;
/** A chart is drawn no more often than this. In that time a runner crosses about a pixel of the minimap. */
const CHART_MILLISECONDS = 45;

export class TopDown {
  #pen;
  #viewport = new Viewport();
  #ladder = new DynamicResolution(BUDGET_MILLISECONDS);
  #fitted = '';
  #own = new OwnBody();
  #shots = new Shots();
  /** @type {{ stage: Stage, town: HTMLCanvasElement } | null} */
  #baked = null;

  /** @param {HTMLCanvasElement} canvas Its size on the page is the caller's to set. */
  constructor(canvas) {
    this.#pen = new Pen(canvas, { alpha: false });
  }

  /** Columns of pixels now. */
  get width() {
    return this.#pen.canvas.width;
  }

  get viewport() {
    return this.#viewport;
  }

  /** @param {Scene} scene @param {DrawOptions} options @param {{ northUp: boolean }} layout */
  draw(scene, options, { northUp }) {
    const started = performance.now();
    const pen = this.#pen;
    const viewport = this.#viewport;
    const { clientWidth, clientHeight } = pen.canvas;
    if (!clientWidth || !clientHeight) return;
    const plan = planOf(scene);
    if (this.#baked?.stage.plan !== plan) {
      this.#baked = { stage: new Stage(pen, viewport, plan, scene, options), town: paintTown(plan) };
    }
    const { stage, town } = this.#baked;
    stage.scene = scene;
    stage.options = options;
    stage.sight.look(scene.eye, sightRange(scene), scene.things);
    viewport.follow(scene, clientWidth, clientHeight, northUp);

    this.#fit(clientWidth, clientHeight);
    pen.enter(0, 0, 0, this.width / clientWidth);
    pen.context.lineCap = pen.context.lineJoin = 'round';
    pen.enter(viewport.originX, viewport.originY, viewport.turn, viewport.scale);
    // Without a GPU, smoothing a turned picture costs three times as much. Scaling the canvas up smooths it anyway.
    pen.context.imageSmoothingEnabled = northUp || this.width >= clientWidth;
    drawGround(stage, town);
    pen.context.imageSmoothingEnabled = true;
    this.#drawPlay(stage);
    pen.leave();
    drawOverlay(stage);
    pen.leave();
    this.#ladder.record(scene.elapsed, performance.now() - started);
  }

  /** @param {number} width @param {number} height In CSS pixels. */
  #fit(width, height) {
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const screen = `${width} ${height} ${ratio}`;
    if (screen !== this.#fitted) this.#ladder.fit(width * ratio, height * ratio);
    this.#fitted = screen;
    const least = Math.min(ratio, Math.sqrt(MIN_PIXELS / (width * height)));
    const scale = Math.max(least, this.#ladder.width / width);
    this.#pen.resize(Math.round(width * scale), Math.round(height * scale));
  }

  /** @param {Stage} stage */
  #drawPlay(stage) {
    const { scene, viewport } = stage;
    const own = this.#own.follow(scene);
    if (scene.view.round.phase === 'buy') drawGates(stage);
    for (const body of scene.bodies) if (body.action === 'dead') drawCorpse(stage, body);
    drawThings(stage);
    drawSpike(stage);
    for (const outline of scene.outlines) drawOutline(stage, outline);
    if (own.action !== 'dead') drawAim(stage);
    for (const body of scene.bodies)
      if (body.action !== 'dead' && viewport.shows(body, 60)) drawBody(stage, body, false);
    if (own.action === 'dead') drawCorpse(stage, own);
    else drawBody(stage, own, true);
    this.#shots.draw(stage);
    drawBlast(stage);
  }
}

export class Chart {
  #pen;
  /** @type {{ sight: Sight, scale: number, labels: boolean, picture: HTMLCanvasElement } | null} */
  #baked = null;
  /** The latest call about each place. @type {Map<number, { callout: Callout, time: number }>} */
  #calls = new Map();
  /** CSS pixels from the canvas's corner to the map's, and units a CSS pixel. */
  #placing = { left: 0, top: 0, pixel: 1 };
  #drawnAt = -Infinity;
  /** The last that was drawn. @type {Scene | null} */
  scene = null;

  /** @param {HTMLCanvasElement} canvas Its size on the page is the caller's to set. */
  constructor(canvas) {
    this.#pen = new Pen(canvas);
    new ResizeObserver(() => (this.#drawnAt = -Infinity)).observe(canvas);
  }

  /** The point of the world under a point of the canvas, in CSS pixels. @param {number} x @param {number} y */
  pointAt(x, y) {
    const { left, top, pixel } = this.#placing;
    return { x: (x - left) * pixel, y: (y - top) * pixel };
  }

  /** @param {Scene} scene @param {DrawOptions} options @param {{ labels: boolean }} layout */
  draw(scene, options, { labels }) {
    const pen = this.#pen;
    const { canvas, context } = pen;
    for (const callout of scene.callouts) {
      // A ping is marked on its own spot, and not in the middle of its place.
      if (callout.call !== 'ping') this.#calls.set(callout.place, { callout, time: scene.now });
    }
    if (scene.now > this.#drawnAt && scene.now - this.#drawnAt < CHART_MILLISECONDS) return;
    if (!canvas.clientWidth || !canvas.clientHeight) return;
    this.#drawnAt = scene.now;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    pen.resize(Math.round(canvas.clientWidth * ratio), Math.round(canvas.clientHeight * ratio));
    const plan = planOf(scene);
    const scale = Math.min(canvas.width / plan.width, canvas.height / plan.height);
    const pixel = ratio / scale;
    if (this.#baked?.sight.plan !== plan) this.#calls.clear();
    if (this.#baked?.sight.plan !== plan || this.#baked.scale !== scale || this.#baked.labels !== labels) {
      this.#baked = { sight: new Sight(plan), scale, labels, picture: paintPlan(plan, scale, pixel, labels) };
    }
    const { sight, picture } = this.#baked;
    const left = Math.round((canvas.width - picture.width) / 2);
    const top = Math.round((canvas.height - picture.height) / 2);
    this.scene = scene;
    this.#placing = { left: left / ratio, top: top / ratio, pixel };
    // Marks grow with the chart, but more slowly.
    const mark = Math.sqrt(pixel * 9);

    context.clearRect(0, 0, canvas.width, canvas.height);
    context.drawImage(picture, left, top);
    pen.enter(left, top, 0, scale);
    sight.look(scene.eye, sightRange(scene), scene.things);
    drawViewCone(pen, sight, scene, options);
    if (scene.view.round.phase === 'buy') pen.lines(plan.gates).stroke(GATE, mark * 1.5);
    drawChartThings(pen, scene, options, mark);
    for (const { callout, time } of this.#calls.values()) {
      if (scene.now - time < CALLOUT_MILLISECONDS) drawCallout(pen, plan, callout, scene.now - time, options, mark);
    }
    drawChartPings(pen, scene, options, mark);
    drawChartBodies(pen, scene, options, mark, labels);
    pen.leave();
  }
}
