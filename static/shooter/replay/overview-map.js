// The replay's overview: the whole map with every player on it, drawn with the top-down view's parts.
import { eyeHeightOf } from '../draw/objects/rig.js';
import { drawBody, drawCorpse } from '../draw/topdown/bodies.js';
import { INK, PAPER } from '../draw/topdown/colours.js';
import { drawGates } from '../draw/topdown/ground.js';
import { OwnBody } from '../draw/topdown/own-body.js';
import { Graphics, MAX_PIXEL_RATIO } from '../draw/topdown/graphics.js';
import { layoutOf } from '../draw/topdown/map-layout.js';
import { Shots } from '../draw/topdown/shots.js';
import { drawBlast, drawSpike } from '../draw/topdown/spike.js';
import { DrawContext } from '../draw/topdown/draw-context.js';
import { drawEntities } from '../draw/topdown/entities.js';
import { drawBackground, paintBackground } from '../draw/topdown/background.js';
import { Viewport } from '../draw/topdown/viewport.js';
import { labelOffsets } from '../hud/social/ping-geometry.js';
import { playerNameAt } from './lineup.js';

/** @import { DrawOptions, Scene, SceneBody } from '../scene.js' */
/** @import { Header } from './replay.js' */

/** Bodies are drawn at no fewer CSS pixels per unit than this, however small the map. */
const MIN_BODY_SCALE = 0.42;
/** Below this many CSS pixels per unit, names would cover the streets. */
const MIN_NAMED_SCALE = 0.26;
/** The approximate size of a name, in pixels. */
const NAME = { width: 42, height: 12 };
const CONE = { range: 300, halfAngle: 0.5, rays: 14 };
const ROOF_SHADE = 0.62;

class OverviewContext extends DrawContext {
  get sizeBoost() {
    return Math.max(1.7, MIN_BODY_SCALE / this.viewport.scale);
  }
}

export class OverviewMap {
  #gfx;
  #header;
  #viewport = new Viewport();
  #own = new OwnBody();
  #shots = new Shots();
  /** @type {{ drawing: DrawContext, background: HTMLCanvasElement } | null} */
  #cached = null;
  /** The background, scaled to the canvas. @type {HTMLCanvasElement | null} */
  #backdrop = null;

  /** @param {HTMLCanvasElement} canvas Its size on the page is the caller's to set. @param {Header} header */
  constructor(canvas, header) {
    this.#gfx = new Graphics(canvas, { alpha: false });
    this.#header = header;
  }

  /**
   * The seat of the living body nearest a point, in CSS pixels.
   * @param {Scene} scene @param {number} x @param {number} y
   */
  seatNear(scene, x, y) {
    const viewport = this.#viewport;
    const distanceTo = (/** @type {{ x: number, y: number }} */ body) =>
      Math.hypot(viewport.screenX(body) - x, viewport.screenY(body) - y);
    const living = [{ ...scene.view.me, ...scene.eye }, ...scene.bodies].filter(({ action }) => action !== 'dead');
    return living.sort((one, other) => distanceTo(one) - distanceTo(other)).at(0)?.seat ?? scene.seat;
  }

