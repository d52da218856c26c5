// The first-person view's render target, camera and lighting. Lengths are world units.

export interface Surface {
  /** Row by row, each pixel RGBA in little-endian order, and signed to keep arithmetic in integers. */
  pixels: Int32Array;
  width: number;
  height: number;
  /** For each column, the depth of its nearest wall. */
  depth: Float32Array;
}

/**
 * A point `d` ahead, `r` to the right and `z` above the floor is at column `width / 2 + focal * r / d` and row
 * `horizon + focal * (height - z) / d`.
 */
export interface Camera {
  x: number;
  y: number;
  yaw: number;
  cos: number;
  sin: number;
  focal: number;
  horizon: number;
  height: number;
}

/** The lighting at an object's position. */
export interface Shade {
  /** 0 in shadow, 1 in full sun. */
  light: number;
  /** How far it is blended towards `hazeColour`, from 0 to 1. */
  haze: number;
  hazeColour: number;
}
