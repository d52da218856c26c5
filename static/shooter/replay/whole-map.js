// The whole town at once with everybody in it, drawn with the parts of the top-down view.
import { drawBody, drawCorpse } from '../draw/topdown/bodies.js';
import { INK, PAPER } from '../draw/topdown/colours.js';
import { drawGates } from '../draw/topdown/ground.js';
import { OwnBody } from '../draw/topdown/own-body.js';
import { Pen } from '../draw/topdown/pen.js';
import { planOf } from '../draw/topdown/plan.js';
import { Shots } from '../draw/topdown/shots.js';
import { drawBlast, drawSpike } from '../draw/topdown/spike.js';
import { Stage } from '../draw/topdown/stage.js';
import { drawThings } from '../draw/topdown/things.js';
import { drawTown, paintTown } from '../draw/topdown/town.js';
import { Viewport } from '../draw/topdown/viewport.js';
import { labelLifts } from '../hud/social/bearings.js';
import { playerNameAt } from './lineup.js';

/** @import { DrawOptions, Scene, SceneBody } from '../scene.js' */
/** @import { Header } from './replay.js' */

const MAX_PIXEL_RATIO = 2;
/** Bodies are drawn at no fewer CSS pixels a unit than this, however small the map. */
const MIN_BODY_SCALE = 0.42;
/** Below this many CSS pixels a unit, names would cover the streets. */
const MIN_NAMED_SCALE = 0.26;
/** About the room that a name takes, in pixels. */
const NAME = { width: 42, height: 12 };
const CONE = { range: 300, halfAngle: 0.5, rays: 14 };
const ROOF_SHADE = 0.62;

class DistantStage extends Stage {
  get emphasis() {
    return Math.max(1.7, MIN_BODY_SCALE / this.viewport.scale);
  }
}

export class WholeMap {
  #pen;
  #header;
  #viewport = new Viewport();
  #own = new OwnBody();
  #shots = new Shots();
  /** @type {{ stage: Stage, town: HTMLCanvasElement } | null} */
  #setting = null;
  /** The town at the canvas's size. @type {HTMLCanvasElement | null} */
  #backdrop = null;

  /** @param {HTMLCanvasElement} canvas Its size on the page is the caller's to set. @param {Header} header */
  constructor(canvas, header) {
    this.#pen = new Pen(canvas, { alpha: false });
    this.#header = header;
  }

  /**
   * The seat of the living body nearest a point, in CSS pixels.
   * @param {Scene} scene @param {number} x @param {number} y
   */
  seatNear(scene, x, y) {
    const viewport = this.#viewport;
    const away = (/** @type {{ x: number, y: number }} */ body) =>
      Math.hypot(viewport.screenX(body) - x, viewport.screenY(body) - y);
    const living = [{ ...scene.view.me, ...scene.eye }, ...scene.bodies].filter(({ action }) => action !== 'dead');
    return living.sort((one, other) => away(one) - away(other)).at(0)?.seat ?? scene.seat;
  }

