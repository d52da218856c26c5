// Batches every unit and building, and the tray, in one draw call. Each vertex holds the row of its pose in a
// texture.
import { tray } from '../models/buildings.js';
import { meshOf } from '../models/index.js';
import { VERTEX_FLOATS, mesh } from '../models/primitives.js';
import { TEAM_COLOURS } from '../palette.js';
import { Batch } from './device.js';
import { SAMPLERS } from './glsl.js';
import { POSE_TEXELS } from './model-shaders.js';
/** @import { Pose } from '../poses.js' */
/** @import { Device } from './device.js' */

export const MODEL_LAYOUT = [3, 3, 3, 2];
const POSE_TEXTURE_UNIT = SAMPLERS.indexOf('poses');

export class ModelBatch {
  #device;
  #modelsKey = '';

  /** @param {Device} device */
  constructor(device) {
    this.#device = device;
    this.batch = new Batch(device, [...MODEL_LAYOUT, 1]);
    device.texture(POSE_TEXTURE_UNIT, device.gl.NEAREST);
  }

  /** @param {Pose[]} poses @param {number[]} bounds */
  pose(poses, bounds) {
    const [west, north, east, south] = bounds;
    const modelsKey = `${bounds} ${poses.map(({ model }) => model)}`;
    if (modelsKey !== this.#modelsKey)
      this.#merge([mesh(tray((east - west) / 2, (south - north) / 2)), ...poses.map(({ model }) => meshOf(model))]);
    this.#modelsKey = modelsKey;

    const rows = new Float32Array(4 * POSE_TEXELS * (poses.length + 1));
    rows.set([1, 0, 0, (west + east) / 2, 0, 1, 0, 0, 0, 0, 1, (north + south) / 2]);
    poses.forEach(({ foot, axes: [ahead, up, aside], side, spent, flash = 0, wear = 0, joints }, index) => {
      const { body, trim, glow } = TEAM_COLOURS[side];
      const start = 4 * POSE_TEXELS * (index + 1);
      for (let axis = 0; axis < 3; axis++) rows.set([ahead[axis], up[axis], aside[axis], foot[axis]], start + 4 * axis);
      rows.set([...body, spent ? 1 : 0, ...trim, flash, ...glow, wear, ...joints], start + 12);
    });
    this.#device.fillTexture(POSE_TEXTURE_UNIT, POSE_TEXELS, rows);
  }

  /** @param {Float32Array[]} meshes */
  #merge(meshes) {
    const floats = new Float32Array(
      meshes.reduce((sum, { length }) => sum + (length / VERTEX_FLOATS) * (VERTEX_FLOATS + 1), 0),
    );
    let filled = 0;
    meshes.forEach((vertices, row) => {
      for (let read = 0; read < vertices.length;) {
        floats[filled++] = vertices[read++];
        if (read % VERTEX_FLOATS === 0) floats[filled++] = row;
      }
    });
    this.batch.vertices(floats);
  }
}
