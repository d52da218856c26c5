// The sun's view of the board. The land's shadows are kept, and copied under those of whatever moves.
import { axisRow, columnMajor } from '../lens.js';
import { cross, unit } from '../maths.js';
import { SAMPLERS } from './glsl.js';
/** @import { Lens } from '../lens.js' */
/** @import { Vector } from '../maths.js' */
/** @import { Device } from './device.js' */

/** The shadows' reach changes by this factor at a time, so that most frames keep the last. */
const REACH_STEP = 1.3;

/**
 * The sun's matrix, for a square that covers what the lens sees of the map, and how far that reaches from its middle.
 * @param {Vector} sun @param {Lens} lens @param {number[]} bounds
 */
export function sunView(sun, lens, [west, north, east, south]) {
  const whole = Math.hypot(east - west, south - north) / 2 + 1;
  const corners = [0, lens.width].flatMap((x) => [0, lens.height].map((y) => lens.ground(x, y)));
  const seen = Math.max(...corners.map(([x, , z]) => Math.hypot(x - lens.target[0], z - lens.target[2])));
  const reach = Math.min(whole, REACH_STEP ** Math.ceil(Math.log(seen * 1.1) / Math.log(REACH_STEP)));
  const snap = (/** @type {number} */ value) => (Math.round((value * 6) / reach) * reach) / 6;
  const middle =
    reach < whole ? [snap(lens.target[0]), 0, snap(lens.target[2])] : [(west + east) / 2, 0, (north + south) / 2];
  const right = unit(cross([0, 1, 0], sun));
  const rows = [axisRow(right, middle, 1 / reach), axisRow(cross(sun, right), middle, 1 / (reach * sun[1] + 1.5))];
  return { reach, matrix: columnMajor([...rows, axisRow(sun, middle, -1 / (reach + 4)), [0, 0, 0, 1]]) };
}

export class Shadows {
  #gl;
  /** The land's shadows, and everything's. */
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
