// Decides what is on each face of each solid.
import { pillar } from '../art/blocks.js';
import { siteMural, streetSign, waySign } from '../art/fittings.js';
import { contactShadow, plinth } from '../art/masonry.js';
import { pick, scatter } from '../../numbers.js';
import { GROUND_STOREY, ROOF, ROOF_ORNAMENT, TILE, UPPER_STOREY } from './plan.js';
/** @import { Place } from '../../net/messages.js' */
/** @import { TextureCache } from '../art/texture-cache.js' */
/** @import { Painter, Theme } from '../art/themes.js' */
/** @import { Pen } from '../art/pen.js' */
/** @import { Tier } from './face.js' */
/** @import { Plan } from './plan.js' */

/** The top of the ground storey is a strip for signs. */
const FASCIA = 16;
const STREET = GROUND_STOREY - FASCIA;
/** Texels to a unit, for what can be seen close up and for what cannot. */
export const FINE = 4;
const COARSE = 2;

/** @typedef {{theme: Theme, colour: number}} Style */

/** "A Site" is A. @param {Place} site */
export const letterOf = (site) => site.name[0];

export class Facades {
  #plan;
  #studio;
  #routes;

  /** @param {Plan} plan @param {TextureCache} studio */
  constructor(plan, studio) {
    this.#plan = plan;
    this.#studio = studio;
    const sites = plan.map.places.filter((place) => place.role === 'site');
    this.#routes = sites.map((site) => ({ letter: letterOf(site), steps: plan.walkFrom(site) }));
  }

