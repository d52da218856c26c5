// The terrain's heightmap: a height and ground cover at each point of a triangular lattice aligned with the hexes.
// The shaders sample the same data, so decals and scenery follow a crater without any mesh being rebuilt.
import { COLUMN_STEP, ROW_STEP, centre, hexTriangles, neighbours } from './hexes.js';
import { clamp, hash, noise, smoothstep } from './maths.js';
/** @import { Hex, Position } from './board.js' */

/** The radius within which a hex affects the terrain. It stops short of the next hex's centre. */
const BLEND_RADIUS = 1.5;
const PEAK_HEIGHT = 1;
const PEAK_RADIUS = 1.5;
/** Above this, a mountain is a cone rather than a plateau. */
const FOOTHILLS = 0.7;
const CRATER_RADIUS = 0.5;
const CRATER_DEPTH = 0.13;
/** Larger maps use a coarser lattice. */
const MAX_FINE_HEXES = 420;

/** How high land is drawn. Hills are stretched and mountains squeezed. @param {number} hundredths */
export function levelOf(hundredths) {
  const height = hundredths / 100;
  return 0.09 + 0.62 * Math.min(height, 1.1) ** 1.5 + 0.6 * Math.max(0, height - 1.1);
}

export class Terrain {
  /** The rows of samples that have changed since they were drawn: the first, and one past the last. */
  dirtyRows = [Infinity, 0];
  /** Incremented by each flood, so that the renderer knows to rebuild the water. */
  coastVersion = 0;
  /** @type {number[][]} */
  #craters = [];

  /** @param {Position} position */
  constructor({ rows, heights }) {
    this.columns = rows[0].length;
    this.rows = rows.length;
    /** Lattice steps from a hex's centre to its corner. */
    this.detail = this.columns * this.rows > MAX_FINE_HEXES ? 3 : 4;
    this.margin = this.detail + 2;
    this.across = Math.ceil((this.columns - 1) * COLUMN_STEP * this.detail) + 2 * this.margin + 1;
    this.down = (2 * this.rows - 1) * this.detail + 2 * this.margin + 1;
    /** West, north, east and south. */
    this.bounds = [-1, -ROW_STEP / 2, (this.columns - 1) * COLUMN_STEP + 1, this.rows * ROW_STEP];
    /** @type {Hex[]} */
    this.hexes = rows.flatMap((letters, row) => [...letters].map((_, column) => /** @type {Hex} */ ([column, row])));
    this.letters = [...rows.join('')];
    this.levels = this.hexes.map((hex) => this.restingLevel(hex, heights[hex[1]][hex[0]]));
    /** Four numbers a point: its height, and how much it is sand, forest and rock, which passes 1 towards a summit. */
    this.samples = new Float32Array(4 * this.across * this.down);
    this.#computeSamples(0, 0, this.across, this.down);
  }

  /** @param {Hex} hex */
  contains([column, row]) {
    return column >= 0 && column < this.columns && row >= 0 && row < this.rows;
  }

