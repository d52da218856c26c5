// Draws everything in the first-person view except walls, floor and sky: bodies, entities, effects and the viewmodel.
// They are sorted far to near (the painter's algorithm).
import { ahead } from './camera.js';
import { packed } from './colour.js';
import { drawBlast } from './effects/blast.js';
import { EffectRenderer } from './effects/effect-renderer.js';
import { drawBurst } from './effects/bursts.js';
import { drawLightWall } from './effects/light-walls.js';
import { PARTICLES_PER_EFFECT, GroundParticle, drawGroundPatch, addFireOccluder } from './effects/ground-effects.js';
import { Gunfire, drawImpact, drawBulletHole, drawTracer, isFresh } from './effects/gunfire.js';
import { drawAnchor, drawBarrierPreview, drawBeamWarning } from './effects/markers.js';
import { drawLandingDust } from './effects/landing-dust.js';
import { drawLandingSpot, drawLockdownRadius, drawWire } from './effects/markers.js';
import { PANE } from './effects/falloff.js';
import { drawSmoke, immersion, addSmokeOccluder } from './effects/smoke.js';
import { WHITE, teamColour } from './effects/colours.js';
import { MeshObjects } from './objects/index.js';
import { smoothstep } from '../numbers.js';
import { DrawQueue } from './draw-queue.js';
import { drawBunting } from './world/bunting.js';
import { antialiasWallEdges } from './world/antialiasing.js';
import { GATE_HEIGHT } from './world/gates.js';
/** @import { DrawOptions, Outline, WorldScene, SceneBody, SceneEntity } from '../scene.js' */
/** @import { GroundSegment, Segment } from './effects/light-walls.js' */
/** @import { Shot } from './effects/gunfire.js' */
/** @import { StaticWorld } from './world/static-world.js' */

const GATE_COLOUR = packed('#5fe0ff');
const DARK_FLASH = packed('#0b0d14');
/** The end of a flash fades out over this time. */
const RECOVERY_SECONDS = 0.35;
/** Inside a smoke, bodies within this distance are still visible. */
const SMOKE_SIGHT_RANGE = 45;
const IMPACT_SORT_BIAS = 12;
/** A body is lit, and is in a smoke or not, by the point this far above its feet. */
const CHEST_HEIGHT = 18;
/** Distances that sort before and after everything else. */
const DRAW_FIRST = 1e6;
const DRAW_LAST = -1e6;

export class Actors {
  #effects;
  #objects = new MeshObjects();
  #gunfire = new Gunfire();
  #queue = new DrawQueue();
  #shade = { light: 1, haze: 0, hazeColour: 0 };
  #blastAge = 0;
  /** Reused from frame to frame. @type {GroundParticle[]} */
  #particles = [];
  #particleCount = 0;
  #world;
  #scene;
  #options;

  /** @param {StaticWorld} world @param {WorldScene} scene @param {DrawOptions} options */
  constructor(world, scene, options) {
    this.#effects = new EffectRenderer(scene);
    this.#world = world;
    this.#scene = scene;
    this.#options = options;
  }

