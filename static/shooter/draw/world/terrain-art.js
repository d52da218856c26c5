// Chooses the textures for everything that can be stood on: floors, ledges, stairs and cover.
import { LEVEL } from '../../net/terrain.js';
import { hash01, pick } from '../../numbers.js';
import { TIMBERS, containerSide, containerTop, crateSide, crateTop } from '../art/cover.js';
import { lowWallSide, lowWallTop } from '../art/cover.js';
import { siteBorder, siteGrid, siteMarkingQuarter } from '../art/paving.js';
import { capstones, ledgeLip, ramp, rampSide, retainingWall, riser, stepsSide, treads } from '../art/terraces.js';
import { paintersOf } from '../art/wall-painters.js';
import { HIGH_RESOLUTION } from './facades.js';
import { RISER, SHAPE, TILE, letterOf } from './tile-map.js';
/** @import { Place } from '../../net/messages.js' */
/** @import { Brush } from '../art/brush.js' */
/** @import { TextureCache } from '../art/texture-cache.js' */
/** @import { WallSection } from './face.js' */
/** @import { FloorTile } from './floor.js' */
/** @import { TileMap } from './tile-map.js' */

/** Texture variants, repeated by how common they are. */
const FLOOR_VARIANTS = [0, 0, 0, 0, 1, 1, 1, 1, 2];
/** A little more than a riser, so that it can be halved for mipmaps. */
const RISER_TEXTURE_HEIGHT = 4;

export class TerrainArt {
  #tileMap;
  #textures;
  #siteMarkings;

  /** @param {TileMap} tileMap @param {TextureCache} textures @param {number} unit what the map's lengths are divided by */
  constructor(tileMap, textures, unit) {
    this.#tileMap = tileMap;
    this.#textures = textures;
    const sites = tileMap.map.places.filter((place) => place.role === 'site');
    this.#siteMarkings = sites.map((site) => this.#siteMarkingOf(site, unit));
  }

  /** @param {number} tile @param {number} side @returns {WallSection[]} */
  sectionsOf(tile, side) {
    const tileMap = this.#tileMap;
    const { grounds, heights, upSides, shapes } = tileMap;
    const theme = tileMap.themes[tile];
    const foot = grounds[tileMap.neighbour(tile, side)];
    const up = upSides[tile];
    if (up >= 0 && (up ^ side) & 1) {
      const risesRight = up === ((side + 3) & 3);
      const base = Math.min(foot, grounds[tile]);
      return [
        this.#section(`${theme.name} stair side ${shapes[tile]} ${risesRight}`, base, heights[tile], (brush) =>
          shapes[tile] === SHAPE.steps ? stepsSide(brush, theme, risesRight) : rampSide(brush, theme, risesRight),
        ),
      ];
    }