  /** @param {Scene} scene @param {DrawOptions} options */
  draw(scene, options) {
    const pen = this.#pen;
    const viewport = this.#viewport;
    const { clientWidth: width, clientHeight: height } = pen.canvas;
    if (!width || !height) return;
    const plan = planOf(scene);
    this.#setting ??= { stage: new DistantStage(pen, viewport, plan, scene, options), town: paintTown(plan) };
    const { stage, town } = this.#setting;
    Object.assign(stage, { scene, options });

    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const scale = Math.min(width / plan.width, height / plan.height);
    const [originX, originY] = [(width - plan.width * scale) / 2, (height - plan.height * scale) / 2];
    Object.assign(viewport, { width, height, scale, cos: scale, originX, originY });
    pen.resize(Math.round(width * ratio), Math.round(height * ratio));
    /** @type {(pen: Pen) => Pen} */
    const enterWorld = (pen) => pen.enter(originX * ratio, originY * ratio, 0, scale * ratio);
    if (this.#backdrop?.width !== pen.canvas.width || this.#backdrop.height !== pen.canvas.height) {
      this.#backdrop = paintBackdrop(enterWorld(Pen.offscreen(pen.canvas.width, pen.canvas.height, false)), plan, town);
    }

    pen.context.drawImage(this.#backdrop, 0, 0);
    enterWorld(pen).context.lineCap = pen.context.lineJoin = 'round';
    this.#drawPlay(stage);
    pen.leave();
  }

  /** @param {Stage} stage */
  #drawPlay(stage) {
    const { scene, viewport } = stage;
    const everyone = [...scene.bodies, this.#own.follow(scene)];
    const living = everyone.filter(({ action }) => action !== 'dead');
    if (scene.view.round.phase === 'buy') drawGates(stage);
    for (const body of living) drawCone(stage, body);
    for (const body of everyone) if (body.action === 'dead') drawCorpse(stage, body);
    drawThings(stage);
    drawSpike(stage);
    for (const body of living) drawBody(stage, body, false);
    this.#shots.draw(stage);
    drawBlast(stage);
    const places = living.map((body) => ({ x: viewport.screenX(body), y: viewport.screenY(body) }));
    labelLifts(places, NAME).forEach((lift, index) => this.#drawName(stage, living[index], lift));
  }

  /** @param {Stage} stage @param {SceneBody} body @param {number} lift In pixels, to clear other names. */
  #drawName(stage, { x, y, seat, friendly }, lift) {
    const { pen, viewport, scene, emphasis } = stage;
    const watched = seat === scene.seat;
    if (watched)
      pen
        .circle(x, y, 22 * emphasis)
        .stroke(INK, 4 * emphasis, 0.6)
        .stroke(PAPER, 2 * emphasis);
    if (viewport.scale < MIN_NAMED_SCALE && !watched) return;
    pen.enter(x, y - (watched ? 24 : 17) * emphasis, 0, 1 / viewport.scale);
    // At the top of the map there is no room to stack upwards, so a second name goes under its body.
    const hasRoom = !lift || viewport.screenY({ x, y }) - lift > 2.5 * NAME.height;
    const down = hasRoom ? -6 - lift : Math.max(lift, 2 * NAME.height);
    const name = playerNameAt(this.#header, seat, scene.view.round.tick);
    pen.text(name, 0, down, 11, watched ? PAPER : stage.teamColour(friendly), 2).leave();
  }
}

/**
 * The roofs are dimmed, so that the streets read as a map.
 * @param {Pen} pen @param {import('../draw/topdown/plan.js').Plan} plan @param {HTMLCanvasElement} town
 */
function paintBackdrop(pen, plan, town) {
  const { context } = pen;
  const far = plan.diagonal * 4;
  pen.box(-far, -far, 2 * far, 2 * far).fill(INK);
  context.imageSmoothingQuality = 'high';
  context.globalAlpha = 1 - ROOF_SHADE;
  drawTown(context, plan, town);
  context.globalAlpha = 1;
  context.beginPath();
  for (const { x, y, width, height } of plan.streets) context.rect(x, y, width, height);
  context.clip();
  drawTown(context, plan, town);
  pen.fill(INK, 0.18);
  return pen.canvas;
}

/** Where a body is looking, as far as the first wall or smoke. @param {Stage} stage @param {SceneBody} body */
function drawCone(stage, body) {
  const { pen, probe, scene } = stage;
  probe.standAt(body, scene.things);
  const outline = [body.x, body.y];
  for (let ray = 0; ray <= CONE.rays; ray++) {
    const angle = body.yaw + CONE.halfAngle * ((2 * ray) / CONE.rays - 1);
    const far = probe.reach(Math.cos(angle), Math.sin(angle), CONE.range);
    outline.push(body.x + far * Math.cos(angle), body.y + far * Math.sin(angle));
  }
  const colour = stage.teamColour(body.friendly);
  const glow = pen.context.createRadialGradient(body.x, body.y, 0, body.x, body.y, CONE.range);
  glow.addColorStop(0, colour);
  glow.addColorStop(1, `${colour}00`);
  pen.shape(outline).fill(glow, 0.55);
}
