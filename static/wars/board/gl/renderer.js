// The WebGL renderer. All its state can be rebuilt, so after a lost context it is simply replaced.
import { ashPatches, roadRibbons, scenePatches, trackRibbons } from '../decals.js';
import { ROW_STEP, hexTriangles } from '../hexes.js';
import { markPatches, markRibbons } from '../marks.js';
import { meshOf } from '../models/index.js';
import { ball, mesh } from '../models/primitives.js';
import { drawAtlas } from './atlas.js';
import { ModelBatch, MODEL_LAYOUT } from './model-batch.js';
import { Batch, Device } from './device.js';
import { PATCHES, RIBBONS, SPRITES } from './decal-shaders.js';
import { FLAMES, FLAME_QUADS, SMOKE, SMOKE_QUADS } from './fire-shaders.js';
import { SAMPLERS, depthOnly } from './glsl.js';
import { GROUND, TABLE, WALL, WATER } from './terrain-shaders.js';
import { PARTICLES, POSED, SCENERY } from './model-shaders.js';
import { Shadows, sunView } from './shadows.js';
/** @import { Marks } from '../board.js' */
/** @import { Effects } from '../effects.js' */
/** @import { Terrain } from '../terrain.js' */
/** @import { Projection } from '../projection.js' */
/** @import { Vector } from '../maths.js' */
/** @import { Pose } from '../poses.js' */
/** @import { Species } from '../scenery.js' */
/** @import { Scene } from '../scene.js' */
/** @import { Source } from './device.js' */

/**
 * @typedef {object} FrameData
 * @property {Scene} scene
 * @property {Effects} effects
 * @property {Marks} marks
 * @property {Pose[]} poses
 * @property {number[]} emitters
 * @property {number[]} sprites
 * @property {Projection} projection
 * @property {Vector} sun
 * @property {number} seconds For the water.
 * @property {boolean} grid
 */

const HEIGHTMAP = SAMPLERS.indexOf('heightmap');
const SHADOW_TEXELS = 2048;
const RIBBON_STEPS = 8;
const QUAD = [0, 0, 0, 1, 1, 0, 1, 0, 0, 1, 1, 1];
/** Anticlockwise when y is up. */
const FRONT_QUAD = [0, 1, 3, 0, 3, 2].map((corner) => [corner & 1, corner >> 1]);
/** @type {Species[]} */
const SPECIES = ['pine', 'oak', 'palm', 'trunk', 'rock', 'flowers'];

