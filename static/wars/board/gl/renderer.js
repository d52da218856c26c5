// Draws a frame. It holds nothing that cannot be made again, so a lost context only needs a new one of these.
import { markPatches, pathRibbons, roadRibbons, stagePatches, trackRibbons } from '../decals.js';
import { ROW_STEP, facets } from '../hexes.js';
import { meshOf } from '../models/index.js';
import { ball, mesh } from '../models/kit.js';
import { drawAtlas } from './atlas.js';
import { Cast, MODEL_LAYOUT } from './cast.js';
import { Batch, Device } from './device.js';
import { PATCHES, RIBBONS, SPRITES } from './flat-shaders.js';
import { SAMPLERS, depthOnly } from './glsl.js';
import { GROUND, TABLE, WALL, WATER } from './land-shaders.js';
import { LUMPS, POSED, SCENERY } from './model-shaders.js';
import { Shadows, sunView } from './shadows.js';
/** @import { Marks } from '../board.js' */
/** @import { Effects } from '../effects.js' */
/** @import { Land } from '../land.js' */
/** @import { Lens } from '../lens.js' */
/** @import { Vector } from '../maths.js' */
/** @import { Pose } from '../poses.js' */
/** @import { Species } from '../scenery.js' */
/** @import { Stage } from '../stage.js' */
/** @import { Source } from './device.js' */

/**
 * @typedef {object} Picture
 * @property {Stage} stage
 * @property {Effects} effects
 * @property {Marks} marks
 * @property {Pose[]} poses
 * @property {number[]} sprites
 * @property {Lens} lens
 * @property {Vector} sun
 * @property {number} seconds For the water.
 * @property {boolean} grid
 */

const RELIEF = SAMPLERS.indexOf('relief');
const SHADOW_TEXELS = 2048;
const RIBBON_STEPS = 8;
const QUAD = [0, 0, 0, 1, 1, 0, 1, 0, 0, 1, 1, 1];
/** @type {Species[]} */
const SPECIES = ['pine', 'oak', 'palm', 'rock', 'flowers'];

