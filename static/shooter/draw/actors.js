// Everything in the first-person view but the town itself, in the order that makes nearer things cover farther ones.
import { ahead } from './camera.js';
import { packed } from './colour.js';
import { drawBlast } from './effects/blast.js';
import { Brush } from './effects/brush.js';
import { drawBurst } from './effects/bursts.js';
import { curtain } from './effects/curtains.js';
import { SPROUTS_IN_A_FIELD, Sprout, drawFieldFloor, reserveFire } from './effects/fields.js';
import { Gunfire, drawImpact, drawMark, drawTracer, isFresh } from './effects/gunfire.js';
import { drawAnchor, drawBarrierPreview, drawBeamWarning } from './effects/markers.js';
import { drawLanding, drawLockdownRadius, drawWire } from './effects/markers.js';
import { PANE } from './effects/profiles.js';
import { drawSmoke, immersion, reserveSmoke } from './effects/smoke.js';
import { WHITE, sideColour } from './effects/tints.js';
import { Figures } from './figures/index.js';
import { ramp } from '../numbers.js';
import { Queue } from './queue.js';
import { drawBunting } from './world/bunting.js';
import { smoothCorners } from './world/corners.js';
import { GATE_HEIGHT } from './world/gates.js';
/** @import { DrawOptions, Outline, WorldScene, SceneBody, SceneEntity } from '../scene.js' */
/** @import { Segment } from './effects/curtains.js' */
/** @import { Shot } from './effects/gunfire.js' */
/** @import { Town } from './world/town.js' */

const GATE = packed('#5fe0ff');
const DARK_FLASH = packed('#0b0d14');
/** Sight comes back over the last of a blindness. */
const RECOVERY_SECONDS = 0.35;
/** In a smoke, the eye still makes out a body this near. */
const ARMS_LENGTH = 45;
/** Distances that sort before and after everything else. */
const FIRST = 1e6;
const LAST = -1e6;

export class Actors {
  #brush = new Brush();
  #figures = new Figures();
  #gunfire = new Gunfire();
  #queue = new Queue();
  #shade = { light: 1, haze: 0, hazeColour: 0 };
  #blastAge = 0;
  /** Reused from frame to frame. @type {Sprout[]} */
  #sprouts = [];
  #sproutCount = 0;
  #town;
  #scene;
  #options;

  /** @param {Town} town @param {WorldScene} scene @param {DrawOptions} options */
  constructor(town, scene, options) {
    this.#town = town;
    this.#scene = scene;
    this.#options = options;
  }