  /**
   * Starts a frame and records what smoke will cover. Call it after the raycast, and before the world is drawn.
   * @param {import('./frame-buffer.js').FrameBuffer} frameBuffer
   * @param {import('./surface.js').Camera} camera
   * @param {import('./world/atmosphere.js').Atmosphere} atmosphere
   * @param {WorldScene} scene
   * @param {DrawOptions} options
   */
  begin(frameBuffer, camera, atmosphere, scene, options) {
    const { entities } = scene;
    this.#scene = scene;
    this.#options = options;
    this.#effects.begin(frameBuffer, camera, atmosphere);
    frameBuffer.clearOccluders();
    for (let at = 0; at < entities.length; at++) {
      if (entities[at].kind === 'smoke' && !entities[at].preview) addSmokeOccluder(this.#effects, entities[at]);
    }
    frameBuffer.shrinkCovered();
  }

  /** Records what floor fire will cover. Call it once the floor's runs are known, and before they are drawn. */
  addDecalOccluders() {
    const { entities } = this.#scene;
    for (let at = 0; at < entities.length; at++) {
      if (entities[at].kind === 'fire' && !entities[at].preview) addFireOccluder(this.#effects, entities[at]);
    }
  }

  /** Draws floor decals. Call it after the floor and before the walls. */
  drawFloors() {
    const { entities } = this.#scene;
    for (let at = 0; at < entities.length; at++) {
      const { kind, preview } = entities[at];
      if ((kind === 'fire' || kind === 'frost') && !preview) drawGroundPatch(this.#effects, entities[at]);
    }
  }

  /** Draws everything else. Call it after the walls. */
  draw() {
    const effects = this.#effects;
    const scene = this.#scene;
    const options = this.#options;
    const { frameBuffer, camera } = effects;
    const { me, spike } = scene.view;
    this.#gunfire.update(scene, this.#world.tileMap);

    this.#queueScenery();
    this.#queueShots();
    this.#particleCount = 0;
    scene.entities.forEach(this.#queueEntity);
    scene.bodies.forEach(this.#queueBody);
    for (let at = 0; at < scene.outlines.length; at++)
      this.#queue.add(DRAW_LAST, this.#drawOutline, scene.outlines[at]);
    this.#queue.add(this.#range(spike.x / scene.rules.unit, spike.y / scene.rules.unit), this.#drawSpike, scene);
    this.#queue.flush();
    antialiasWallEdges(frameBuffer, camera, this.#world.faces);

    this.#blastAge = spike.state === 'exploded' ? this.#blastAge + scene.elapsed : 0;
    if (this.#blastAge > 0) drawBlast(effects, scene, options, this.#blastAge);
    this.#objects.viewmodel(frameBuffer, scene, this.#shadeAt(camera.x, camera.y, camera.height), options);
    const blindness = smoothstep(0, RECOVERY_SECONDS * scene.rules.ticks_per_second, me.blind);
    effects.setColour(options.darkFlash ? DARK_FLASH : WHITE, blindness).fillScreen();
  }

  /**
   * The distance from the camera. Sorting by this, and not by depth, keeps the order stable as the camera turns.
   * @param {number} x @param {number} y
   */
  #range(x, y) {
    const { camera } = this.#effects;
    return Math.sqrt((x - camera.x) ** 2 + (y - camera.y) ** 2);
  }

  /** @param {number} x @param {number} y @param {number} z */
  #shadeAt(x, y, z) {
    const { atmosphere, camera } = this.#effects;
    const shade = this.#shade;
    shade.light = this.#world.light.sunAt(x, y, z);
    shade.haze = atmosphere.hazeAt(Math.max(0, ahead(camera, x, y))) / 256;
    shade.hazeColour = atmosphere.colour;
    return shade;
  }

  #queueScenery() {
    const { bunting, gates } = this.#world;
    for (let at = 0; at < bunting.length; at++) this.#queueSegment(bunting[at], this.#drawBunting);
    if (this.#scene.view.round.phase !== 'buy') return;
    for (let at = 0; at < gates.length; at++) this.#queueSegment(gates[at], this.#drawGate);
  }

  /** @template {Segment} T @param {T} segment @param {(segment: T) => void} draw */
  #queueSegment(segment, draw) {
    this.#queue.add(this.#range((segment.fromX + segment.x) / 2, (segment.fromY + segment.y) / 2), draw, segment);
  }

  #queueShots() {
    const { shots } = this.#gunfire;
    for (let at = 0; at < shots.length; at++) {
      const shot = shots[at];
      if (shot.leftHole) drawBulletHole(this.#effects, shot);
      // A little nearer than it is, to show in front of the body that it hit.
      if (isFresh(shot, this.#scene.now))
        this.#queue.add(this.#range(shot.x, shot.y) - IMPACT_SORT_BIAS, this.#drawShot, shot);
    }
  }

  /** @param {SceneEntity} entity */
  #queueEntity = (entity) => {
    const range = this.#range(entity.x, entity.y);
    const { kind, preview } = entity;
    if (kind === 'beam' || (preview && kind !== 'wire') || (kind === 'burst' && entity.effect === 'beams')) {
      this.#queue.add(DRAW_LAST, this.#drawEntity, entity);
    } else if (kind === 'smoke') {
      this.#queue.add(this.#smokeRange(entity), this.#drawEntity, entity);
    } else if (kind === 'fire' || kind === 'frost') {
      for (let index = 0; index < PARTICLES_PER_EFFECT; index++) {
        const particle = (this.#particles[this.#particleCount++] ??= new GroundParticle(entity)).place(entity, index);
        this.#queue.add(this.#rangeBehindSmoke(particle), this.#drawParticle, particle);
      }
    } else {
      if (kind === 'lockdown') this.#queue.add(DRAW_FIRST, this.#drawLockdown, entity);
      this.#queue.add(range, this.#drawEntity, entity);
    }
  };

  /**
   * A smoke's sort distance: that of its tangents, which is beyond all that is in front of it and short of all behind.
   * @param {SceneEntity} smoke
   */
  #smokeRange(smoke) {
    return Math.sqrt(Math.max(SMOKE_SIGHT_RANGE ** 2, this.#range(smoke.x, smoke.y) ** 2 - smoke.size ** 2));
  }

  /** A sort distance that puts a point behind any smoke that it is inside. @param {{x: number, y: number, z: number}} point */
  #rangeBehindSmoke(point) {
    const { entities } = this.#scene;
    let range = this.#range(point.x, point.y);
    for (let at = 0; at < entities.length && range > SMOKE_SIGHT_RANGE; at++) {
      const smoke = entities[at];
      const isInside =
        smoke.kind === 'smoke' &&
        !smoke.preview &&
        immersion(this.#effects, smoke, point, point.z + CHEST_HEIGHT) === 1;
      if (isInside) range = Math.max(range, this.#smokeRange(smoke) + 1);
    }
    return range;
  }

  /** @param {SceneBody} body */
  #queueBody = (body) => {
    // The server sends an enemy at the edge of a smoke only if they are visible, so never hide one.
    const range = body.friendly ? this.#rangeBehindSmoke(body) : this.#range(body.x, body.y);
    this.#queue.add(body.hidden ? DRAW_LAST : range, this.#drawBody, body);
  };

  /** @param {GroundParticle} particle */
  #drawParticle = (particle) => particle.draw(this.#effects);

  /** @param {SceneEntity} entity */
  #drawLockdown = (entity) => drawLockdownRadius(this.#effects, entity, teamColour(entity, this.#options));

  /** @param {SceneEntity} entity */
  #drawEntity = (entity) => {
    const effects = this.#effects;
    const { kind, preview } = entity;
    if (kind === 'wire') return drawWire(effects, entity, teamColour(entity, this.#options));
    if (kind === 'beam') return drawBeamWarning(effects, entity, teamColour(entity, this.#options));
    if (kind === 'barrier') return preview ? drawBarrierPreview(effects, entity) : undefined;
    if (preview) drawLandingSpot(effects, entity, this.#scene.now);
    else if (kind === 'smoke') drawSmoke(effects, entity);
    else if (kind === 'burst') drawBurst(effects, entity);
    else if (kind === 'anchor') drawAnchor(effects, entity);
    this.#objects.prop(
      effects.frameBuffer,
      effects.camera,
      entity,
      this.#shadeAt(entity.x, entity.y, entity.z),
      this.#scene,
      this.#options,
    );
  };

  /** @param {SceneBody} body */
  #drawBody = (body) => {
    const effects = this.#effects;
    const { x, y, z } = body;
    const altitude = body.airborne ? z - effects.groundUnder(x, y, z) : 0;
    const shade = this.#shadeAt(x, y, z + CHEST_HEIGHT);
    drawLandingDust(effects, body);
    this.#objects.body(effects.frameBuffer, effects.camera, body, shade, this.#options, altitude);
  };

  /** @param {Outline} outline */
  #drawOutline = (outline) =>
    this.#objects.outline(this.#effects.frameBuffer, this.#effects.camera, outline, this.#options);

  /** @param {WorldScene} scene */
  #drawSpike = (scene) => {
    const { x, y, z } = scene.view.spike;
    const shade = this.#shadeAt(x / scene.rules.unit, y / scene.rules.unit, z / scene.rules.unit);
    this.#objects.spike(this.#effects.frameBuffer, this.#effects.camera, scene, shade);
  };

  /** @param {Shot} shot */
  #drawShot = (shot) => {
    drawTracer(this.#effects, shot, this.#scene.now);
    drawImpact(this.#effects, shot, this.#scene.now);
  };

  /** @param {import('./world/bunting.js').Bunting} segment */
  #drawBunting = (segment) => drawBunting(this.#effects, segment, this.#options.reducedMotion ? 0 : this.#scene.now);

  /** @param {GroundSegment} gate */
  #drawGate = (gate) => {
    drawLightWall(
      this.#effects.setColour(GATE_COLOUR, 0.92 + 0.08 * Math.sin(this.#scene.now / 400)),
      gate,
      PANE,
      GATE_HEIGHT,
    );
  };
}
