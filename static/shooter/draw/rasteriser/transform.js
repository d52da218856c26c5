// Affine transforms from model space to view space.
/** @typedef {ArrayLike<number>} Point */

/**
 * In every space x is forward, y is right and z is up. Each method works in place and about the model's own axes, so a
 * chain of calls reads from the parent to the child.
 */
export class Transform {
  /** The x axis, the y axis, the z axis and the origin, three numbers each. */
  matrix = new Float64Array(12);

  reset() {
    this.matrix.fill(0);
    this.matrix[0] = this.matrix[4] = this.matrix[8] = 1;
    return this;
  }

  /** @param {Transform} parent */
  from(parent) {
    for (let i = 0; i < 12; i++) this.matrix[i] = parent.matrix[i];
    return this;
  }

  /**
   * Resets to a position in the world.
   * @param {import('../surface.js').Camera} camera
   * @param {number} x @param {number} y @param {number} z @param {number} yaw
   */
  placeInWorld(camera, x, y, z, yaw) {
    const east = x - camera.x;
    const south = y - camera.y;
    return this.reset()
      .move(east * camera.cos + south * camera.sin, south * camera.cos - east * camera.sin, z - camera.height)
      .yaw(yaw - camera.yaw);
  }

  /** @param {number} x @param {number} y @param {number} z */
  move(x, y, z) {
    const { matrix } = this;
    for (let i = 0; i < 3; i++) matrix[9 + i] += matrix[i] * x + matrix[3 + i] * y + matrix[6 + i] * z;
    return this;
  }

  /** @param {Point} point */
  moveTo(point) {
    return this.move(point[0], point[1], point[2]);
  }

  /** Turns the nose to the right. @param {number} angle */
  yaw(angle) {
    return this.#turn(0, 3, angle);
  }

  /** Raises the nose. @param {number} angle */
  pitch(angle) {
    return this.#turn(0, 6, angle);
  }

  /** Leans the top to the right. @param {number} angle */
  roll(angle) {
    return this.#turn(6, 3, angle);
  }

  /** @param {number} factor */
  scale(factor) {
    for (let i = 0; i < 9; i++) this.matrix[i] *= factor;
    return this;
  }

  /**
   * Scales the width and the height separately. Only `yaw` may turn it afterwards, since the axes must stay square.
   * @param {number} across @param {number} up
   */
  stretch(across, up) {
    for (let i = 0; i < 9; i++) this.matrix[i] *= i < 6 ? across : up;
    return this;
  }

  /**
   * Points a limb, which is modelled down its z axis, from `joint` towards `end`, facing `front`. All three are in view
   * space. The scale is kept.
   * @param {Point} joint @param {Point} end @param {Point} front
   */
  alignLimb(joint, end, front) {
    const { matrix } = this;
    const size = lengthAt(matrix, 0);
    for (let i = 0; i < 3; i++) {
      matrix[i] = front[i] - joint[i];
      matrix[6 + i] = joint[i] - end[i];
      matrix[9 + i] = joint[i];
    }
    cross(matrix, 3, 6, 0);
    cross(matrix, 0, 3, 6);
    for (let axis = 0; axis < 9; axis += 3) {
      const factor = size / lengthAt(matrix, axis);
      for (let i = axis; i < axis + 3; i++) matrix[i] *= factor;
    }
    return this;
  }

  /**
   * Writes a model-space point to `out` in view space.
   * @param {Float64Array} out @param {number} x @param {number} y @param {number} z
   */
  transformPoint(out, x, y, z) {
    const { matrix } = this;
    for (let i = 0; i < 3; i++) out[i] = matrix[9 + i] + matrix[i] * x + matrix[3 + i] * y + matrix[6 + i] * z;
    return out;
  }

  /** @param {number} first @param {number} second @param {number} angle */
  #turn(first, second, angle) {
    const { matrix } = this;
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    for (let i = 0; i < 3; i++) {
      const along = matrix[first + i];
      matrix[first + i] = along * cos + matrix[second + i] * sin;
      matrix[second + i] = matrix[second + i] * cos - along * sin;
    }
    return this;
  }
}

/** @param {Point} values @param {number} at */
export function lengthAt(values, at) {
  return Math.sqrt(values[at] ** 2 + values[at + 1] ** 2 + values[at + 2] ** 2);
}

/** @param {Float64Array} matrix @param {number} out @param {number} a @param {number} b */
function cross(matrix, out, a, b) {
  matrix[out] = matrix[a + 1] * matrix[b + 2] - matrix[a + 2] * matrix[b + 1];
  matrix[out + 1] = matrix[a + 2] * matrix[b] - matrix[a] * matrix[b + 2];
  matrix[out + 2] = matrix[a] * matrix[b + 1] - matrix[a + 1] * matrix[b];
}