export class Renderer {
  #programs;
  #batches;
  #plants;
  #models;
  #shadows;
  /** The inputs from which each cached buffer was last built. @type {Map<string, unknown[]>} */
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
      particles: link(PARTICLES),
      flames: link(FLAMES),
      smoke: link(SMOKE),
      ribbons: link(RIBBONS),
      patches: link(PATCHES),
      sprites: link(SPRITES),
    };

    const strip = Array.from({ length: RIBBON_STEPS }, (_, step) =>
      QUAD.map((side, index) => (index % 2 ? 2 * side - 1 : (step + side) / RIBBON_STEPS)),
    ).flat();
    const ribbons = () => new Batch(device, [2], [4, 4, 4]).vertices(strip);
    const patches = () => new Batch(device, [2], [4, 4, 1]);
    /** Each corner also holds its quad's number. @param {number} count */
    const quads = (count) =>
      new Batch(device, [3], [4, 4]).vertices(
        Array.from({ length: count }, (_, quad) => FRONT_QUAD.flatMap((corner) => [...corner, quad])).flat(),
      );
    this.#batches = {
      ground: new Batch(device, []),
      water: new Batch(device, []),
      wall: new Batch(device, [4]),
      table: new Batch(device, []).indices(new Uint32Array([0, 1, 2])),
      roads: ribbons(),
      tracks: ribbons(),
      path: ribbons(),
      ash: patches(),
      patches: patches(),
      marks: patches(),
      particles: new Batch(device, MODEL_LAYOUT, [4, 4, 4]).vertices(mesh([ball(0, [0, 0, 0], 1)])),
      flames: quads(FLAME_QUADS),
      smoke: quads(SMOKE_QUADS),
      sprites: new Batch(device, [2], [4, 4, 1]).vertices(QUAD.map((side) => side - 0.5)),
    };
    this.#plants = new Map(
      SPECIES.map((name) => [name, new Batch(device, MODEL_LAYOUT, [4, 2]).vertices(meshOf(name))]),
    );
    this.#models = new ModelBatch(device);
    this.#shadows = new Shadows(device, SHADOW_TEXELS);

    device.texture(HEIGHTMAP, gl.NEAREST);
    device.texture(SAMPLERS.indexOf('atlas'), gl.LINEAR_MIPMAP_LINEAR);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, drawAtlas());
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.enable(gl.CULL_FACE);
  }

  /** @param {FrameData} frameData */
  draw(frameData) {
    const { gl } = this.device;
    const { scene, projection, sun, seconds, grid } = frameData;
    const { bounds, detail, margin } = scene.terrain;
    const [programs, batches] = [this.#programs, this.#batches];
    this.device.drawCalls = this.device.triangles = 0;

    const reshaped = [this.#uploadTerrain(scene.terrain), this.#uploadScenery(scene)].includes(true);
    this.#uploadDecals(frameData);
    this.#models.pose(frameData.poses, bounds);
    const { matrix, reach } = sunView(sun, projection, bounds);
    const frame = [...projection.matrix(), ...matrix, ...projection.eye, seconds, ...sun, 1 / SHADOW_TEXELS, ...bounds];
    frame.push(projection.width, projection.height, detail, margin, grid ? 1 : 0, reach, 0, 0);
    gl.bufferData(gl.UNIFORM_BUFFER, new Float32Array(frame), gl.DYNAMIC_DRAW);

    gl.enable(gl.DEPTH_TEST);
    const landShadows = () => {
      batches.ground.draw(programs.ground.shadow);
      for (const [name, batch] of this.#plants) if (name !== 'flowers') batch.draw(programs.scenery.shadow);
    };
    const stale = this.#changed('sun', ...matrix) || reshaped;
    this.#shadows.cast(stale ? landShadows : null, () => this.#models.batch.draw(programs.posed.shadow));

    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    batches.ground.draw(programs.ground.seen);
    batches.water.draw(programs.water);
    batches.wall.draw(programs.wall);
    // Decals have a depth bias, so they are drawn before the models to stay under them.
    this.#blended(() => {
      batches.ash.draw(programs.patches);
      batches.roads.draw(programs.ribbons);
      batches.tracks.draw(programs.ribbons);
      batches.patches.draw(programs.patches);
      batches.marks.draw(programs.patches);
      batches.path.draw(programs.ribbons);
    });
    for (const batch of this.#plants.values()) batch.draw(programs.scenery.seen);
    this.#models.batch.draw(programs.posed.seen);
    batches.particles.instances(frameData.effects.particles()).draw(programs.particles);
    batches.table.draw(programs.table);
    this.#blended(() => {
      // Flames are opaque but for their edges, so their depth sorts them.
      gl.depthMask(true);
      batches.flames.instances(frameData.emitters).draw(programs.flames);
      gl.depthMask(false);
      batches.smoke.instances(frameData.emitters).draw(programs.smoke);
    });
    gl.disable(gl.DEPTH_TEST);
    this.#blended(() => batches.sprites.instances(frameData.sprites).draw(programs.sprites));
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

  /**
   * Whether a cached buffer's inputs have changed since the last call.
   * @param {string} name @param {unknown[]} sources
   */
  #changed(name, ...sources) {
    const before = this.#sources.get(name);
    this.#sources.set(name, sources);
    return sources.some((source, index) => source !== before?.[index]);
  }

  /** Uploads the terrain, and returns whether its heights changed. @param {Terrain} terrain */
  #uploadTerrain(terrain) {
    const { ground, water, wall, ash, patches, marks } = this.#batches;
    const [top, bottom] = terrain.dirtyRows;
    const isNew = this.#changed('land', terrain);
    terrain.dirtyRows = [Infinity, 0];
    if (this.#changed('coast', terrain, terrain.coastVersion)) water.indices(terrain.triangles(terrain.wetHexes()));
    if (isNew) {
      this.device.fillTexture(HEIGHTMAP, terrain.across, terrain.samples);
      ground.indices(terrain.triangles(terrain.hexes));
      wall.vertices(terrain.wall());
      const hex = hexTriangles(terrain.detail).flatMap(([i, j]) => [
        (i + j / 2) / terrain.detail,
        (j * ROW_STEP) / 2 / terrain.detail,
      ]);
      for (const batch of [ash, patches, marks]) batch.vertices(hex);
    } else if (top < bottom) {
      const gl = this.device.select(HEIGHTMAP);
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        0,
        top,
        terrain.across,
        bottom - top,
        gl.RGBA,
        gl.FLOAT,
        terrain.samples,
        4 * terrain.across * top,
      );
    }
    return isNew || top < bottom;
  }

  /** Returns whether any plant changed. @param {Scene} scene */
  #uploadScenery({ scenery, visibleActors }) {
    const shrunk = scenery.makeRoom(visibleActors.filter(({ gait }) => gait !== 'fly'));
    const changed = this.#changed('scenery', scenery) ? SPECIES : [...shrunk];
    for (const name of changed) this.#plants.get(name)?.instances(scenery.instances[name]);
    return changed.some((name) => name !== 'flowers');
  }

  /** @param {FrameData} frameData */
  #uploadDecals({ scene, effects, marks }) {
    const batches = this.#batches;
    const { roads, trails, fires } = scene;
    if (this.#changed('ash', fires, fires.version)) batches.ash.instances(ashPatches(scene));
    if (this.#changed('roads', roads)) batches.roads.instances(roadRibbons(roads));
    if (this.#changed('tracks', trails, trails.length, trails.at(-1)?.curves.length))
      batches.tracks.instances(trackRibbons(scene));
    if (this.#changed('marks', marks)) {
      batches.marks.instances(markPatches(marks));
      batches.path.instances(markRibbons(marks));
    }
    batches.patches.instances(scenePatches(scene, effects));
  }
}
