// Chooses the textures for each face of each building and pillar: doors, windows, signs and roofs.
import { LEVEL } from '../../net/terrain.js';
import { pillar } from '../art/blocks.js';
import { siteMural, streetSign, directionSign } from '../art/wall-decorations.js';
import { plinth } from '../art/masonry.js';
import { stonework } from '../art/terraces.js';
import { paintersOf } from '../art/wall-painters.js';
import { hash01 } from '../../numbers.js';
import { GROUND_STOREY, ROOF, ROOF_ORNAMENT, SHAPE, TILE, UPPER_STOREY, letterOf } from './tile-map.js';
/** @import { TextureCache } from '../art/texture-cache.js' */
/** @import { PaintFunction, Theme } from '../art/themes.js' */
/** @import { Brush } from '../art/brush.js' */
/** @import { WallSection } from './face.js' */
/** @import { TileMap } from './tile-map.js' */

/** The top of the ground storey is a strip for signs. */
const SIGN_STRIP_HEIGHT = 16;
const STREET_LEVEL_HEIGHT = GROUND_STOREY - SIGN_STRIP_HEIGHT;
/** Texels per unit, for what can be seen close up and for upper storeys. */
export const HIGH_RESOLUTION = 4;
const LOW_RESOLUTION = 2;
/** Tiles are decorated in pairs. The right one is often left bare, so that a street is not cluttered. */
const CHANCE = { ornateRoof: 0.3, frontage: 0.55, bareLeft: 0.05, bareRight: 0.6, bareUpstairs: 0.6 };

/** @typedef {{theme: Theme, colour: number}} Style */

export class Facades {
  #tileMap;
  #textures;
  #routes;

  /** @param {TileMap} tileMap @param {TextureCache} textures */
  constructor(tileMap, textures) {
    this.#tileMap = tileMap;
    this.#textures = textures;
    const sites = tileMap.map.places.filter((place) => place.role === 'site');
    this.#routes = sites.map((site) => ({ letter: letterOf(site), steps: tileMap.distancesFrom(site) }));
  }

