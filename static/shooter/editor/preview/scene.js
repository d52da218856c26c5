// The scene that the game's renderer is given for the preview: the map, its orbs, and someone on each spawn for scale.
import { bodyHeight } from '../../net/movement.js';
import { TILE, terrainOf } from '../../net/terrain.js';
import { SPAWN, tileOf } from '../model/tiles.js';
/** @import { GameMap, Rules } from '../../net/messages.js' */
/** @import { Motion } from '../../net/movement.js' */
/** @import { SceneBody, SceneEntity, WorldScene } from '../../scene.js' */
/** @import { Camera, MapDocument } from '../editor.js' */

const MAX_BODIES = 10;
/** Nearer than this, a body would fill the picture. */
const MIN_BODY_DISTANCE = 0.8 * TILE;
const STILL = { yaw: 0, pitch: 0, crouch: 0, airborne: false, speed: 0 };
/** Of a snapshot, the renderer reads only this much for someone who is dead, and so holds no gun. */
const VIEW = /** @type {WorldScene['view']} */ ({
  me: { agent: 'ember', action: 'dead', blind: 0, nearsighted: 0 },
  spike: { state: 'carried', x: 0, y: 0, z: 0 },
  round: { phase: 'live', number: 1 },
});

/** @param {MapDocument} map @param {GameMap} preview @param {Rules} rules @returns {SceneBody[]} */
function bodiesOnSpawns(map, preview, rules) {
  /** @type {SceneBody[]} */
  const bodies = [];
  for (let index = map.objects.indexOf(SPAWN); index >= 0; index = map.objects.indexOf(SPAWN, index + 1)) {
    const { column, row } = tileOf(map, index);
    const [x, y] = [(column + 0.5) * TILE, (row + 0.5) * TILE];
    const [seat, z] = [bodies.length, terrainOf(preview).heightAt(x, y)];
    if (seat === MAX_BODIES) break;
    if (z === Infinity) continue;
    const yaw = Math.atan2(map.rows / 2 - row, map.columns / 2 - column);
    const who = { seat, agent: rules.agents[seat % rules.agents.length].agent, friendly: false, health: null };
    const pose = { ...STILL, x, y, z, yaw, heading: yaw, walked: 0, action: 'idle', weapon: 'vandal' };
    const ages = { actionAge: Infinity, shotAge: Infinity, landedAge: Infinity };
    const looks = { opacity: 1, scale: 1, blind: false, revealed: false, hidden: false, protected: false };
    bodies.push(/** @type {SceneBody} */ ({ ...who, ...pose, ...ages, ...looks }));
  }
  return bodies;
}

/** @param {GameMap} preview @param {Rules} rules */
function orbsOf(preview, { unit }) {
  return preview.orbs.map((orb, id) => {
    const [x, y] = [orb.x / unit, orb.y / unit];
    const z = terrainOf(preview).heightAt(x, y);
    return /** @type {SceneEntity} */ ({ id, kind: 'orb', x, y, z, yaw: 0, age: 0, life: Infinity, preview: false });
  });
}

/** @param {MapDocument} map @param {GameMap} preview @param {Rules} rules @param {Camera} camera @param {Motion} motion @returns {WorldScene} */
export function sceneOf(map, preview, rules, { yaw, pitch }, motion) {
  const { unit, physics } = rules;
  const [x, y, feet] = [motion.position.x / unit, motion.position.y / unit, motion.z / unit];
  const z = feet + (bodyHeight(motion.crouch, physics) - physics.eye_depth) / unit;
  return {
    now: 0,
    elapsed: 0,
    map: preview,
    rules,
    view: VIEW,
    eye: { ...STILL, x, y, z, feet, yaw, pitch, zoom: 1 },
    bodies: bodiesOnSpawns(map, preview, rules).filter(
      (body) => Math.hypot(body.x - x, body.y - y) > MIN_BODY_DISTANCE,
    ),
    entities: orbsOf(preview, rules),
    outlines: [],
    fired: null,
    tracers: [],
  };
}