export class Renderer {
  #programs;
  #batches;
  #plants;
  #cast;
  #shadows;
  /** What each kept thing was last made from. @type {Map<string, unknown[]>} */
  #sources = new Map();

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    const device = (this.device = new Device(gl));
    /** @param {Source} source */
    const link = (source) => device.program(source, SAMPLERS);
    /** @param {Source} source */
    const withShadow = (source) => ({ seen: link(source), shadow: link(depthOnly(source)) });
    this.#programs = {
      ground: withShadow(GROUND),
      scenery: withShadow(SCENERY),
      posed: withShadow(POSED),
      water: link(WATER),
      wall: link(WALL),
      table: link(TABLE),
      lumps: link(LUMPS),
      ribbons: link(RIBBONS),
      patches: link(PATCHES),
      sprites: link(SPRITES),
    };

    const strip = Array.from({ length: RIBBON_STEPS }, (_, step) =>
      QUAD.map((side, index) => (index % 2 ? 2 * side - 1 : (step + side) / RIBBON_STEPS)),
    ).flat();
    const ribbons = () => new Batch(device, [2], [4, 4, 4]).vertices(strip);
    const patches = () => new Batch(device, [2], [4, 4, 1]);
    this.#batches = {
      ground: new Batch(device, []),
      water: new Batch(device, []),
      wall: new Batch(device, [4]),
      table: new Batch(device, []).indices(new Uint32Array([0, 1, 2])),
      roads: ribbons(),
      tracks: ribbons(),
      path: ribbons(),
      patches: patches(),
      marks: patches(),
      lumps: new Batch(device, MODEL_LAYOUT, [4, 4, 4]).vertices(mesh([ball(0, [0, 0, 0], 1)])),
      sprites: new Batch(device, [2], [4, 4, 1]).vertices(QUAD.map((side) => side - 0.5)),
    };
    this.#plants = new Map(SPECIES.map((name) => [name, new Batch(device, MODEL_LAYOUT, [4]).vertices(meshOf(name))]));
    this.#cast = new Cast(device);
    this.#shadows = new Shadows(device, SHADOW_TEXELS);

    device.texture(RELIEF, gl.NEAREST);
    device.texture(SAMPLERS.indexOf('atlas'), gl.LINEAR_MIPMAP_LINEAR);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, drawAtlas());
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.enable(gl.CULL_FACE);
  }

  /** @param {Picture} picture */
  draw(picture) {
    const { gl } = this.device;
    const { stage, lens, sun, seconds, grid } = picture;
    const { bounds, detail, margin } = stage.land;
    const [programs, batches] = [this.#programs, this.#batches];
    this.device.drawCalls = this.device.triangles = 0;

    const reshaped = [this.#loadLand(stage.land), this.#loadScenery(stage)].includes(true);
    this.#loadDecals(picture);
    this.#cast.pose(picture.poses, bounds);
    const { matrix, reach } = sunView(sun, lens, bounds);
    const frame = [...lens.matrix(), ...matrix, ...lens.eye, seconds, ...sun, 1 / SHADOW_TEXELS, ...bounds];
    frame.push(lens.width, lens.height, detail, margin, grid ? 1 : 0, reach, 0, 0);
    gl.bufferData(gl.UNIFORM_BUFFER, new Float32Array(frame), gl.DYNAMIC_DRAW);

    gl.enable(gl.DEPTH_TEST);
    const landShadows = () => {
      batches.ground.draw(programs.ground.shadow);
      for (const [name, batch] of this.#plants) if (name !== 'flowers') batch.draw(programs.scenery.shadow);
    };
    const stale = this.#changed('sun', ...matrix) || reshaped;
    this.#shadows.cast(stale ? landShadows : null, () => this.#cast.batch.draw(programs.posed.shadow));

    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    batches.ground.draw(programs.ground.seen);
    batches.water.draw(programs.water);
    batches.wall.draw(programs.wall);
    // Decals lean towards the eye, so they go under the models by going first.
    this.#blended(() => {
      batches.roads.draw(programs.ribbons);
      batches.tracks.draw(programs.ribbons);
      batches.patches.draw(programs.patches);
      batches.marks.draw(programs.patches);
      batches.path.draw(programs.ribbons);
    });
    for (const batch of this.#plants.values()) batch.draw(programs.scenery.seen);
    this.#cast.batch.draw(programs.posed.seen);
    batches.lumps.instances(picture.effects.lumps()).draw(programs.lumps);
    batches.table.draw(programs.table);
    gl.disable(gl.DEPTH_TEST);
    this.#blended(() => batches.sprites.instances(picture.sprites).draw(programs.sprites));
  }

  /** @param {() => void} draw */
  #blended(draw) {
    const { gl } = this.device;
    gl.enable(gl.BLEND);
    gl.depthMask(false);
    draw();
    gl.depthMask(true);
    gl.disable(gl.BLEND);
  }

  /** Whether a kept thing's sources differ from the last time. @param {string} name @param {unknown[]} sources */
  #changed(name, ...sources) {
    const before = this.#sources.get(name);
    this.#sources.set(name, sources);
    return sources.some((source, index) => source !== before?.[index]);
  }

  /** Says whether the relief changed. @param {Land} land */
  #loadLand(land) {
    const { ground, water, wall, patches, marks } = this.#batches;
    const [top, bottom] = land.stale;
    const isNew = this.#changed('land', land);
    land.stale = [Infinity, 0];
    if (this.#changed('coast', land, land.coastline)) water.indices(land.triangles(land.wetHexes()));
    if (isNew) {
      this.device.fillTexture(RELIEF, land.across, land.samples);
      ground.indices(land.triangles(land.hexes));
      wall.vertices(land.wall());
      const hex = facets(land.detail).flatMap(([i, j]) => [
        (i + j / 2) / land.detail,
        (j * ROW_STEP) / 2 / land.detail,
      ]);
      for (const batch of [patches, marks]) batch.vertices(hex);
    } else if (top < bottom) {
      const gl = this.device.select(RELIEF);
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        0,
        top,
        land.across,
        bottom - top,
        gl.RGBA,
        gl.FLOAT,
        land.samples,
        4 * land.across * top,
      );
    }
    return isNew || top < bottom;
  }

  /** Says whether any plant changed. @param {Stage} stage */
  #loadScenery({ scenery, present }) {
    const bowed = scenery.makeRoom(present.filter(({ gait }) => gait !== 'fly'));
    const changed = this.#changed('scenery', scenery) ? SPECIES : [...bowed];
    for (const name of changed) this.#plants.get(name)?.instances(scenery.instances[name]);
    return changed.some((name) => name !== 'flowers');
  }

  /** @param {Picture} picture */
  #loadDecals({ stage, effects, marks }) {
    const batches = this.#batches;
    const { roads, trails } = stage;
    if (this.#changed('roads', roads)) batches.roads.instances(roadRibbons(roads));
    if (this.#changed('tracks', trails, trails.length, trails.at(-1)?.bends.length))
      batches.tracks.instances(trackRibbons(stage));
    if (this.#changed('marks', marks)) {
      batches.marks.instances(markPatches(marks));
      batches.path.instances(pathRibbons(marks));
    }
    batches.patches.instances(stagePatches(stage, effects));
  }
}
