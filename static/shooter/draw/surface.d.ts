// The first-person view's render target, camera and lighting. Lengths are world units.

/** A range of columns. `right` is exclusive. */
export interface Columns {
  left: number;
  right: number;
}

/**
 * The picture, and what the map hides in it. The map is a height field with nothing overhead, so up each column of
 * pixels it only gets further away: whatever hides a point also hides everything under that point.
 * A distance is measured along the view direction, on the level.
 */
export interface Surface {
  /** Row by row, each pixel RGBA in little-endian order, and signed to keep arithmetic in integers. */
  pixels: Int32Array;
  width: number;
  height: number;
  /**
   * The columns that must be drawn. The others may be drawn or not, but what is drawn inside must not depend on where
   * its sides are, or slices would show seams.
   */
  scissor: Columns;
  /**
   * The row from which walls, cover and ledges hide something that is this far away; `height` if nothing does. The
   * floor under it does not count, so a body's nearer foot or the front of a sprite is not cut off.
   */
  firstHiddenRow(column: number, distance: number): number;
  /** The row from which all of the map, floor included, is nearer than this. It is where a volume meets the ground. */
  firstNearerRow(column: number, distance: number): number;
  /** The distance to the map at one pixel; Infinity for the sky. */
  depthAt(column: number, row: number): number;
  floorRuns: FloorRuns;
}

/**
 * The floor that shows in each row, as runs of pixels that each have one height and one distance. Stair treads, ramps
 * and the tops of cover are floor too. To visit a row: `for (let run = first[row]; run >= 0; run = next[run])`.
 */
export interface FloorRuns {
  first: Int32Array;
  next: Int32Array;
  /** Columns. The end is exclusive. */
  starts: Int32Array;
  ends: Int32Array;
  distances: Float32Array;
  /** The floor's z. */
  heights: Float32Array;
}

/**
 * A point `d` ahead, `r` to the right and at height `z` is at column `width / 2 + focal * r / d` and row
 * `horizon + focal * (height - z) / d`.
 */
export interface Camera {
  x: number;
  y: number;
  yaw: number;
  cos: number;
  sin: number;
  focal: number;
  /** The row that is level with the eye. It is a fraction, and may be far off the screen. */
  horizon: number;
  /** The eye's z. */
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
