// Every unit and building, and the tray, in one draw call: each vertex names the row of a texture that poses it.
import { tray } from '../models/buildings.js';
import { meshOf } from '../models/index.js';
import { VERTEX_FLOATS, mesh } from '../models/kit.js';
import { LIVERIES } from '../palette.js';
import { Batch } from './device.js';
import { SAMPLERS } from './glsl.js';
import { POSE_TEXELS } from './model-shaders.js';
/** @import { Pose } from '../poses.js' */
/** @import { Device } from './device.js' */

export const MODEL_LAYOUT = [3, 3, 3, 2];
const UNIT = SAMPLERS.indexOf('poses');

export class Cast {
  #device;
  #roster = '';

  /** @param {Device} device */
  constructor(device) {
    this.#device = device;
    this.batch = new Batch(device, [...MODEL_LAYOUT, 1]);
    device.texture(UNIT, device.gl.NEAREST);
  }

  /** @param {Pose[]} poses @param {number[]} bounds */
  pose(poses, bounds) {
    const [west, north, east, south] = bounds;
    const roster = `${bounds} ${poses.map(({ model }) => model)}`;
    if (roster !== this.#roster)
      this.#enrol([mesh(tray((east - west) / 2, (south - north) / 2)), ...poses.map(({ model }) => meshOf(model))]);
    this.#roster = roster;

    const rows = new Float32Array(4 * POSE_TEXELS * (poses.length + 1));
    rows.set([1, 0, 0, (west + east) / 2, 0, 1, 0, 0, 0, 0, 1, (north + south) / 2]);
    poses.forEach(({ foot, axes: [ahead, up, aside], side, spent, flash = 0, joints }, index) => {
      const { body, trim, glow } = LIVERIES[side];
      const start = 4 * POSE_TEXELS * (index + 1);
      for (let axis = 0; axis < 3; axis++) rows.set([ahead[axis], up[axis], aside[axis], foot[axis]], start + 4 * axis);
      rows.set([...body, spent ? 1 : 0, ...trim, flash, ...glow, 0, ...joints], start + 12);
    });
    this.#device.fillTexture(UNIT, POSE_TEXELS, rows);
  }

  /** @param {Float32Array[]} meshes */
  #enrol(meshes) {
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
