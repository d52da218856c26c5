// The raycast: one ray per screen column, stepped through the tile grid (DDA). The map is a height field, so a ray
// fills its column from the bottom up: a wall or a floor shows only where it rises above all that came before it.
import { BARRIER_SIDE_SLOT, BARRIER_TOP_SLOT, FLOOR_SLOT, RISER_SLOT, SKY, SLOTS } from './surfaces.js';
import { Spans } from './spans.js';
import { RISER, SHAPE, SIDE_X, SIDE_Y, STAIR_SLOPE, STEP_COUNT, TILE, TREAD } from './tile-map.js';
/** @import { Camera } from '../surface.js' */
/** @import { FrameBuffer } from '../frame-buffer.js' */
/** @import { StaticWorld } from './static-world.js' */

/** Nothing is nearer than this, even with the camera against a wall. */
const MIN_DISTANCE = 0.01;
/** Heights or rows that differ by less than this are the same, but for rounding. */
const EPSILON = 0.001;

/** Its methods pass fractions through fields, since V8 allocates for those that are arguments. */
export class Raycaster {
  #world;
  #camera;
  #spans = new Spans(0);
  #count = 0;
  /** The ray's forward component is 1, so distances along it are depths and there is no fisheye distortion. */
  #rayX = 0.5;
  #rayY = 0.5;
  /** The tile that the ray is in, and how far along the ray it begins and ends. */
  #column = 0;
  #row = 0;
  #near = 0.5;
  #far = 0.5;
  /** The height of the ground where the ray has got to, and of what is next. */
  #z = 0.5;
  #nextZ = 0.5;
  /** On a stair, the ray is `#climb + #climbRate * distance` from the low edge. */
  #climb = 0.5;
  #climbRate = 0.5;
  /** The column is filled from this row down, as a fraction and as a whole row. */
  #filled = 0.5;
  #filledRow = 0;
  #hiddenRow = 0;
  /** The exact rows of the span that is being added. */
  #top = 0.5;
  #bottom = 0.5;

  /** @param {StaticWorld} world @param {Camera} camera */
  constructor(world, camera) {
    this.#world = world;
    this.#camera = camera;
  }