  /** @param {number} tile @param {number} side @returns {WallSection[]} */
  sectionsOf(tile, side) {
    const tileMap = this.#tileMap;
    const front = tileMap.neighbour(tile, side);
    if (tileMap.letters[tile] === '=') return [this.#pillar(tile, tileMap.grounds[front])];

    const isAboveRoof = tileMap.letters[front] === '#';
    const theme = tileMap.themes[isAboveRoof ? tile : front];
    const style = { theme, colour: Math.floor(tileMap.lots[tile] * 1000) % theme.walls.length };
    const roofBase = tileMap.heights[tile] + ROOF_ORNAMENT - ROOF;
    const sections = isAboveRoof ? [] : this.#groundStorey(tile, side, style);
    // Upper storeys are counted down from the roof, so that a building's windows stay in line on sloping ground.
    const lowest = isAboveRoof ? tileMap.heights[front] - UPPER_STOREY : this.#doorstepOf(front) + GROUND_STOREY;
    const first = lowest + ((roofBase - lowest) % UPPER_STOREY);
    if (!isAboveRoof && first > lowest) sections.push({ lazyTexture: this.#mezzanine(style), base: lowest, offset: 0 });
    for (let base = first; base < roofBase; base += UPPER_STOREY) {
      sections.push({ lazyTexture: this.#upstairs(tile, side, style, base === first), base, offset: 0 });
    }
    sections.push({
      lazyTexture: this.#roof(style, hash01(tile, side + 20) < CHANCE.ornateRoof),
      base: roofBase,
      offset: 0,
    });
    return sections;
  }

  /** @param {number} tile @param {number} base */
  #pillar(tile, base) {
    const theme = this.#tileMap.themes[tile];
    const size = { width: TILE, height: this.#tileMap.heights[tile] - base, texelsPerUnit: HIGH_RESOLUTION };
    const name = `${theme.name} pillar ${size.height}`;
    return { lazyTexture: this.#textures.wallTexture(name, size, (brush) => pillar(brush, theme)), base, offset: 0 };
  }

  /** The z at which the ground storey starts: the ground in front of it, or the top of a stair. @param {number} front */
  #doorstepOf(front) {
    return this.#tileMap.grounds[front] + (this.#tileMap.upSides[front] < 0 ? 0 : LEVEL);
  }

  /** @param {number} tile @param {number} side @param {Style} style @returns {WallSection[]} */
  #groundStorey(tile, side, style) {
    const front = this.#tileMap.neighbour(tile, side);
    const base = this.#doorstepOf(front);
    const sections = [
      { ...this.#street(tile, side, style), base },
      { lazyTexture: this.#signStrip(tile, side, style), base: base + STREET_LEVEL_HEIGHT, offset: 0 },
    ];
    if (base === this.#tileMap.grounds[front]) return sections;
    const size = { width: TILE, height: LEVEL, texelsPerUnit: HIGH_RESOLUTION };
    const { theme } = style;
    const lazyTexture = this.#textures.wallTexture(`${theme.name} footing`, size, (brush) => stonework(brush, theme));
    return [{ lazyTexture, base: base - LEVEL, offset: 0 }, ...sections];
  }

  /** @param {number} tile @param {number} side @param {Style} style */
  #street(tile, side, style) {
    const tileMap = this.#tileMap;
    const { theme } = style;
    /** @param {string} name @param {PaintFunction | undefined} painter */
    const section = (name, painter, width = TILE, offset = 0) => {
      const lazyTexture = this.#wall(
        style,
        `street ${name}`,
        { width, height: STREET_LEVEL_HEIGHT, texelsPerUnit: HIGH_RESOLUTION },
        (brush) => {
          plinth(brush, theme.plinth);
          painter?.(brush, theme);
        },
      );
      return { lazyTexture, offset };
    };
    const front = tileMap.neighbour(tile, side);
    const place = tileMap.places[front];
    if (!place || tileMap.shapes[front] !== SHAPE.flat) return section('bare', undefined);
    if (this.#hasMural(tile, side))
      return section(`mural ${letterOf(place)}`, (brush) => siteMural(brush, letterOf(place)));

    const count = this.#countAlong(tile, side);
    const isLeft = count % 2 === 0;
    const partner = tileMap.neighbour(tile, isLeft ? side + 3 : side + 1);
    const partnerFront = tileMap.neighbour(partner, side);
    const paired =
      tileMap.letters[partner] === '#' &&
      tileMap.lots[partner] === tileMap.lots[tile] &&
      tileMap.places[partnerFront] === place &&
      tileMap.shapes[partnerFront] === SHAPE.flat &&
      tileMap.grounds[partnerFront] === tileMap.grounds[front] &&
      !this.#hasMural(partner, side);
    if (paired && count % 4 < 2 && hash01(Math.min(tile, partner), side) < CHANCE.frontage) {
      return section('frontage', paintersOf(theme).frontage, 2 * TILE, isLeft ? 0 : TILE);
    }
    if (hash01(tile, side + 4) < (isLeft ? CHANCE.bareLeft : CHANCE.bareRight)) return section('bare', undefined);
    // Stepping through the list keeps neighbours from matching.
    const choice = (count >> 1) + (isLeft ? 0 : 2) + this.#countAlong(tile, side + 1);
    const { street } = paintersOf(theme);
    const painter = street[choice % street.length];
    return section(`${street.indexOf(painter)}`, painter);
  }

  /** @param {number} tile @param {number} side @param {Style} style */
  #signStrip(tile, side, style) {
    const tileMap = this.#tileMap;
    const size = { width: TILE, height: SIGN_STRIP_HEIGHT, texelsPerUnit: HIGH_RESOLUTION };
    const front = tileMap.neighbour(tile, side);
    const place = tileMap.places[front];
    const phase = (this.#countAlong(tile, side) + 3 * this.#countAlong(tile, side + 1)) % 8;
    let lazyTexture;
    if (place && phase === 1) {
      lazyTexture = this.#textures.wallTexture(`sign ${place.name}`, size, (brush) => streetSign(brush, place.name));
    } else if (place && place.role !== 'site' && phase === 5 && this.#routes.length > 0) {
      const [{ letter, steps }] = [...this.#routes].sort((a, b) => a.steps[front] - b.steps[front]);
      const direction = [1, -1].find((each) => steps[tileMap.neighbour(front, side + 2 + each)] < steps[front]);
      if (direction)
        lazyTexture = this.#textures.wallTexture(`way ${letter} ${direction}`, size, (brush) =>
          directionSign(brush, letter, direction),
        );
    }
    return lazyTexture ?? this.#wall(style, 'fascia', size, (brush) => brush.ledge(style.theme.trim, 0, 11, TILE, 3));
  }

  /** Half a storey of plain wall, which takes up an odd level. @param {Style} style */
  #mezzanine(style) {
    return this.#wall(style, 'mezzanine', { width: TILE, height: LEVEL, texelsPerUnit: LOW_RESOLUTION }, () => {});
  }

  /** @param {number} tile @param {number} side @param {Style} style @param {boolean} isFirst */
  #upstairs(tile, side, style, isFirst) {
    const { theme } = style;
    const size = { width: TILE, height: UPPER_STOREY, texelsPerUnit: LOW_RESOLUTION };
    const place = this.#tileMap.places[this.#tileMap.neighbour(tile, side)];
    if (place && isFirst && this.#hasMural(tile, side, 4)) {
      return this.#wall(style, `upstairs mural ${letterOf(place)}`, size, (brush) => siteMural(brush, letterOf(place)));
    }
    // Only every other tile may be bare, so that a tall wall is never blank.
    const bareShare = this.#countAlong(tile, side) % 2 === 0 ? 0 : CHANCE.bareUpstairs;
    const { upstairs } = paintersOf(theme);
    const choice = Math.floor((hash01(tile, side + 8) * upstairs.length) / (1 - bareShare));
    const painter = upstairs[choice];
    return this.#wall(style, `upstairs ${upstairs.indexOf(painter)}`, size, (brush) => painter?.(brush, theme));
  }

  /** @param {Style} style @param {boolean} ornate */
  #roof(style, ornate) {
    return this.#wall(
      style,
      `roof ${ornate}`,
      { width: TILE, height: ROOF, texelsPerUnit: HIGH_RESOLUTION },
      (brush) => {
        brush.context.clearRect(0, ROOF - ROOF_ORNAMENT, TILE, ROOF_ORNAMENT);
        paintersOf(style.theme).roof(brush, style.theme, ornate);
      },
    );
  }

  /**
   * @param {Style} style
   * @param {string} name
   * @param {{width: number, height: number, texelsPerUnit: number}} size
   * @param {(brush: Brush) => void} decorate
   */
  #wall({ theme, colour }, name, size, decorate) {
    return this.#textures.wallTexture(`${theme.name} ${colour} ${name}`, size, (brush) => {
      brush.seed(name.length + name.charCodeAt(name.length - 1));
      brush.band(theme.walls[colour], 0, size.height);
      paintersOf(theme).masonry[colour](brush, theme);
      decorate(brush);
    });
  }

  /** A site's letter is painted at intervals round its walls. @param {number} tile @param {number} side */
  #hasMural(tile, side, phase = 1) {
    return (
      this.#tileMap.places[this.#tileMap.neighbour(tile, side)]?.role === 'site' &&
      this.#countAlong(tile, side) % 7 === phase
    );
  }

  /** Counts tiles from left to right, for someone who faces this side. @param {number} tile @param {number} side */
  #countAlong(tile, side) {
    const tileMap = this.#tileMap;
    const [column, row] = [tileMap.columnOf(tile), tileMap.rowOf(tile)];
    return [tileMap.rows - row, column, row, tileMap.columns - column][side & 3];
  }
}
