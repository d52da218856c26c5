// Writes a map's text, and makes a document of a text that the server has taken apart. The page has no parser.
import { BUILDING, GROUND, NOTHING, isMarker, isStairs, neighbours, splitRows } from './tiles.js';
/** @import { Draft, MapFormat } from '../api.js' */
/** @import { Layers, MapDocument, Piece } from '../editor.js' */

/** The version of the text format that is written. */
const TEXT_VERSION = 1;
export const UNTITLED = 'Untitled';

/** One line, so that no name can change the shape of the text. @param {string} name */
export const tidyName = (name) => name.replaceAll(/[\s\p{Cc}]+/gu, ' ').trim();

/** The tiles as a map's text draws them. @param {Layers} layers */
export function drawingOf({ floor, objects, columns }) {
  const tiles = [...objects].map((object, index) => (object === NOTHING ? floor[index] : object));
  return splitRows(tiles.join(''), columns).join('\n');
}

/** The places that have floor to stand on. @param {Piece} piece */
export function paintedPlaces({ places, floor, objects }) {
  const letters = new Set([...floor].filter((_, index) => objects[index] === NOTHING));
  return places.filter((place) => letters.has(place.letter));
}

/** @type {WeakMap<MapDocument, string>} */
const texts = new WeakMap();

/** A place that has not been painted yet is left out. @param {MapDocument} map */
export function textOf(map) {
  const text = texts.get(map) ?? writeText(map);
  texts.set(map, text);
  return text;
}

/** @param {MapDocument} map */
function writeText(map) {
  const header = [tidyName(map.name) || UNTITLED, `version: ${TEXT_VERSION}`, `mode: ${map.mode}`];
  const painted = paintedPlaces(map);
  const legend = (painted.length > 0 ? painted : map.places).map(
    ({ letter, role, theme, name }) => `${letter} ${role.padEnd(11)} ${theme.padEnd(7)} ${tidyName(name) || UNTITLED}`,
  );
  const heights = [...map.heights].map((height, index) => (map.floor[index] === BUILDING ? BUILDING : height));
  const ground = splitRows(heights.join(''), map.columns);
  return `${[header.join('\n'), legend.join('\n'), drawingOf(map), ground.join('\n')].join('\n\n')}\n`;
}

/** The same for two maps that play alike, whatever their names and themes. @param {MapDocument} map */
export function layoutOf(map) {
  const roles = paintedPlaces(map).map(({ letter, role }) => letter + role);
  return [map.mode, map.columns, roles, map.floor, map.objects, map.heights].join('\n');
}

/**
 * A character that means nothing becomes floor of the nearest place, or level ground.
 * @param {Draft} draft @param {MapFormat} format
 * @returns {MapDocument}
 */
export function documentOf({ name, mode, places, rows, floor, heights }, format) {
  const size = { columns: [...rows[0]].length, rows: rows.length };
  const [tiles, floorTiles, groundTiles] = [rows, floor, heights].map((lines) => [...lines.join('')]);
  const letters = new Set([BUILDING, ...places.map((place) => place.letter)]);
  const isObject = (/** @type {string} */ tile) =>
    isMarker(tile) || (tile !== BUILDING && format.solids.some((solid) => solid.character === tile));
  const isHeight = (/** @type {string} */ height) =>
    isStairs(height) || (/\d/.test(height) && Number(height) <= format.max_level);
  const known = floorTiles.map((tile) => (letters.has(tile) ? tile : null));
  // A blank theme would be written as nothing, and the name's first word read in its place.
  const filled = places.map((place) => ({
    ...place,
    theme: place.theme || format.themes[0],
    name: place.name || UNTITLED,
  }));
  /** @type {MapDocument['places']} */
  const kept = filled.length > 0 ? filled : [{ letter: 'a', role: 'lane', theme: format.themes[0], name: 'Street' }];
  return {
    name: name || UNTITLED,
    mode,
    places: kept,
    ...size,
    floor: spreadFloor(size, known, kept[0].letter),
    objects: tiles.map((tile) => (isObject(tile) ? tile : NOTHING)).join(''),
    heights: tiles.map((_, index) => (isHeight(groundTiles[index] ?? '') ? groundTiles[index] : GROUND)).join(''),
  };
}

/**
 * The text does not say what floor is under cover, so each unknown tile takes that of the nearest place.
 * @param {import('../editor.js').Size} size @param {(string | null)[]} known @param {string} fallback
 */
export function spreadFloor(size, known, fallback) {
  const floor = [...known];
  const queue = [...floor.keys()].filter((index) => floor[index] !== null && floor[index] !== BUILDING);
  for (const index of queue) {
    for (const next of neighbours(size, index)) {
      if (floor[next] !== null) continue;
      floor[next] = floor[index];
      queue.push(next);
    }
  }
  return floor.map((letter) => letter ?? fallback).join('');
}
