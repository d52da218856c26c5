// Screen-space sprites over the board, readable at any zoom: health badges, damage numbers, heights and glows.
import { LABEL_SECONDS } from './effects.js';
import { LETTERS, SHAPES, iconCell } from './gl/atlas.js';
import { centre, formatHeight } from './hexes.js';
import { add, lerpVectors, clamp, smoothstep } from './maths.js';
import { FLOOD, GOLD, HARM, HELP, INK, TEAM_COLOURS, WHITE } from './palette.js';
/** @import { Hex } from './board.js' */
/** @import { Effects } from './effects.js' */
/** @import { Icon } from './gl/atlas.js' */
/** @import { Projection } from './projection.js' */
/** @import { Vector } from './maths.js' */
/** @import { Pose } from './poses.js' */
/** @import { Scene } from './scene.js' */

/** Below this many pixels to a unit, there is no room for a health bar. */
const BAR_NEEDS_PIXELS = 24;
/** Below this many pixels to a unit, a height is a coloured dot and not a number. */
const HEIGHT_NEEDS_PIXELS = 9;
/** A height's label shades from the flood colour to white between these, in hundredths. */
const [LOW_GROUND, HIGH_GROUND] = [30, 80];
const READY = lerpVectors(GOLD, WHITE, 0.4);
/** The health bar's ends, in badge sizes to the right of the badge's centre. */
const [BAR_START, BAR_END] = [0.55, 2.15];
/** How far the rings round a badge stick out. */
const RIM_PIXELS = 3;
/** How much of its sprite's width a disc fills. */
const DISC_FILL = 0.906;
const GLOWING = ['gate', 'hangar', 'tower', 'silos'];

/** A badge's size, and the height on the screen at which it hangs under a spot. @param {{ y: number, size: number }} spot */
function badgeUnder(spot) {
  const size = clamp(spot.size * 0.42, 11, 25);
  return [size, spot.y + 0.36 * spot.size + 0.35 * size];
}

/**
 * Where each living unit's badge is, in CSS pixels, in drawing order: the farthest first.
 * @param {Projection} projection @param {Scene} scene
 */
function layOutBadges(projection, scene) {
  const living = scene.visibleActors.filter(({ unit }) => unit.hp > 0);
  const spots = living.map((actor) => ({ actor, ...projection.project(scene.terrain.surface(actor.x, actor.z)) }));
  const visible = spots.filter(({ size }) => size > 0).sort((a, b) => a.size - b.size);
  return visible.map(({ actor, ...spot }) => {
    const [full, y] = badgeUnder(spot);
    const size = full * Math.min(1, actor.size) * (actor.isHeadquarters ? 1.3 : 1);
    // Left undefined when there is no health bar.
    const fullHp = spot.size > BAR_NEEDS_PIXELS ? scene.stats[actor.unit.kind]?.hp : undefined;
    const x = spot.x - (fullHp ? 0.75 * size : 0);
    const width = size * (actor.unit.side === 'south' ? 1.2 : 1.42);
    return { actor, x, y, size, width, fullHp };
  });
}

/**
 * The hex of the unit whose badge or health bar is on top at a pixel. A badge hangs over the next hex.
 * @param {Projection} projection @param {Scene} scene @param {number} x @param {number} y
 */
export function pickBadge(projection, scene, x, y) {
  const hits = layOutBadges(projection, scene).filter((badge) => {
    const [right, down] = [x - badge.x, y - badge.y];
    // A capsule round the badge and its bar: the bar alone is too thin for a finger.
    const barLength = badge.fullHp ? BAR_END * badge.size - badge.width / 2 : 0;
    return Math.hypot(right - clamp(right, 0, barLength), down) < badge.width / 2 + RIM_PIXELS;
  });
  return hits.at(-1)?.actor.unit.at ?? null;
}

export class Badges {
  /** For each sprite: its middle and size in CSS pixels, its colour and opacity, and its place in the atlas. @type {number[]} */
  floats = [];
  #projection;

  /** @param {Projection} projection */
  constructor(projection) {
    this.#projection = projection;
  }