  /** @param {Hex} hex */
  letter(hex) {
    return this.letters[this.#nearest(hex[0], hex[1])];
  }

  /** @param {Hex} hex */
  level(hex) {
    return this.levels[this.#nearest(hex[0], hex[1])];
  }

  /** The sea is deeper away from land. @param {Hex} hex @param {number} hundredths */
  restingLevel(hex, hundredths) {
    if (hundredths > 0) return levelOf(hundredths);
    return -0.3 - 0.011 * neighbours(hex).filter((next) => this.letter(next) === 'w').length ** 2;
  }

  /** Makes a hex water, but leaves it to `setLevel` to sink it. @param {Hex} hex */
  flood(hex) {
    this.letters[this.#nearest(hex[0], hex[1])] = 'w';
    this.coastVersion++;
  }

  /** @param {Hex} hex @param {number} level */
  setLevel(hex, level) {
    if (level === this.level(hex)) return;
    this.levels[this.#nearest(hex[0], hex[1])] = level;
    this.#recomputeAround(...centre(hex));
  }

  /** @param {number} x @param {number} z */
  addCrater(x, z) {
    this.#craters.push([x, z]);
    this.#recomputeAround(x, z);
  }

  /** The height of the ground, or of the sea's bed. @param {number} x @param {number} z */
  heightAt(x, z) {
    const down = (z * this.detail * 2) / ROW_STEP;
    const across = x * this.detail - down / 2;
    const i = Math.floor(across);
    const j = Math.floor(down);
    const beyond = across - i + down - j - 1;
    const east = this.#height(i + 1, j);
    const south = this.#height(i, j + 1);
    if (beyond < 0) return east * (across - i) + south * (down - j) - this.#height(i, j) * beyond;
    return east * (j + 1 - down) + south * (i + 1 - across) + this.#height(i + 1, j + 1) * beyond;
  }

  /** The point on the ground or the water. @param {number} x @param {number} z */
  surface(x, z, above = 0) {
    return [x, Math.max(0, this.heightAt(x, z)) + above, z];
  }

  /** The index buffer of these hexes' triangles. @param {Hex[]} hexes */
  triangles(hexes) {
    const corners = hexTriangles(this.detail);
    const indices = new Uint32Array(hexes.length * corners.length);
    let filled = 0;
    for (const [column, row] of hexes) {
      const j = this.detail * (2 * row + (column & 1));
      const i = this.detail * column * COLUMN_STEP - j / 2;
      for (const corner of corners) indices[filled++] = this.#sample(i + corner[0], j + corner[1]);
    }
    return indices;
  }

  /** Every hex that water may show in. */
  wetHexes() {
    return this.hexes.filter((hex) => [hex, ...neighbours(hex)].some((near) => this.letter(near) === 'w'));
  }

  /** The wall round the map, as triangles: x, z, 1 at the top or 0 at the foot, and the heading that it faces. */
  wall() {
    return this.hexes.flatMap((hex) =>
      neighbours(hex).flatMap((next, direction) => {
        if (this.contains(next)) return [];
        const [x, z] = centre(hex);
        const facing = ((direction + 3.5) * Math.PI) / 3;
        /** @param {number} step @param {number} top */
        const corner = (step, top) => {
          const [aside, out] = [step / this.detail - 0.5, ROW_STEP / 2];
          const [cos, sin] = [Math.cos(facing), Math.sin(facing)];
          return [x + cos * out - sin * aside, z + sin * out + cos * aside, top, facing];
        };
        return Array.from({ length: this.detail }, (_, step) =>
          [0, 0, 1, 0, 1, 1].flatMap((onward, index) => corner(step + onward, [0, 1, 0, 1, 1, 0][index])),
        ).flat();
      }),
    );
  }

  /** The index of a hex, clamped to the map's edge. @param {number} column @param {number} row */
  #nearest(column, row) {
    return clamp(row, 0, this.rows - 1) * this.columns + clamp(column, 0, this.columns - 1);
  }

  /** @param {number} i @param {number} j */
  #sample(i, j) {
    return (
      clamp(j + this.margin, 0, this.down - 1) * this.across + clamp(i + (j >> 1) + this.margin, 0, this.across - 1)
    );
  }

  /** @param {number} i @param {number} j */
  #height(i, j) {
    return this.samples[4 * this.#sample(i, j)];
  }

  /** @param {number} x @param {number} z */
  #recomputeAround(x, z) {
    const u = Math.round(x * this.detail) + this.margin;
    const v = Math.round((z * this.detail * 2) / ROW_STEP) + this.margin;
    // A hex on the edge also stands in for those beyond it, and so reaches farther.
    const span = 3 * this.detail + 2;
    const [right, bottom] = [Math.min(this.across, u + span + 1), Math.min(this.down, v + span + 1)];
    this.#computeSamples(Math.max(0, u - span), Math.max(0, v - span), right, bottom);
  }

  /** @param {number} left @param {number} top @param {number} right @param {number} bottom */
  #computeSamples(left, top, right, bottom) {
    for (let v = top; v < bottom; v++) for (let u = left; u < right; u++) this.#computeSample(u, v);
    this.dirtyRows = [Math.min(this.dirtyRows[0], top), Math.max(this.dirtyRows[1], bottom)];
  }