  /**
   * Starts a frame, before the town is drawn.
   * @param {import('./viewport.js').Viewport} viewport
   * @param {import('./surface.js').Camera} camera
   * @param {import('./world/air.js').Air} air
   * @param {WorldScene} scene
   * @param {DrawOptions} options
   */
  begin(viewport, camera, air, scene, options) {
    const { things } = scene;
    this.#scene = scene;
    this.#options = options;
    this.#brush.begin(viewport, camera, air);
    viewport.clearCovers();
    for (let at = 0; at < things.length; at++) {
      if (things[at].preview) continue;
      if (things[at].kind === 'smoke') reserveSmoke(this.#brush, things[at]);
      if (things[at].kind === 'fire') reserveFire(this.#brush, things[at]);
    }
  }

  /** What lies on the floor, before the walls are drawn. */
  drawFloors() {
    const { things } = this.#scene;
    for (let at = 0; at < things.length; at++) {
      const { kind, preview } = things[at];
      if ((kind === 'fire' || kind === 'frost') && !preview) drawFieldFloor(this.#brush, things[at]);
    }
  }

  /** Finishes the frame, over the town. */
  draw() {
    const brush = this.#brush;
    const scene = this.#scene;
    const options = this.#options;
    const { viewport, camera } = brush;
    const { me, spike } = scene.view;
    this.#gunfire.update(scene, this.#town.plan);

    this.#queueScenery();
    this.#queueShots();
    this.#sproutCount = 0;
    scene.things.forEach(this.#queueThing);
    scene.bodies.forEach(this.#queueBody);
    for (let at = 0; at < scene.outlines.length; at++) this.#queue.add(LAST, this.#drawOutline, scene.outlines[at]);
    this.#queue.add(this.#range(spike.x / scene.rules.unit, spike.y / scene.rules.unit), this.#drawSpike, scene);
    this.#queue.flush();
    smoothCorners(viewport, camera, this.#town.plan, this.#town.faces);

    this.#blastAge = spike.state === 'exploded' ? this.#blastAge + scene.elapsed : 0;
    if (this.#blastAge > 0) drawBlast(brush, scene, options, this.#blastAge);
    this.#figures.gun(viewport, scene, this.#shadeAt(camera.x, camera.y), options);
    const blindness = ramp(0, RECOVERY_SECONDS * scene.rules.ticks_per_second, me.blind);
    brush.ink(options.darkFlash ? DARK_FLASH : WHITE, blindness).wash();
  }

  /**
   * Sorting by range, and not by distance ahead, keeps the order as the look turns.
   * @param {number} x @param {number} y
   */
  #range(x, y) {
    const { camera } = this.#brush;
    return Math.sqrt((x - camera.x) ** 2 + (y - camera.y) ** 2);
  }

  /** @param {number} x @param {number} y */
  #shadeAt(x, y) {
    const { air, camera } = this.#brush;
    const shade = this.#shade;
    shade.light = this.#town.light.sunAt(x, y);
    shade.haze = air.hazeAt(Math.max(0, ahead(camera, x, y))) / 256;
    shade.hazeColour = air.colour;
    return shade;
  }

  #queueScenery() {
    const { bunting, gates } = this.#town;
    for (let at = 0; at < bunting.length; at++) this.#queueSegment(bunting[at], this.#drawBunting);
    if (this.#scene.view.round.phase !== 'buy') return;
    for (let at = 0; at < gates.length; at++) this.#queueSegment(gates[at], this.#drawGate);
  }

  /** @param {Segment} segment @param {(segment: Segment) => void} draw */
  #queueSegment(segment, draw) {
    this.#queue.add(this.#range((segment.fromX + segment.x) / 2, (segment.fromY + segment.y) / 2), draw, segment);
  }

  #queueShots() {
    const { shots } = this.#gunfire;
    for (let at = 0; at < shots.length; at++) {
      const shot = shots[at];
      if (shot.wall) drawMark(this.#brush, shot);
      // A little nearer than it is, to show in front of the body that it hit.
      if (isFresh(shot, this.#scene.now)) this.#queue.add(this.#range(shot.x, shot.y) - 12, this.#drawShot, shot);
    }
  }

  /** @param {SceneEntity} thing */
  #queueThing = (thing) => {
    const range = this.#range(thing.x, thing.y);
    const { kind, preview } = thing;
    if (kind === 'beam' || (preview && kind !== 'wire') || (kind === 'burst' && thing.effect === 'beams')) {
      this.#queue.add(LAST, this.#drawThing, thing);
    } else if (kind === 'smoke') {
      this.#queue.add(this.#smokeRange(thing), this.#drawThing, thing);
    } else if (kind === 'fire' || kind === 'frost') {
      for (let index = 0; index < SPROUTS_IN_A_FIELD; index++) {
        const sprout = (this.#sprouts[this.#sproutCount++] ??= new Sprout(thing)).plant(thing, index);
        this.#queue.add(this.#swallowedRange(sprout), this.#drawSprout, sprout);
      }
    } else {
      if (kind === 'lockdown') this.#queue.add(FIRST, this.#drawLockdown, thing);
      this.#queue.add(range, this.#drawThing, thing);
    }
  };

  /**
   * What is in front of a circle is nearer than its tangents, and what is behind it is farther.
   * @param {SceneEntity} smoke
   */
  #smokeRange(smoke) {
    return Math.sqrt(Math.max(ARMS_LENGTH ** 2, this.#range(smoke.x, smoke.y) ** 2 - smoke.size ** 2));
  }

  /** A range that puts a point behind any smoke that it is inside. @param {{x: number, y: number}} point */
  #swallowedRange(point) {
    const { things } = this.#scene;
    let range = this.#range(point.x, point.y);
    for (let at = 0; at < things.length && range > ARMS_LENGTH; at++) {
      const smoke = things[at];
      const swallowed = smoke.kind === 'smoke' && !smoke.preview && immersion(smoke, point) === 1;
      if (swallowed) range = Math.max(range, this.#smokeRange(smoke) + 1);
    }
    return range;
  }

  /** @param {SceneBody} body */
  #queueBody = (body) => {
    // The server has the last word on who is seen, and sends a foe in the edge of a smoke only if they are.
    const range = body.friendly ? this.#swallowedRange(body) : this.#range(body.x, body.y);
    this.#queue.add(body.hidden ? LAST : range, this.#drawBody, body);
  };

  /** @param {Sprout} sprout */
  #drawSprout = (sprout) => sprout.draw(this.#brush);

  /** @param {SceneEntity} thing */
  #drawLockdown = (thing) => drawLockdownRadius(this.#brush, thing, sideColour(thing, this.#options));

  /** @param {SceneEntity} thing */
  #drawThing = (thing) => {
    const brush = this.#brush;
    const { kind, preview } = thing;
    if (kind === 'wire') return drawWire(brush, thing, sideColour(thing, this.#options));
    if (kind === 'beam') return drawBeamWarning(brush, thing, sideColour(thing, this.#options));
    if (kind === 'barrier') return preview ? drawBarrierPreview(brush, thing) : undefined;
    if (preview) drawLanding(brush, thing, this.#scene.now);
    else if (kind === 'smoke') drawSmoke(brush, thing);
    else if (kind === 'burst') drawBurst(brush, thing);
    else if (kind === 'anchor') drawAnchor(brush, thing);
    this.#figures.prop(
      brush.viewport,
      brush.camera,
      thing,
      this.#shadeAt(thing.x, thing.y),
      this.#scene,
      this.#options,
    );
  };

  /** @param {SceneBody} body */
  #drawBody = (body) => {
    const shade = this.#shadeAt(body.x, body.y);
    this.#figures.body(this.#brush.viewport, this.#brush.camera, body, shade, this.#options);
  };

  /** @param {Outline} outline */
  #drawOutline = (outline) => this.#figures.outline(this.#brush.viewport, this.#brush.camera, outline, this.#options);

  /** @param {WorldScene} scene */
  #drawSpike = (scene) => {
    const shade = this.#shadeAt(scene.view.spike.x / scene.rules.unit, scene.view.spike.y / scene.rules.unit);
    this.#figures.spike(this.#brush.viewport, this.#brush.camera, scene, shade);
  };

  /** @param {Shot} shot */
  #drawShot = (shot) => {
    drawTracer(this.#brush, shot, this.#scene.now);
    drawImpact(this.#brush, shot, this.#scene.now);
  };

  /** @param {Segment} string */
  #drawBunting = (string) => drawBunting(this.#brush, string, this.#options.reducedMotion ? 0 : this.#scene.now);

  /** @param {Segment} gate */
  #drawGate = (gate) => {
    curtain(this.#brush.ink(GATE, 0.92 + 0.08 * Math.sin(this.#scene.now / 400)), gate, PANE, GATE_HEIGHT);
  };
}
