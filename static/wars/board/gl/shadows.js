// Shadow mapping. The terrain's shadow map is cached, and the moving models are drawn over a copy of it.
import { axisRow, columnMajor } from '../projection.js';
import { cross, normalize } from '../maths.js';
import { SAMPLERS } from './glsl.js';
/** @import { Projection } from '../projection.js' */
/** @import { Vector } from '../maths.js' */
/** @import { Device } from './device.js' */

/** The shadow map's extent changes in steps of this factor, so that most frames can use the cached one. */
const REACH_STEP = 1.3;

/**
 * The sun's matrix, for a square that covers what the camera sees of the map, and how far that reaches from its middle.
 * @param {Vector} sun @param {Projection} projection @param {number[]} bounds
 */
export function sunView(sun, projection, [west, north, east, south]) {
  const whole = Math.hypot(east - west, south - north) / 2 + 1;
  const corners = [0, projection.width].flatMap((x) => [0, projection.height].map((y) => projection.ground(x, y)));
  const seen = Math.max(...corners.map(([x, , z]) => Math.hypot(x - projection.target[0], z - projection.target[2])));
  const reach = Math.min(whole, REACH_STEP ** Math.ceil(Math.log(seen * 1.1) / Math.log(REACH_STEP)));
  const snap = (/** @type {number} */ value) => (Math.round((value * 6) / reach) * reach) / 6;
  const middle =
    reach < whole
      ? [snap(projection.target[0]), 0, snap(projection.target[2])]
      : [(west + east) / 2, 0, (north + south) / 2];
  const right = normalize(cross([0, 1, 0], sun));
  const rows = [axisRow(right, middle, 1 / reach), axisRow(cross(sun, right), middle, 1 / (reach * sun[1] + 1.5))];
  return { reach, matrix: columnMajor([...rows, axisRow(sun, middle, -1 / (reach + 4)), [0, 0, 0, 1]]) };
}

export class Shadows {
  #gl;
  /** The framebuffers of the terrain's shadows alone, and of all shadows. */
  #targets;

  /** @param {Device} device @param {number} size */
  constructor(device, size) {
    const { gl } = device;
    this.#gl = gl;
    this.size = size;
    // The second texture takes the first's unit, and is the one that the shaders read.
    this.#targets = [0, 1].map(() => {
      const texture = device.texture(SAMPLERS.indexOf('shadows'), gl.LINEAR);
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT16, size, size);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
      const target = gl.createFramebuffer();
      gl.bindFramebuffer(gl.FRAMEBUFFER, target);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, texture, 0);
      return target;
    });
  }

  /** @param {(() => void) | null} drawLand Null while its shadows still hold. @param {() => void} drawMovers */
  cast(drawLand, drawMovers) {
    const [gl, size, kept, live] = [this.#gl, this.size, ...this.#targets];
    gl.viewport(0, 0, size, size);
    gl.bindFramebuffer(gl.FRAMEBUFFER, kept);
    if (drawLand) {
      gl.clear(gl.DEPTH_BUFFER_BIT);
      drawLand();
    }
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, live);
    gl.blitFramebuffer(0, 0, size, size, 0, 0, size, size, gl.DEPTH_BUFFER_BIT, gl.NEAREST);
    drawMovers();
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  }
}