  /** Finds the spans of every column. @param {FrameBuffer} frameBuffer */
  cast({ width, height, spans }) {
    const { cos, sin, focal } = this.#camera;
    this.#spans = spans;
    this.#count = 0;
    for (let x = 0; x < width; x++) {
      const rayOffset = (x + 0.5 - width / 2) / focal;
      this.#rayX = cos - sin * rayOffset || 1e-9;
      this.#rayY = sin + cos * rayOffset || 1e-9;
      this.#filled = this.#filledRow = this.#hiddenRow = height;
      // Every span but the sky has a row of its own.
      spans.reserve(this.#count + height + 1);
      this.#walk();
      this.#addSky();
      spans.starts[x + 1] = this.#count;
    }
  }

  #walk() {
    const { tileMap, barrierTops } = this.#world;
    const { columns, rows, shapes, heights } = tileMap;
    const camera = this.#camera;
    const stepX = this.#rayX > 0 ? 1 : -1;
    const stepY = this.#rayY > 0 ? 1 : -1;
    const strideX = TILE / Math.abs(this.#rayX);
    const strideY = TILE / Math.abs(this.#rayY);
    let column = Math.floor(camera.x / TILE) | 0;
    let row = Math.floor(camera.y / TILE) | 0;
    let nextX = ((column + (stepX > 0 ? 1 : 0)) * TILE - camera.x) / this.#rayX;
    let nextY = ((row + (stepY > 0 ? 1 : 0)) * TILE - camera.y) / this.#rayY;
    const skylineRise = camera.focal * Math.max(0, tileMap.maxHeight - camera.height);
    // The side by which the ray came into this tile. The camera's own has none.
    let side = -1;
    this.#near = MIN_DISTANCE;
    while (column >= 0 && row >= 0 && column < columns && row < rows) {
      const tile = row * columns + column;
      const shape = shapes[tile];
      this.#column = column;
      this.#row = row;
      this.#far = Math.max(Math.min(nextX, nextY), MIN_DISTANCE);

      if (shape === SHAPE.building) {
        if (side >= 0 && heights[tile] > this.#z) this.#addFacade(tile, side);
        this.#z = heights[tile];
      } else {
        if (shape === SHAPE.flat) this.#nextZ = heights[tile];
        else this.#enterStair(tile);
        this.#climbWall(tile * SLOTS + side, side);
        if (barrierTops[tile] > 0 && side >= 0) {
          this.#nextZ = barrierTops[tile];
          this.#climbWall(tile * SLOTS + BARRIER_SIDE_SLOT + side, side);
          this.#addFloor(tile * SLOTS + BARRIER_TOP_SLOT);
        } else if (shape === SHAPE.steps) {
          this.#addSteps(tile);
        } else {
          if (shape === SHAPE.ramp) this.#nextZ += this.#climbRate * STAIR_SLOPE * (this.#far - this.#near);
          this.#addFloor(tile * SLOTS + FLOOR_SLOT);
        }
      }

      // Stop when the column is full, or when even the highest roof would be hidden from here on.
      if (this.#filled <= 0 || (camera.horizon - this.#filled) * this.#far > skylineRise) return;
      this.#near = this.#far;
      if (nextX < nextY) {
        column += stepX;
        nextX += strideX;
        side = 1 + stepX;
      } else {
        row += stepY;
        nextY += strideY;
        side = 2 + stepY;
      }
    }
  }

  /** @param {number} tile */
  #enterStair(tile) {
    const { upSides, grounds, shapes } = this.#world.tileMap;
    const east = SIDE_X[upSides[tile]];
    const south = SIDE_Y[upSides[tile]];
    const { x, y } = this.#camera;
    this.#climb = TILE / 2 + east * (x - (this.#column + 0.5) * TILE) + south * (y - (this.#row + 0.5) * TILE);
    this.#climbRate = east * this.#rayX + south * this.#rayY;
    const climbed = this.#climb + this.#climbRate * this.#near;
    const step = Math.min(Math.max(climbed / TREAD, 0) | 0, STEP_COUNT - 1);
    this.#nextZ = grounds[tile] + (shapes[tile] === SHAPE.ramp ? climbed * STAIR_SLOPE : (step + 1) * RISER);
  }

  /** Adds the treads and risers that the ray crosses in one tile. @param {number} tile */
  #addSteps(tile) {
    const { upSides, grounds } = this.#world.tileMap;
    const exit = this.#far;
    const direction = this.#climbRate > 0 ? 1 : -1;
    for (let step = ((this.#z - grounds[tile]) / RISER - 1) | 0; ;) {
      const edge = ((direction > 0 ? step + 1 : step) * TREAD - this.#climb) / this.#climbRate;
      const isLast = edge >= exit || step + direction < 0 || step + direction === STEP_COUNT;
      this.#far = isLast ? exit : Math.max(edge, this.#near);
      this.#addFloor(tile * SLOTS + FLOOR_SLOT + step);
      if (isLast) return;
      step += direction;
      this.#near = this.#far;
      this.#nextZ = this.#z + direction * RISER;
      this.#climbWall(tile * SLOTS + RISER_SLOT + step, (upSides[tile] + 2) & 3);
    }
  }

  /** Moves from `#z` to `#nextZ` at `#near`, and adds a wall if that is upwards. @param {number} surface @param {number} side */
  #climbWall(surface, side) {
    if (side >= 0 && this.#nextZ > this.#z + EPSILON && this.#world.faces[surface] !== null) {
      this.#findOffset(side);
      this.#addWall(surface);
    }
    this.#z = this.#nextZ;
  }

  /** Adds a building's wall, whose top follows the outline of its roof. @param {number} tile @param {number} side */
  #addFacade(tile, side) {
    const face = this.#world.faces[tile * SLOTS + side];
    if (face === null) return;
    this.#findOffset(side);
    const { topEdge } = face;
    this.#nextZ = topEdge[((this.#spans.offsets[this.#count] / TILE) * topEdge.length) | 0];
    this.#addWall(tile * SLOTS + side);
  }

  /** Notes, for the next span, how far from its left edge the ray meets a wall at `#near`. @param {number} side */
  #findOffset(side) {
    const camera = this.#camera;
    const offset =
      side & 1
        ? camera.x + this.#rayX * this.#near - this.#column * TILE
        : camera.y + this.#rayY * this.#near - this.#row * TILE;
    const along = side === 2 || side === 1 ? offset : TILE - offset;
    this.#spans.offsets[this.#count] = Math.min(Math.max(along, 0), TILE - EPSILON);
  }

  /** Adds a wall from `#z` up to `#nextZ`, at `#near`. @param {number} surface */
  #addWall(surface) {
    const { horizon, focal, height: eye } = this.#camera;
    const scale = focal / this.#near;
    this.#top = horizon + (eye - this.#nextZ) * scale;
    if (this.#top >= this.#filled) return;
    this.#bottom = horizon + (eye - this.#z) * scale;
    const { distances, gradients, heights } = this.#spans;
    distances[this.#count] = this.#near;
    gradients[this.#count] = 0;
    heights[this.#count] = this.#z;
    this.#add(surface);
    this.#hiddenRow = this.#filledRow;
  }

  /** Adds a floor from `#z` at `#near` to `#nextZ` at `#far`, and moves to its end. @param {number} surface */
  #addFloor(surface) {
    const { horizon, focal, height: eye } = this.#camera;
    const from = this.#z;
    const to = (this.#z = this.#nextZ);
    this.#top = horizon + ((eye - to) * focal) / this.#far;
    // How far the eye is above the floor's plane.
    const clearance = eye - from + (from === to ? 0 : this.#climbRate * STAIR_SLOPE * this.#near);
    if (this.#top >= this.#filled || clearance <= 0) {
      if (this.#far > this.#near) this.#hiddenRow = this.#filledRow;
      return;
    }
    this.#bottom = horizon + ((eye - from) * focal) / this.#near;
    const { distances, gradients, heights } = this.#spans;
    distances[this.#count] = this.#far;
    gradients[this.#count] = 1 / (focal * clearance);
    heights[this.#count] = to;
    this.#add(surface);
  }

  /** Fills the column up to `#top`. A span that covers no pixel's centre is dropped. @param {number} surface */
  #add(surface) {
    const spans = this.#spans;
    const span = this.#count;
    const firstRow = Math.max(0, this.#top + 0.5) | 0;
    // If it starts out of sight, then what came before it ends in a ledge.
    if (this.#bottom > this.#filled + EPSILON) this.#hiddenRow = this.#filledRow;
    this.#filled = this.#top;
    if (firstRow === this.#filledRow) return;
    spans.surfaces[span] = surface;
    spans.firstRows[span] = firstRow;
    spans.endRows[span] = this.#filledRow;
    spans.tops[span] = this.#top;
    spans.hiddenRows[span] = this.#hiddenRow;
    this.#filledRow = firstRow;
    this.#count++;
  }

  #addSky() {
    const spans = this.#spans;
    const span = this.#count++;
    spans.surfaces[span] = SKY;
    spans.firstRows[span] = spans.tops[span] = spans.gradients[span] = 0;
    spans.endRows[span] = spans.hiddenRows[span] = this.#filledRow;
    spans.distances[span] = Infinity;
  }
}