  /** @param {Pose[]} buildings @param {number} seconds */
  glow(buildings, seconds) {
    for (const { model, foot, axes, side } of buildings) {
      const { x, y, size } = this.#projection.project(add(foot, axes[1], 0.6));
      if (size <= 0 || !GLOWING.includes(model)) continue;
      this.#sprite(SHAPES.halo, x, y, 1.5 * size, TEAM_COLOURS[side].glow, 0.15 + 0.04 * Math.sin(2 * seconds));
    }
  }

  /** From afar, each door is marked in its owner's colour. @param {Scene} scene */
  doors({ buildings, terrain }) {
    for (const { door, owner, production, headquarters } of buildings) {
      if (production || headquarters) continue;
      const spot = door && this.#projection.project(terrain.surface(...centre(door), 1.4));
      const opacity = spot && spot.size > 0 ? smoothstep(spot.size, 20, 16) : 0;
      if (!spot || !opacity) continue;
      this.#sprite(SHAPES.house, spot.x, spot.y - 6.5, 23, INK, opacity);
      this.#sprite(SHAPES.house, spot.x, spot.y - 6, 16, owner ? TEAM_COLOURS[owner].body : WHITE, opacity);
    }
  }

  /**
   * The turns left until each building's next unit. It hangs where a unit's badge would, so that it covers no other,
   * and steps aside for the badge of a unit on the door.
   * @param {Scene} scene
   */
  countdowns(scene) {
    for (const { door, owner, production } of scene.buildings) {
      if (!door || !production || !owner) continue;
      const spot = this.#projection.project(scene.terrain.surface(...centre(door)));
      if (spot.size <= 0) continue;
      const [full, y] = badgeUnder(spot);
      const size = Math.max(11, 0.8 * full);
      const crowding = scene.crowding(door);
      const x = spot.x - crowding * (1.15 * size + (spot.size > BAR_NEEDS_PIXELS ? 1.5 : 0.75) * full);
      this.#capsule(x, y, 0.8 * size, 1.3 * size + 3, TEAM_COLOURS[owner].body);
      this.#capsule(x, y, 0.8 * size, 1.3 * size, INK);
      const colour = production.turns_left <= 1 ? GOLD : WHITE;
      this.#icon('hourglass', x - 0.38 * size, y, 0.85 * size, colour);
      this.#write(String(production.turns_left), x + 0.38 * size, y, 1.1 * size, colour, 1, false);
    }
  }

  /** Labels land with its height. The lower it is, the bluer. @param {Scene} scene @param {Hex[]} hexes */
  heights(scene, hexes) {
    const { width, height } = this.#projection;
    for (const hex of hexes) {
      const hundredths = scene.heightOf(hex);
      const { x, y, size } = this.#projection.project(scene.terrain.surface(...centre(hex)));
      if (hundredths === 0 || size <= 0 || x < 0 || x > width || y < 0 || y > height) continue;
      const colour = lerpVectors(FLOOD, WHITE, smoothstep(hundredths, LOW_GROUND, HIGH_GROUND));
      if (size < HEIGHT_NEEDS_PIXELS) this.#sprite(SHAPES.disc, x, y, size * 0.8, colour);
      else this.#write(formatHeight(hundredths), x, y, clamp(size * 0.6, 11, 22), colour, 1, true);
    }
  }