  /** @param {number} tile @param {number} side @returns {Tier[]} */
  tiersOf(tile, side) {
    const plan = this.#plan;
    const front = plan.beside(tile, side);
    if (plan.letters[tile] !== '#') return [this.#block(tile)];

    const theme = plan.themes[plan.letters[front] === '#' ? tile : front];
    const style = { theme, colour: Math.floor(plan.lots[tile] * 1000) % theme.walls.length };
    const roofBase = plan.heights[tile] + ROOF_ORNAMENT - ROOF;
    const tiers = [this.#street(tile, side, style), this.#fascia(tile, side, style)];
    for (let base = GROUND_STOREY; base < roofBase; base += UPPER_STOREY) {
      tiers.push({ sheet: this.#upstairs(tile, side, style, base), base, offset: 0 });
    }
    tiers.push({ sheet: this.#roof(style, scatter(tile, side + 20) < 0.3), base: roofBase, offset: 0 });
    return tiers;
  }

  /** @param {number} tile */
  #block(tile) {
    const theme = this.#plan.themes[tile];
    const height = this.#plan.heights[tile];
    const painter = this.#plan.letters[tile] === '=' ? pillar : pick(theme.crates, scatter(tile, 2));
    const name = `${theme.name} block ${theme.crates.indexOf(painter)} ${height}`;
    const sheet = this.#studio.panel(name, { width: TILE, height, density: FINE }, (pen) => {
      painter(pen, theme);
      contactShadow(pen);
    });
    return { sheet, base: 0, offset: 0 };
  }

  /** @param {number} tile @param {number} side @param {Style} style */
  #street(tile, side, style) {
    const plan = this.#plan;
    const { theme } = style;
    /** @param {string} name @param {Painter | undefined} painter */
    const tier = (name, painter, width = TILE, offset = 0) => {
      const sheet = this.#wall(style, `street ${name}`, { width, height: STREET, density: FINE }, (pen) => {
        plinth(pen, theme.plinth);
        painter?.(pen, theme);
        contactShadow(pen);
      });
      return { sheet, base: 0, offset };
    };
    const place = plan.places[plan.beside(tile, side)];
    if (!place) return tier('bare', undefined);
    if (this.#hasMural(tile, side)) return tier(place.name, (pen) => siteMural(pen, letterOf(place)));

    const count = this.#countAlong(tile, side);
    const isLeft = count % 2 === 0;
    const partner = plan.beside(tile, isLeft ? side + 3 : side + 1);
    const paired =
      plan.letters[partner] === '#' &&
      plan.lots[partner] === plan.lots[tile] &&
      plan.places[plan.beside(partner, side)] === place &&
      !this.#hasMural(partner, side);
    if (paired && count % 4 < 2 && scatter(Math.min(tile, partner), side) < 0.55) {
      return tier('frontage', theme.frontage, 2 * TILE, isLeft ? 0 : TILE);
    }
    if (scatter(tile, side + 4) < (isLeft ? 0.05 : 0.6)) return tier('bare', undefined);
    // Stepping through the list keeps neighbours from matching.
    const choice = (count >> 1) + (isLeft ? 0 : 2) + this.#countAlong(tile, side + 1);
    const painter = theme.street[choice % theme.street.length];
    return tier(`${theme.street.indexOf(painter)}`, painter);
  }

  /** @param {number} tile @param {number} side @param {Style} style */
  #fascia(tile, side, style) {
    const plan = this.#plan;
    const size = { width: TILE, height: FASCIA, density: FINE };
    const front = plan.beside(tile, side);
    const place = plan.places[front];
    const beat = (this.#countAlong(tile, side) + 3 * this.#countAlong(tile, side + 1)) % 8;
    let sheet;
    if (place && beat === 1) {
      sheet = this.#studio.panel(`sign ${place.name}`, size, (pen) => streetSign(pen, place.name));
    } else if (place && place.role !== 'site' && beat === 5 && this.#routes.length > 0) {
      const [{ letter, steps }] = [...this.#routes].sort((a, b) => a.steps[front] - b.steps[front]);
      const way = [1, -1].find((each) => steps[plan.beside(front, side + 2 + each)] < steps[front]);
      if (way) sheet = this.#studio.panel(`way ${letter} ${way}`, size, (pen) => waySign(pen, letter, way));
    }
    sheet ??= this.#wall(style, 'fascia', size, (pen) => pen.ledge(style.theme.trim, 0, 11, TILE, 3));
    return { sheet, base: STREET, offset: 0 };
  }

  /** @param {number} tile @param {number} side @param {Style} style @param {number} base */
  #upstairs(tile, side, style, base) {
    const { theme } = style;
    const size = { width: TILE, height: UPPER_STOREY, density: COARSE };
    const place = this.#plan.places[this.#plan.beside(tile, side)];
    if (place && base === GROUND_STOREY && this.#hasMural(tile, side, 4)) {
      return this.#wall(style, `upstairs ${place.name}`, size, (pen) => siteMural(pen, letterOf(place)));
    }
    const choice = Math.floor(scatter(tile, side + 8) * (theme.upstairs.length + 0.7));
    return this.#wall(style, `upstairs ${choice}`, size, (pen) => theme.upstairs[choice]?.(pen, theme));
  }

  /** @param {Style} style @param {boolean} ornate */
  #roof(style, ornate) {
    return this.#wall(style, `roof ${ornate}`, { width: TILE, height: ROOF, density: FINE }, (pen) => {
      pen.context.clearRect(0, ROOF - ROOF_ORNAMENT, TILE, ROOF_ORNAMENT);
      style.theme.roof(pen, style.theme, ornate);
    });
  }

  /**
   * @param {Style} style
   * @param {string} name
   * @param {{width: number, height: number, density: number}} size
   * @param {(pen: Pen) => void} decorate
   */
  #wall({ theme, colour }, name, size, decorate) {
    return this.#studio.panel(`${theme.name} ${colour} ${name}`, size, (pen) => {
      pen.seed(name.length + name.charCodeAt(name.length - 1));
      pen.band(theme.walls[colour], 0, size.height);
      theme.masonry[colour](pen, theme);
      decorate(pen);
    });
  }

  /** A site's letter is painted at intervals round its walls. @param {number} tile @param {number} side */
  #hasMural(tile, side, beat = 1) {
    return (
      this.#plan.places[this.#plan.beside(tile, side)]?.role === 'site' && this.#countAlong(tile, side) % 7 === beat
    );
  }

  /** Counts tiles from left to right, for someone who faces this side. @param {number} tile @param {number} side */
  #countAlong(tile, side) {
    const plan = this.#plan;
    const [column, row] = [plan.columnOf(tile), plan.rowOf(tile)];
    return [plan.rows - row, column, row, plan.columns - column][side & 3];
  }
}
