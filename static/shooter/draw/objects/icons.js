// Weapon icons and agent portraits for the HUD, rendered from the 3D models.
import { AGENTS } from './models/agents.js';
import { WEAPONS, addWeapon } from './models/weapons.js';
import { MeshRenderer } from '../rasteriser/mesh-renderer.js';
import { NO_OCCLUDER } from '../rasteriser/occlusion.js';
import { Transform } from '../rasteriser/transform.js';
import { HEAD_HEIGHT } from './rig.js';

/** Far enough away that the projection is nearly orthographic. */
const DISTANCE = 600;
/** Supersampling: icons are drawn this many times larger and scaled down, to anti-alias them against any background. */
const OVERSAMPLE = 2;
const FULL_LIGHT = { light: 1, haze: 0, hazeColour: 0 };
const PALE_LIGHT = { light: 1, haze: 0.6, hazeColour: 0xffffffff };
/** Looking this way, the sun is behind the viewer. */
const NORTH_EAST = -Math.PI / 4;

/** @type {MeshRenderer | undefined} */
let sharedRenderer;

/**
 * A pale side view, pointing right, as large as fits.
 * @param {import('../../net/messages.js').Weapon} weapon @param {number} width @param {number} height
 */
export function weaponIcon(weapon, width, height) {
  const model = WEAPONS[weapon];
  const tilt = weapon === 'knife' ? -1.3 : 0;
  const tilted = new Transform().reset().pitch(tilt);
  const low = [Infinity, Infinity, Infinity];
  const high = low.map((value) => -value);
  const point = new Float64Array(3);
  for (const part of [model.frame, model.magazine ?? model.frame]) {
    const { points } = part.mesh(0);
    for (let at = 0; at < points.length; at += 4) {
      tilted.transformPoint(point, points[at], points[at + 1], points[at + 2]).forEach((value, axis) => {
        low[axis] = Math.min(low[axis], value);
        high[axis] = Math.max(high[axis], value);
      });
    }
  }
  // A pistol's slide and sights stand above its frame.
  if (!model.foregrip && model.slide) high[2] += 3;
  const scale = 0.94 * Math.min(width / (high[0] - low[0]), height / (high[2] - low[2]));
  const place = new Transform()
    .reset()
    .move(DISTANCE, 0, 0)
    .yaw(Math.PI / 2);
  place.move(-(low[0] + high[0]) / 2, 0, -(low[2] + high[2]) / 2).pitch(tilt);
  return renderIcon(width, height, scale, PALE_LIGHT, (renderer) => addWeapon(renderer, model, place));
}

/**
 * Head and shoulders, on a transparent background.
 * @param {import('../../net/messages.js').Agent} agent @param {number} size
 */
export function agentPortrait(agent, size) {
  const { head, torso } = AGENTS[agent];
  const place = new Transform()
    .reset()
    .move(DISTANCE, 0, -0.1)
    .yaw(Math.PI - 0.4);
  return renderIcon(size, size, size / 9.6, FULL_LIGHT, (renderer) => {
    renderer.add(head, place);
    renderer.add(torso, place.move(0, 0, -HEAD_HEIGHT));
  });
}

/**
 * @param {number} width @param {number} height @param {number} scale Pixels to a unit.
 * @param {import('../surface.js').Shade} shade @param {(renderer: MeshRenderer) => void} compose
 */
function renderIcon(width, height, scale, shade, compose) {
  const image = new ImageData(Math.ceil(width * OVERSAMPLE), Math.ceil(height * OVERSAMPLE));
  const surface = {
    pixels: new Int32Array(image.data.buffer),
    width: image.width,
    height: image.height,
    scissor: { left: 0, right: image.width },
    ...NO_OCCLUDER,
  };
  const renderer = (sharedRenderer ??= new MeshRenderer());
  renderer.begin(surface, { focal: scale * OVERSAMPLE * DISTANCE, horizon: image.height / 2, yaw: NORTH_EAST }, shade);
  renderer.hiddenByWalls = false;
  renderer.antialias = false;
  compose(renderer);
  renderer.finish(surface);

  const large = blankCanvas(image.width, image.height);
  large.putImageData(image, 0, 0);
  const small = blankCanvas(width, height);
  small.drawImage(large.canvas, 0, 0, width, height);
  return small.canvas;
}

/** @param {number} width @param {number} height */
function blankCanvas(width, height) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
}
