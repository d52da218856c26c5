// The circle in which a pair of screen columns cuts a sphere: which rows it covers, and where it meets the map.
import { rowOf } from '../camera.js';
import { clamp, smoothstep } from '../../numbers.js';
/** @import { EffectRenderer } from './effect-renderer.js' */

/** Soft particles: a wall or floor fades out over this depth inside the sphere. */
const SOFTNESS = 9;
/** The steepest line of sight that is projected. No screen shows a steeper one. */
const MAX_SLOPE = 4;
/** How many times the row where the map meets the sphere's upper half is refined. */
const MAX_REFINEMENTS = 4;

export class CrossSection {
  radius = 0.5;
  /** The rows of the circle's top, centre and bottom. */
  top = 0.5;
  middle = 0.5;
  bottom = 0.5;
  /** The circle's offset from the sphere's centre, and its radius, as fractions of `radius`. */
  offset = 0.5;
  half = 0.5;
  /** The depth of the circle's nearest point. */
  entry = 0.5;
  /** With the camera in the soft edge, the sphere thins out on the side that faces away from its centre. */
  density = 0.5;

  // Set by `meetMap`.
  /** The row from which the map hides the circle, and the row from which it fades into the floor. */
  end = 0;
  fadeFrom = 0;
  /** The row from which a wall just inside the sphere shows through it, and the opacity there in 256ths. */
  wallFrom = 0;
  wallOpacity = 0;

  /** The circle's centre from the eye, along the columns' ray and upwards, and that ray's length for each unit of depth. */
  #along = 0.5;
  #up = 0.5;
  #stretch = 0.5;

  /**
   * Returns false if the columns miss the sphere, which is centred on the current position.
   * @param {EffectRenderer} effects @param {number} x
   */
  intersect({ frameBuffer, camera, distance, right, z }, x) {
    const rayOffset = (x + 1 - frameBuffer.width / 2) / camera.focal;
    const stretch = (this.#stretch = Math.sqrt(1 + rayOffset * rayOffset));
    const along = (this.#along = (distance + right * rayOffset) / stretch);
    const up = (this.#up = z - camera.height);
    const offset = (distance * rayOffset - right) / stretch;
    const square = this.radius * this.radius - offset * offset;
    if (square <= 0) return false;
    const half = Math.sqrt(square);
    // The direction to the centre, turned each way to touch the circle.
    const tangent = Math.sqrt(Math.max(along * along + up * up - square, 0.1 * square));
    const rows = camera.focal * stretch;
    this.top = camera.horizon - rows * slopeOf(along * tangent - up * half, up * tangent + along * half);
    this.bottom = camera.horizon - rows * slopeOf(along * tangent + up * half, up * tangent - along * half);
    this.middle = clamp(camera.horizon - rows * slopeOf(along, up), this.top, this.bottom);
    this.offset = offset / this.radius;
    this.half = half / this.radius;
    this.entry = Math.max(1, along - half) / stretch;
    this.density = smoothstep(0, half / 2, Math.max(along, Math.abs(up) - this.radius / 2));
    return this.top < this.bottom && along + half > 0 && this.density > 0;
  }

  /** Finds where the map cuts the circle off in one column. @param {EffectRenderer} effects @param {number} column */
  meetMap(effects, column) {
    const { frameBuffer, camera } = effects;
    const { entry } = this;
    const end = (this.end = this.#firstCoveredRow(effects, column));
    const depth = this.#depthAt(effects, end);
    const isOnFloor = end < Math.min(this.bottom | 0, frameBuffer.firstHiddenRow(column, depth));
    const fadeFrom = camera.horizon + ((end - camera.horizon) * depth) / (depth + SOFTNESS / this.#stretch);
    this.fadeFrom = isOnFloor ? clamp(fadeFrom, 0, end) | 0 : end;
    this.wallFrom = frameBuffer.firstHiddenRow(column, entry + SOFTNESS);
    if (this.wallFrom >= end) return;
    const wall = frameBuffer.depthAt(column, Math.min(end - 1, this.wallFrom + 1));
    this.wallOpacity = (256 * smoothstep(entry, entry + SOFTNESS, wall)) | 0;
  }

  /** The row from which the map is nearer than the circle. @param {EffectRenderer} effects @param {number} column */
  #firstCoveredRow(effects, column) {
    const { frameBuffer, camera } = effects;
    const equator = rowOf(camera, this.entry, effects.z);
    let hidden = Math.min(frameBuffer.firstNearerRow(column, this.entry), Math.max(0, this.bottom)) | 0;
    let above = frameBuffer.firstNearerRow(column, this.#depthAt(effects, hidden));
    // In the upper half, the circle recedes as the row rises, so each estimate is closer than the last.
    for (let step = 0; step < MAX_REFINEMENTS && above < hidden && hidden <= equator; step++) {
      hidden = above;
      above = frameBuffer.firstNearerRow(column, this.#depthAt(effects, hidden));
    }
    // In the lower half, two estimates are on either side of the answer.
    for (let shown = Math.max(above, equator) | 0; shown < hidden;) {
      const row = (shown + hidden) >> 1;
      if (frameBuffer.firstNearerRow(column, this.#depthAt(effects, row)) <= row) hidden = row;
      else shown = row + 1;
    }
    return hidden;
  }

  /** The depth of the circle's near side in a row. @param {EffectRenderer} effects @param {number} row */
  #depthAt({ camera }, row) {
    const slope = (camera.horizon - row) / (camera.focal * this.#stretch);
    const length = 1 + slope * slope;
    const miss = this.#along * slope - this.#up;
    const chord = Math.sqrt(Math.max(0, (this.half * this.radius) ** 2 * length - miss * miss));
    return Math.max(this.entry, (this.#along + this.#up * slope - chord) / length / this.#stretch);
  }
}

/** A direction's rise over its run. One that points backwards counts as steep. @param {number} run @param {number} rise */
function slopeOf(run, rise) {
  return rise / Math.max(run, Math.abs(rise) / MAX_SLOPE, 1e-6);
}