  /** A badge is ringed with gold while its unit can still act, and dark once it has. @param {Scene} scene */
  health(scene) {
    for (const { actor, x, y, size, width: wide, fullHp } of layOutBadges(this.#projection, scene)) {
      const { side, hp, action } = actor.unit;
      if (fullHp) this.#bar(x + BAR_START * size, y, size, hp, fullHp);
      const shape = side === 'south' ? SHAPES.disc : SHAPES.diamond;
      const [ready, spent] = [action, !action].map((state) => state && side === scene.toMove && !actor.isHeadquarters);
      this.#sprite(shape, x, y, wide + (ready ? 9 : 3), INK);
      if (ready) this.#sprite(shape, x, y, wide + 7, READY);
      if (ready) this.#sprite(shape, x, y, wide + 1.5, INK);
      this.#sprite(shape, x, y, wide, lerpVectors(TEAM_COLOURS[side].body, INK, spent ? 0.72 : 0.15));
      this.#write(String(hp), x, y, size * (hp > 9 ? 0.92 : 1.1), WHITE, spent ? 0.7 : 1, false);
      if (scene.actors.some(({ unit }) => unit.hp > 0 && unit.inside !== null && scene.actors[unit.inside] === actor)) {
        this.#sprite(SHAPES.disc, x - 1.1 * size, y, size, INK);
        this.#sprite(SHAPES.rider, x - 1.1 * size, y, 0.8 * size, WHITE);
      }
    }
  }

  /**
   * An icon that stands on a point.
   * @param {Icon} icon @param {Vector} point @param {Vector} colour @param {number} lift In its own heights.
   */
  pin(icon, point, colour, lift, scale = 1) {
    const spot = this.#projection.project(point);
    const size = scale * clamp(0.85 * spot.size, 26, 44);
    if (spot.size > 0) this.#icon(icon, spot.x, spot.y - (0.4 + lift) * size, size, colour);
  }

  /** @param {Effects['labels']} labels @param {number} now @param {boolean} steady */
  numbers(labels, now, steady) {
    for (const { at, text, colour, aside, icon, startedAt } of labels) {
      const progress = (now - startedAt) / LABEL_SECONDS;
      const spot = this.#projection.project(at);
      if (spot.size <= 0) continue;
      const size = clamp(0.85 * spot.size, 28, 48) * (steady ? 1 : 1 + 0.5 * smoothstep(progress, 0.14, 0));
      const y = Math.max(spot.y - size * (steady ? 1 : 1.5 - (1 - progress) ** 3), Math.min(spot.y, size / 2));
      const [tint, opacity] = [lerpVectors(colour, WHITE, 0.15), smoothstep(progress, 1, 0.75)];
      const x = spot.x + (aside + (icon && text ? 0.4 : 0)) * size;
      if (icon) this.#icon(icon, x - (text ? 0.24 * text.length + 0.42 : 0) * size, y, 0.85 * size, tint, opacity);
      this.#write(text, x, y, size, tint, opacity, true);
    }
  }

  /** A pip for each point. @param {number} left @param {number} y @param {number} size @param {number} hp @param {number} full */
  #bar(left, y, size, hp, full) {
    const [long, high] = [(BAR_END - BAR_START) * size, 0.26 * size];
    const colour = hp > full * 0.6 ? HELP : hp > full * 0.3 ? GOLD : HARM;
    this.#sprite(SHAPES.square, left + long / 2 - 2, y, long + 6, INK, 0.9, high + 3);
    const pitch = (long - 0.14 * size) / full;
    for (let pip = 0; pip < full; pip++) {
      const x = left + long - (full - pip - 0.5) * pitch;
      this.#sprite(
        SHAPES.square,
        x,
        y,
        pitch - Math.min(1, pitch / 4),
        pip < hp ? colour : WHITE,
        pip < hp ? 1 : 0.18,
        high,
      );
    }
  }

  /** @param {string} text @param {number} x @param {number} y @param {number} size @param {Vector} colour @param {number} opacity @param {boolean} edged */
  #write(text, x, y, size, colour, opacity, edged) {
    for (const edge of edged ? [true, false] : [false]) {
      [...text].forEach((letter, place) => {
        const cell = LETTERS.indexOf(letter) + (edge ? LETTERS.length : 0);
        this.#sprite(cell, x + (place - (text.length - 1) / 2) * size * 0.48, y, size, edge ? INK : colour, opacity);
      });
    }
  }

  /** @param {number} x @param {number} y @param {number} long Between its ends' centres. @param {number} high @param {Vector} colour */
  #capsule(x, y, long, high, colour) {
    for (const end of [-0.5, 0.5]) this.#sprite(SHAPES.disc, x + end * long, y, high, colour);
    this.#sprite(SHAPES.square, x, y, long, colour, 1, DISC_FILL * high);
  }

  /** @param {Icon} icon @param {number} x @param {number} y @param {number} size @param {Vector} colour */
  #icon(icon, x, y, size, colour, opacity = 1) {
    this.#sprite(iconCell(icon) + 1, x, y, size, INK, opacity);
    this.#sprite(iconCell(icon), x, y, size, colour, opacity);
  }

  /** @param {number} cell @param {number} x @param {number} y @param {number} wide @param {Vector} colour */
  #sprite(cell, x, y, wide, colour, opacity = 1, high = wide) {
    this.floats.push(x, y, wide, high, colour[0], colour[1], colour[2], opacity, cell);
  }
}
