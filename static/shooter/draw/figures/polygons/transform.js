/** @typedef {ArrayLike<number>} Point */

/**
 * Where a model is: its three axes and its origin, in the eye's space. In every space x is forward, y is right and
 * z is up. Each step works in place and about the model's own axes, so a chain reads from the parent to the child.
 */
export class Transform {
  /** The x axis, the y axis, the z axis and the origin, three numbers each. */
  m = new Float64Array(12);

  reset() {
    this.m.fill(0);
    this.m[0] = this.m[4] = this.m[8] = 1;
    return this;
  }

  /** @param {Transform} parent */
  from(parent) {
    for (let i = 0; i < 12; i++) this.m[i] = parent.m[i];
    return this;
  }

  /**
   * Stands on the world's floor.
   * @param {import('../../surface.js').Camera} camera @param {number} x @param {number} y @param {number} yaw
   */
  stand(camera, x, y, yaw) {
    const east = x - camera.x;
    const south = y - camera.y;
    return this.reset()
      .move(east * camera.cos + south * camera.sin, south * camera.cos - east * camera.sin, -camera.height)
      .yaw(yaw - camera.yaw);
  }

  /** @param {number} x @param {number} y @param {number} z */
  move(x, y, z) {
    const { m } = this;
    for (let i = 0; i < 3; i++) m[9 + i] += m[i] * x + m[3 + i] * y + m[6 + i] * z;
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
    for (let i = 0; i < 9; i++) this.m[i] *= factor;
    return this;
  }

  /**
   * Hangs a limb, which is modelled down its z axis, from `joint` towards `end`, with its front towards `front`.
   * All three are in the eye's space. The scale is kept.
   * @param {Point} joint @param {Point} end @param {Point} front
   */
  hang(joint, end, front) {
    const { m } = this;
    const size = lengthAt(m, 0);
    for (let i = 0; i < 3; i++) {
      m[i] = front[i] - joint[i];
      m[6 + i] = joint[i] - end[i];
      m[9 + i] = joint[i];
    }
    cross(m, 3, 6, 0);
    cross(m, 0, 3, 6);
    for (let axis = 0; axis < 9; axis += 3) {
      const factor = size / lengthAt(m, axis);
      for (let i = axis; i < axis + 3; i++) m[i] *= factor;
    }
    return this;
  }

  /**
   * Writes where a point of the model is in the eye's space.
   * @param {Float64Array} out @param {number} x @param {number} y @param {number} z
   */
  locate(out, x, y, z) {
    const { m } = this;
    for (let i = 0; i < 3; i++) out[i] = m[9 + i] + m[i] * x + m[3 + i] * y + m[6 + i] * z;
    return out;
  }

  /** @param {number} first @param {number} second @param {number} angle */
  #turn(first, second, angle) {
    const { m } = this;
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    for (let i = 0; i < 3; i++) {
      const along = m[first + i];
      m[first + i] = along * cos + m[second + i] * sin;
      m[second + i] = m[second + i] * cos - along * sin;
    }
    return this;
  }
}

/** @param {Point} values @param {number} at */
export function lengthAt(values, at) {
  return Math.sqrt(values[at] ** 2 + values[at + 1] ** 2 + values[at + 2] ** 2);
}

/** @param {Float64Array} m @param {number} out @param {number} a @param {number} b */
function cross(m, out, a, b) {
  m[out] = m[a + 1] * m[b + 2] - m[a + 2] * m[b + 1];
  m[out + 1] = m[a + 2] * m[b] - m[a] * m[b + 2];
  m[out + 2] = m[a] * m[b + 1] - m[a + 1] * m[b];
}
