// Where the preview looks from, and how it is dragged on the plan and walked.
import { heightFieldOf, stepMovement } from '../../net/movement.js';
import { TILE, terrainOf } from '../../net/terrain.js';
import { MAX_PITCH, toWireAngle, weaponSpec } from '../../net/units.js';
import { clamp } from '../../numbers.js';
import { BUILDING, NOTHING, indexOf, tileOf } from './tiles.js';
import { tileUnder } from './view.js';
/** @import { GameMap, Rules } from '../../net/messages.js' */
/** @import { Motion } from '../../net/movement.js' */
/** @import { Camera, EditorState, MapDocument } from '../editor.js' */
/** @import { Point } from './view.js' */

/** How far ahead of the camera its handle is on the plan, in CSS pixels. */
export const CAMERA_HANDLE_PIXELS = 42;
const DIRECTIONS_TRIED = 16;

/** The open tile nearest a point, among those that `isOpen` accepts. @param {import('../editor.js').Size} size @param {Point} point @param {(index: number) => boolean} isOpen */
function nearestOpenPoint(size, point, isOpen) {
  let nearest = null;
  for (let index = 0, least = Infinity; index < size.columns * size.rows; index++) {
    const { column, row } = tileOf(size, index);
    const distance = Math.hypot(column + 0.5 - point.x, row + 0.5 - point.y);
    if (distance < least && isOpen(index)) [nearest, least] = [{ x: column + 0.5, y: row + 0.5 }, distance];
  }
  return nearest;
}

/** In the first site, or else near the middle, facing the longest view. Null on a map with no floor. @param {MapDocument} map @returns {Camera | null} */
export function firstCamera(map) {
  const isBare = (/** @type {number} */ index) =>
    index >= 0 && map.floor[index] !== BUILDING && map.objects[index] === NOTHING;
  const site = map.places.find(({ role, letter }) => role === 'site' && map.floor.includes(letter));
  const isInSite = (/** @type {number} */ index) => isBare(index) && (!site || map.floor[index] === site.letter);
  const spot = nearestOpenPoint(map, { x: map.columns / 2, y: map.rows }, isInSite);
  if (!spot) return null;
  const { x, y } = spot;
  /** @param {number} yaw */
  function depth(yaw) {
    let tiles = 0;
    const ahead = () => ({ x: x + Math.cos(yaw) * tiles, y: y + Math.sin(yaw) * tiles });
    while (isBare(indexOf(map, tileUnder(ahead())))) tiles += 0.5;
    return tiles;
  }
  const yaws = Array.from({ length: DIRECTIONS_TRIED }, (_, step) => (2 * Math.PI * step) / DIRECTIONS_TRIED);
  const breadths = yaws.map((yaw) => depth(yaw - 0.4) + depth(yaw) + depth(yaw + 0.4));
  return { ...spot, yaw: yaws[breadths.indexOf(Math.max(...breadths))], pitch: 0 };
}

/** The camera, moved out of any building that has been put up round it. @param {Camera} camera @param {GameMap} preview */
export function clearOfBuildings(camera, preview) {
  const terrain = terrainOf(preview);
  const isOpen = (/** @type {number} */ index) => terrain.tops[index] < Infinity;
  if (isOpen(indexOf(terrain, tileUnder(camera)))) return camera;
  const spot = nearestOpenPoint(terrain, camera, isOpen);
  return spot && { ...camera, ...spot };
}

/**
 * What a press at this point takes hold of.
 * @param {Camera | null} camera @param {Point} point @param {number} scale Pixels a tile. @param {number} reach In pixels.
 */
export function cameraPartAt(camera, point, scale, reach) {
  if (!camera) return null;
  const [x, y] = [(point.x - camera.x) * scale, (point.y - camera.y) * scale];
  if (Math.hypot(x, y) <= reach) return 'eye';
  const [handleX, handleY] = [Math.cos(camera.yaw), Math.sin(camera.yaw)].map((along) => along * CAMERA_HANDLE_PIXELS);
  return Math.hypot(x - handleX, y - handleY) <= 0.7 * reach ? 'handle' : null;
}

/** @param {EditorState} state @param {'eye' | 'handle'} part @param {Point} point */
export function dragCamera(state, part, { x, y }) {
  const { camera, map } = state;
  if (!camera) return;
  if (part === 'handle') state.camera = { ...camera, yaw: Math.atan2(y - camera.y, x - camera.x) };
  else state.camera = { ...camera, x: clamp(x, 0, map.columns), y: clamp(y, 0, map.rows) };
}

/** @type {(camera: Camera, right: number, up: number) => Camera} */
export const turned = (camera, right, up) => ({
  ...camera,
  yaw: camera.yaw + right,
  pitch: clamp(camera.pitch + up, -MAX_PITCH, MAX_PITCH),
});

/** A body at rest under the camera. @param {Camera} camera @param {GameMap} preview @param {Rules} rules @returns {Motion} */
export function standingAt({ x, y }, preview, { physics, unit }) {
  const position = { x: Math.floor(x * physics.tile), y: Math.floor(y * physics.tile) };
  const z = Math.round(terrainOf(preview).heightAt(x * TILE, y * TILE) * unit);
  return { position, velocity: { x: 0, y: 0 }, z, vz: 0, airborne: false, crouch: 0, crouch_fatigue: 0 };
}

/**
 * One tick of the game's own movement, so that what can be climbed here can be climbed in a match.
 * @param {Motion} motion @param {number} yaw @param {{ forward: number, right: number, jump: boolean, crouch: boolean }} keys
 * @param {GameMap} preview @param {Rules} rules
 */
export function walk(motion, yaw, keys, preview, rules) {
  const steering = { ...keys, yaw: toWireAngle(yaw), walk: false };
  const heightAt = heightFieldOf(terrainOf(preview), rules.physics);
  return stepMovement(motion, steering, weaponSpec(rules, 'vandal').speed, heightAt, [], rules);
}

/** @type {(motion: Motion) => boolean} */
export const isAtRest = ({ velocity, airborne, crouch }) => !velocity.x && !velocity.y && !airborne && crouch === 0;