  /** @param {Scene} scene @param {DrawOptions} options */
  draw(scene, options) {
    const gfx = this.#gfx;
    const viewport = this.#viewport;
    const { clientWidth: width, clientHeight: height } = gfx.canvas;
    if (!width || !height) return;
    const layout = layoutOf(scene);
    this.#cached ??= {
      drawing: new OverviewContext(gfx, viewport, layout, scene, options),
      background: paintBackground(layout),
    };
    const { drawing, background } = this.#cached;
    Object.assign(drawing, { scene, options });

    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const scale = Math.min(width / layout.width, height / layout.height);
    const [originX, originY] = [(width - layout.width * scale) / 2, (height - layout.height * scale) / 2];
    Object.assign(viewport, { width, height, scale, cos: scale, originX, originY });
    gfx.resize(Math.round(width * ratio), Math.round(height * ratio));
    /** @type {(gfx: Graphics) => Graphics} */
    const enterWorld = (gfx) => gfx.push(originX * ratio, originY * ratio, 0, scale * ratio);
    if (this.#backdrop?.width !== gfx.canvas.width || this.#backdrop.height !== gfx.canvas.height) {
      this.#backdrop = paintBackdrop(
        enterWorld(Graphics.offscreen(gfx.canvas.width, gfx.canvas.height, false)),
        layout,
        background,
      );
    }

    gfx.context.drawImage(this.#backdrop, 0, 0);
    enterWorld(gfx).context.lineCap = gfx.context.lineJoin = 'round';
    this.#drawMatch(drawing);
    gfx.pop();
  }

  /** @param {DrawContext} drawing */
  #drawMatch(drawing) {
    const { scene, viewport } = drawing;
    const everyone = [...scene.bodies, this.#own.follow(scene)];
    const living = everyone.filter(({ action }) => action !== 'dead');
    if (scene.view.round.phase === 'buy') drawGates(drawing);
    for (const body of living) drawCone(drawing, body);
    for (const body of everyone) if (body.action === 'dead') drawCorpse(drawing, body);
    drawEntities(drawing);
    drawSpike(drawing);
    for (const body of living) drawBody(drawing, body, false);
    this.#shots.draw(drawing);
    drawBlast(drawing);
    const places = living.map((body) => ({ x: viewport.screenX(body), y: viewport.screenY(body) }));
    labelOffsets(places, NAME).forEach((lift, index) => this.#drawName(drawing, living[index], lift));
  }

  /** @param {DrawContext} drawing @param {SceneBody} body @param {number} lift In pixels, to clear other names. */
  #drawName(drawing, { x, y, seat, friendly }, lift) {
    const { gfx, viewport, scene, sizeBoost } = drawing;
    const watched = seat === scene.seat;
    if (watched)
      gfx
        .circle(x, y, 22 * sizeBoost)
        .stroke(INK, 4 * sizeBoost, 0.6)
        .stroke(PAPER, 2 * sizeBoost);
    if (viewport.scale < MIN_NAMED_SCALE && !watched) return;
    gfx.push(x, y - (watched ? 24 : 17) * sizeBoost, 0, 1 / viewport.scale);
    // At the top of the map there is no room to stack upwards, so a second name goes under its body.
    const hasRoom = !lift || viewport.screenY({ x, y }) - lift > 2.5 * NAME.height;
    const down = hasRoom ? -6 - lift : Math.max(lift, 2 * NAME.height);
    const name = playerNameAt(this.#header, seat, scene.view.round.tick);
    gfx.text(name, 0, down, 11, watched ? PAPER : drawing.teamColour(friendly), 2).pop();
  }
}

/**
 * The roofs are dimmed, so that the streets read as a map.
 * @param {Graphics} gfx @param {import('../draw/topdown/map-layout.js').MapLayout} layout @param {HTMLCanvasElement} background
 */
function paintBackdrop(gfx, layout, background) {
  const { context } = gfx;
  const far = layout.diagonal * 4;
  gfx.box(-far, -far, 2 * far, 2 * far).fill(INK);
  context.imageSmoothingQuality = 'high';
  context.globalAlpha = 1 - ROOF_SHADE;
  drawBackground(context, layout, background);
  context.globalAlpha = 1;
  context.beginPath();
  for (const { x, y, width, height } of layout.streets) context.rect(x, y, width, height);
  context.clip();
  drawBackground(context, layout, background);
  gfx.fill(INK, 0.18);
  return gfx.canvas;
}

/** A player's view cone, as far as the first wall, higher ground or smoke. @param {DrawContext} drawing @param {SceneBody} body */
function drawCone(drawing, body) {
  const { gfx, probe, scene } = drawing;
  probe.setOrigin({ x: body.x, y: body.y, z: body.z + eyeHeightOf(body.crouch) }, scene.entities);
  const outline = [body.x, body.y];
  for (let ray = 0; ray <= CONE.rays; ray++) {
    const angle = body.yaw + CONE.halfAngle * ((2 * ray) / CONE.rays - 1);
    const far = probe.distanceAlong(Math.cos(angle), Math.sin(angle), CONE.range);
    outline.push(body.x + far * Math.cos(angle), body.y + far * Math.sin(angle));
  }
  const colour = drawing.teamColour(body.friendly);
  const glow = gfx.context.createRadialGradient(body.x, body.y, 0, body.x, body.y, CONE.range);
  glow.addColorStop(0, colour);
  glow.addColorStop(1, `${colour}00`);
  gfx.shape(outline).fill(glow, 0.55);
}