    const sections = [];
    const ground = up === side ? heights[tile] : grounds[tile];
    if (foot < ground) {
      const along = side & 1 ? tileMap.columnOf(tile) : tileMap.rowOf(tile);
      const { ledges } = paintersOf(theme);
      const choice = along % ledges.length;
      sections.push(
        this.#section(`${theme.name} ledge ${choice}`, foot, ground, (brush) =>
          retainingWall(brush, theme, ledges[choice]),
        ),
      );
    }
    if (up === ((side + 2) & 3)) sections.push(this.riserOf(tile, 0));
    else if (heights[tile] > ground) sections.push(this.#coverSide(tile, side));
    return sections;
  }

  /** @param {number} tile @param {number} step */
  riserOf(tile, step) {
    const theme = this.#tileMap.themes[tile];
    const top = this.#tileMap.grounds[tile] + (step + 1) * RISER;
    return this.#section(`${theme.name} riser`, top - RISER_TEXTURE_HEIGHT, top, (brush) => riser(brush, theme));
  }

  /** @param {number} tile @returns {Pick<FloorTile, 'lazyTexture' | 'repeats'>} */
  topOf(tile) {
    const tileMap = this.#tileMap;
    const theme = tileMap.themes[tile];
    const up = tileMap.upSides[tile];
    if (tileMap.shapes[tile] === SHAPE.steps) {
      return this.#top(`${theme.name} treads ${up}`, (brush) => treads(brush, theme, up), true);
    }
    if (tileMap.shapes[tile] === SHAPE.ramp) {
      return this.#top(`${theme.name} ramp ${up}`, (brush) => ramp(brush, theme, up), true);
    }

    if (!tileMap.isFloor(tile)) {
      const edges = sideBits((side) => !this.#continues(tile, side));
      if (tileMap.letters[tile] === '%') {
        return this.#top(`${theme.cargo} container ${edges}`, (brush) => containerTop(brush, theme, edges));
      }
      if (tileMap.letters[tile] === '+') {
        return this.#top(`${theme.name} low wall ${edges}`, (brush) => lowWallTop(brush, theme, edges));
      }
      const wood = timberOf(tile);
      const isStack = tileMap.heights[tile] - tileMap.grounds[tile] > 2 * LEVEL;
      return this.#top(`crate ${isStack || wood}`, (brush) => crateTop(brush, wood, isStack), true);
    }

    return this.#pavingOf(tile);
  }

  /** Level floor, with its markings. @param {number} tile */
  #pavingOf(tile) {
    const tileMap = this.#tileMap;
    const theme = tileMap.themes[tile];
    const place = /** @type {Place} */ (tileMap.places[tile]);
    const lips = sideBits((side) => this.#hasLip(tile, side));
    const corners = sideBits(
      (side) =>
        [side, side + 1].every(
          (each) => tileMap.edgeLow(tileMap.neighbour(tile, each), each + 2) === tileMap.heights[tile],
        ) &&
        this.#hasLip(tileMap.neighbour(tile, side), side + 1) &&
        this.#hasLip(tileMap.neighbour(tile, side + 1), side),
    );
    // A stair that leads down is hidden from a little way back, so its head is marked.
    const stairHeads = sideBits((side) => tileMap.upSides[tileMap.neighbour(tile, side)] === ((side + 2) & 3));
    const isEdged = (lips | corners | stairHeads) !== 0;
    const isSite = place.role === 'site';
    const border = sideBits((side) => {
      const next = tileMap.neighbour(tile, side);
      if (!isSite || !tileMap.isFloor(next) || tileMap.places[next] === place) return false;
      return tileMap.edgeLow(next, side + 2) === tileMap.heights[tile];
    });
    const quarter = this.#siteMarkings.find((tiles) => tiles.includes(tile))?.indexOf(tile) ?? -1;
    const variant = isSite || isEdged ? 0 : pick(FLOOR_VARIANTS, hash01(tile, 5));
    return this.#top(
      `${theme.name} ${isSite && `site ${letterOf(place)} ${border} ${quarter}`} ${variant} ${lips} ${corners} ${stairHeads}`,
      (brush) => {
        brush.seed(variant);
        theme.paving(brush, variant);
        if (isSite) siteGrid(brush);
        if (quarter >= 0) siteMarkingQuarter(brush, letterOf(place), quarter);
        siteBorder(brush, border);
        capstones(brush, theme, stairHeads);
        ledgeLip(brush, theme, lips, corners);
      },
      !isEdged && border === 0 && quarter < 0,
    );
  }

  /** Whether level floor ends in a drop, even one with cover stacked against it. @param {number} tile @param {number} side */
  #hasLip(tile, side) {
    const tileMap = this.#tileMap;
    const next = tileMap.neighbour(tile, side);
    if (!tileMap.isFloor(tile) || tileMap.shapes[tile] !== SHAPE.flat) return false;
    if (tileMap.isFloor(next)) return tileMap.dropAt(tile, side) > 0;
    return tileMap.shapes[next] === SHAPE.flat && tileMap.grounds[next] < tileMap.grounds[tile];
  }

  /** @param {number} tile @param {number} side */
  #coverSide(tile, side) {
    const { themes, letters, grounds, heights } = this.#tileMap;
    const theme = themes[tile];
    /** @param {string} name @param {(brush: Brush) => void} paint */
    const section = (name, paint) => this.#section(name, grounds[tile], heights[tile], paint);
    if (letters[tile] === '+') return section(`${theme.name} low wall`, (brush) => lowWallSide(brush, theme));
    if (letters[tile] !== '%') return section(`crate ${timberOf(tile)}`, (brush) => crateSide(brush, timberOf(tile)));
    const [endsLeft, endsRight] = [side + 1, side + 3].map((towards) => !this.#continues(tile, towards));
    return section(`${theme.cargo} container ${endsLeft} ${endsRight}`, (brush) =>
      containerSide(brush, theme, endsLeft, endsRight),
    );
  }

  /** Whether the next tile is more of the same piece of cover. @param {number} tile @param {number} side */
  #continues(tile, side) {
    const { letters, heights } = this.#tileMap;
    const next = this.#tileMap.neighbour(tile, side);
    return letters[next] === letters[tile] && heights[next] === heights[tile];
  }

  /** @param {string} name @param {number} base @param {number} top @param {(brush: Brush) => void} paint @returns {WallSection} */
  #section(name, base, top, paint) {
    const size = { width: TILE, height: top - base, texelsPerUnit: HIGH_RESOLUTION };
    return { lazyTexture: this.#textures.wallTexture(`${name} ${size.height}`, size, paint), base, offset: 0 };
  }

  /** @param {string} name @param {(brush: Brush) => void} paint */
  #top(name, paint, repeats = false) {
    return { lazyTexture: this.#textures.floorTexture(name, paint), repeats };
  }

  /** The 2×2 tiles of open, level floor nearest to a site's centre. @param {Place} site @param {number} unit */
  #siteMarkingOf(site, unit) {
    const tileMap = this.#tileMap;
    const { places, shapes, heights } = tileMap;
    /** @param {number[]} square */
    const distance = ([tile]) =>
      Math.hypot(
        (tileMap.columnOf(tile) + 1) * TILE - site.centre.x / unit,
        (tileMap.rowOf(tile) + 1) * TILE - site.centre.y / unit,
      );
    const squares = places
      .map((_, tile) => [tile, tile + 1, tile + tileMap.columns, tile + tileMap.columns + 1])
      .filter((square) =>
        square.every(
          (tile) => places[tile] === site && shapes[tile] === SHAPE.flat && heights[tile] === heights[square[0]],
        ),
      );
    return squares.sort((a, b) => distance(a) - distance(b))[0] ?? [];
  }
}

/** @param {number} tile */
function timberOf(tile) {
  return pick(TIMBERS, hash01(tile, 2));
}

/** A bit for each side that passes the test, east first. @param {(side: number) => boolean} test */
function sideBits(test) {
  return [0, 1, 2, 3].reduce((bits, side) => bits | (Number(test(side)) << side), 0);
}
