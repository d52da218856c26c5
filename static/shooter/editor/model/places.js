// Adds, changes and removes places. Letters are handed out here, so the user never meets one.
import { applyPaint } from './painting.js';
import { BUILDING } from './tiles.js';
/** @import { MapFormat } from '../api.js' */
/** @import { MapDocument, Piece, Place } from '../editor.js' */

/** Names to start from, each in a theme that suits it. */
const SUGGESTIONS = [
  ['Market', 'market'],
  ['Garden', 'garden'],
  ['Wharf', 'dock'],
  ['Foundry', 'works'],
  ['Shrine', 'temple'],
  ['Square', 'plaza'],
  ['Alley', 'market'],
  ['Orchard', 'garden'],
  ['Boathouse', 'dock'],
  ['Depot', 'works'],
  ['Cloister', 'temple'],
  ['Arcade', 'plaza'],
];

/** @type {(piece: Piece, letter: string) => Place | undefined} */
export const placeOf = (piece, letter) => piece.places.find((place) => place.letter === letter);

/** @type {(map: MapDocument, format: MapFormat) => string | undefined} */
const freeLetter = (map, { letters }) => [...letters].find((letter) => !placeOf(map, letter));

/**
 * A place that could be added next, or null if the map has all that it may.
 * @param {MapDocument} map @param {MapFormat} format
 * @returns {Place | null}
 */
export function suggestPlace(map, format) {
  const letter = freeLetter(map, format);
  const unused = SUGGESTIONS.find(([name]) => !map.places.some((place) => place.name === name));
  const [name, theme] = unused ?? [`Street ${map.places.length + 1}`, 'plaza'];
  return letter ? { letter, role: 'lane', theme, name } : null;
}

/** @type {(map: MapDocument, place: Place) => MapDocument} */
export const addPlace = (map, place) => ({ ...map, places: [...map.places, place] });

/** @type {(map: MapDocument, letter: string, changes: Partial<Place>) => MapDocument} */
export const changePlace = (map, letter, changes) => ({
  ...map,
  places: map.places.map((place) => (place.letter === letter ? { ...place, ...changes } : place)),
});

/** Its floor becomes building. A map keeps its last place. @param {MapDocument} map @param {string} letter */
export function removePlace(map, letter) {
  if (map.places.length === 1) return map;
  const tiles = new Set([...map.floor].flatMap((found, index) => (found === letter ? [index] : [])));
  const built = applyPaint(map, { kind: 'floor', value: BUILDING }, tiles);
  return { ...built, places: map.places.filter((place) => place.letter !== letter) };
}

/**
 * Readies a piece, which may be from another map, to be pasted: its places are matched by name, or else added.
 * @param {MapDocument} map @param {Piece} piece @param {MapFormat} format
 */
export function adoptPlaces(map, piece, format) {
  /** @type {Record<string, string>} */
  const letters = {};
  for (const place of piece.places.filter(({ letter }) => piece.floor.includes(letter))) {
    const namesakes = map.places.filter(({ name, role }) => name === place.name && role === place.role);
    const match = namesakes.find(({ letter }) => letter === place.letter) ?? namesakes[0];
    const letter = match?.letter ?? freeLetter(map, format);
    if (letter && !match) map = addPlace(map, { ...place, letter });
    letters[place.letter] = letter ?? map.places[0].letter;
  }
  const floor = [...piece.floor].map((letter) => letters[letter] ?? letter).join('');
  return { map, piece: { ...piece, floor, places: map.places } };
}