  /** Computes one sample, as a weighted blend of the four nearest hexes plus noise. @param {number} u @param {number} v */
  #computeSample(u, v) {
    const x = (u - this.margin + ((v - this.margin) & 1) / 2) / this.detail;
    const z = ((v - this.margin) * ROW_STEP) / 2 / this.detail;
    // Domain warping makes coasts and terrain borders irregular.
    const warpedX = x + 0.15 * noise(x * 1.1, z * 1.1, 1);
    const warpedZ = z + 0.15 * noise(x * 1.1, z * 1.1, 2);
    let total = 0;
    let height = 0;
    let sand = 0;
    let forest = 0;
    let rock = 0;
    let peak = 0;
    const west = Math.floor(warpedX / COLUMN_STEP);
    for (let column = west; column <= west + 1; column++) {
      const rows = warpedZ / ROW_STEP - (column & 1) / 2;
      for (let row = Math.floor(rows); row <= Math.floor(rows) + 1; row++) {
        const distance = Math.sqrt((warpedX - column * COLUMN_STEP) ** 2 + ((rows - row) * ROW_STEP) ** 2);
        const weight = Math.max(0, 1 - (distance / BLEND_RADIUS) ** 2) ** 3;
        const hex = this.#nearest(column, row);
        const letter = this.letters[hex];
        total += weight;
        const rise = letter === 'm' ? Math.max(0, this.levels[hex] - FOOTHILLS) : 0;
        height += weight * (this.levels[hex] - Math.min(rise, 0.3 + 0.15 * rise));
        if (rise) {
          const summit = PEAK_HEIGHT * (0.8 + 0.7 * hash(column, row, 7) ** 2);
          const bearing = Math.atan2((rows - row) * ROW_STEP, warpedX - column * COLUMN_STEP);
          const gullies = 1 + 0.55 * Math.abs(Math.sin(2 * bearing + 9 * hash(column, row, 8)));
          peak = Math.max(peak, summit * Math.max(0, 1 - (distance * gullies) / PEAK_RADIUS) ** 1.15);
        }
        if (letter === 's') sand += weight;
        else if (letter === 'f') forest += weight;
        else if (letter === 'm') rock += weight;
      }
    }
    height /= total;
    rock /= total;
    // Rolling hills, away from the shore.
    height += smoothstep(height, 0.25, 0.7) * (0.08 + 0.27 * noise(x / 3.1, z / 3.1, 3) + 0.05 * noise(x, z, 4));
    // Peaks, and roughness that is strongest on rock.
    height +=
      peak + (hash(u, v) - 0.5) * (0.024 + 0.15 * rock) + 0.3 * rock * (0.35 - Math.abs(noise(x * 1.2, z * 1.2, 5)));
    // Ridges that run across several hexes join their peaks into a range.
    height += 0.55 * rock ** 3 * (0.45 - Math.abs(noise(x / 2.4, z / 2.4, 8)));
    for (const crater of this.#craters) {
      const inside = 1 - ((x - crater[0]) ** 2 + (z - crater[1]) ** 2) / CRATER_RADIUS ** 2;
      // A crater never digs through to the sea: only the rules may flood a hex.
      if (inside > 0 && height > 0.06) height -= inside * Math.min(CRATER_DEPTH, (height - 0.06) / 3);
    }
    const at = 4 * (v * this.across + u);
    this.samples[at] = height;
    this.samples[at + 1] = sand / total;
    this.samples[at + 2] = forest / total - 0.22 * noise(x / 3.1, z / 3.1, 3) + 0.14 * noise(x / 1.3, z / 1.3, 6);
    this.samples[at + 3] = rock * (1 + peak);
  }
}
