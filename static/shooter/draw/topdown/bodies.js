// Players from above, drawn about their centre and facing east. A teammate stands in a ring, an enemy in a diamond.
// A crouched body is smaller, with its knees out and a second ring or diamond inside the first.
import { FULL_TURN } from '../../net/units.js';
import { eyeHeightOf } from '../objects/rig.js';
import { WEAPONS } from '../objects/models/weapons.js';
import { AGENT_COLOURS, FRIEND, GOLD, INK, PAPER, SHADOW } from './colours.js';
import { altitudeOf, drawLevelMark, relativeLevel } from './elevation.js';
import { easeOut } from './graphics.js';
/** @import { Graphics } from './graphics.js' */
/** @import { Agent, Weapon } from '../../net/messages.js' */
/** @import { Outline, SceneBody } from '../../scene.js' */
/** @import { DrawContext } from './draw-context.js' */

const GRIP = 9;
/** Units walked in a pair of steps. */
const STRIDE = 64;
const FLASH_MILLISECONDS = 70;
/** How much a full crouch shrinks a body, and how much each unit of a jump enlarges it. */
const CROUCH_SHRINK = 0.24;
const JUMP_GROWTH = 0.008;
const MAX_JUMP_GROWTH = 0.3;

/** Two polygons for each agent: what is worn behind the shoulders, and the head. @type {Record<Agent, number[][]>} */
const AGENT_SHAPES = {
  ember: [
    [-3, -4, -11, -5, -8, -2, -14, 0, -8, 2, -11, 5, -3, 4],
    [4.5, 0, 2, 3.8, -4, 4.2, -2.5, 1.6, -7, 0, -2.5, -1.6, -4, -4.2, 2, -3.8],
  ],
  veil: [
    [-1, -8.5, -11, -8, -8.5, -3, -12, 0, -8.5, 3, -11, 8, -1, 8.5],
    [6, 0, 1, 4.4, -3, 3.6, -6.5, 0, -3, -3.6, 1, -4.4],
  ],
  sable: [
    [-4, -11, -8.5, -5, -9.5, 0, -8.5, 5, -4, 11, -5.5, 0],
    [6.5, -2, 6.5, 2, 2, 4, -2.5, 3.6, -4, 0, -2.5, -3.6, 2, -4],
  ],
  mender: [
    [-3, -2, -9, -6.5, -11.5, -3.5, -8, 0, -11.5, 3.5, -9, 6.5, -3, 2],
    [4.2, -1.8, 4.2, 1.8, 1.8, 4.2, -1.8, 4.2, -4.2, 1.8, -4.2, -1.8, -1.8, -4.2, 1.8, -4.2],
  ],
  rook: [
    [-3, -6.5, -10.5, -6, -10.5, 6, -3, 6.5],
    [4.6, -3.4, 4.6, 3.4, 3, 4.6, -4, 4.6, -4, -4.6, 3, -4.6],
  ],
};
const SHOULDERS = [3.6, -5, 1.5, -9, -2.6, -9, -4.8, -4, -4.8, 4, -2.6, 9, 1.5, 9, 3.6, 5];
const BARBED_DIAMOND = [18, 0, 8, 8, 0, 17, -8, 8, -17, 0, -8, -8, 0, -17, 8, -8];

/** From a body's centre to its muzzle. @param {Weapon} weapon */
export function muzzleDistance(weapon) {
  return GRIP + Math.max(...WEAPONS[weapon].topDown.parts.map(([start, length]) => start + length));
}

/** A gun with its grip at the origin. @param {Graphics} gfx @param {Weapon} weapon */
export function drawGun(gfx, weapon) {
  const { parts, colour } = WEAPONS[weapon].topDown;
  for (const [start, length, width] of parts) gfx.box(start, -width / 2, length, width).fillOutlined(colour, 0.7);
}

/** @param {DrawContext} drawing @param {SceneBody} body @param {boolean} own */
export function drawBody(drawing, body, own) {
  const { gfx } = drawing;
  const team = own ? PAPER : drawing.teamColour(body.friendly);
  gfx.push(body.x, body.y, 0, body.scale * drawing.sizeBoost).fade(body.opacity);
  if (body.revealed) {
    const pulse = (drawing.time / 700) % 1;
    gfx.circle(0, 0, 16 + pulse * 14).stroke(drawing.teamColour(false), 2, 1 - pulse);
  }
  const altitude = body.airborne ? altitudeOf(drawing.layout, body) : 0;
  const [near, far] = [altitude, altitude + eyeHeightOf(body.crouch)].map((height) => height * SHADOW.perHeight);
  if (!body.hidden)
    gfx.line(SHADOW.x * near, SHADOW.y * near, SHADOW.x * far, SHADOW.y * far).stroke(SHADOW.colour, 14, 0.28);
  gfx.push(0, 0, -drawing.viewport.turn);
  drawStatus(drawing, body, team);
  drawLevelMark(gfx, relativeLevel(drawing.layout, drawing.scene.eye, body), 20, 5.5);
  gfx.pop();
  gfx.push(0, 0, body.yaw, 1 - CROUCH_SHRINK * body.crouch + Math.min(MAX_JUMP_GROWTH, JUMP_GROWTH * altitude));
  // A hidden body is behind a wall or smoke, so it must not look like a target.
  if (body.hidden) gfx.shape(SHOULDERS).stroke(team, 1.5).circle(0, 0, 3.5).fill(team);
  else drawSprite(drawing, body, team);
  gfx.pop();
  gfx.pop();
}

/**
 * The team marker, health and current action, upright on the screen.
 * @param {DrawContext} drawing @param {SceneBody} body @param {string} team
 */
function drawStatus({ gfx, time, scene }, body, team) {
  if (body.friendly) {
    gfx.circle(0, 0, 14).fill(FRIEND, 0.22).stroke(INK, 3.6, 0.6);
    gfx.circle(0, 0, 14, -FULL_TURN / 4, FULL_TURN * ((body.health ?? 100) / 100 - 0.25)).stroke(FRIEND, 2);
  } else if (body.hidden) {
    gfx.shape(BARBED_DIAMOND).fill(team, 0.2).dashed(team, 1.6, 4);
  } else {
    gfx.shape(BARBED_DIAMOND).fill(INK, 0.62).stroke(INK, 4, 0.7).stroke(team, 2);
  }
  if (body.crouch > 0)
    (body.friendly ? gfx.circle(0, 0, 10.5) : gfx.star(2, 11.5, 11.5)).stroke(team, 1.5, body.crouch);
  if (body.protected) gfx.circle(0, 0, 21).fill(PAPER, 0.25).dashed(PAPER, 2, 5);
  if (body.action === 'plant' || body.action === 'defuse' || body.action === 'orb') {
    for (let part = 0; part < 3; part++) {
      const from = time / 260 + (part * FULL_TURN) / 3;
      gfx
        .circle(0, 0, 20, from, from + 1.2)
        .stroke(INK, 4, 0.5)
        .stroke(GOLD, 2.2);
    }
  }
  if (scene.view.spike.carrier === body.seat) gfx.push(13, -13).star(2, 5, 5).fillOutlined(GOLD).pop();
  if (body.blind)
    gfx
      .push(-12, -14, time / 200)
      .star(4, 7, 2.4)
      .fillOutlined('#ffffff', 0.7)
      .pop();
}

/** @param {DrawContext} drawing @param {SceneBody} body @param {string} team */
function drawSprite({ gfx, time }, body, team) {
  const step = Math.sin((body.walked / STRIDE) * FULL_TURN) * Math.min(1, body.speed / 90);
  const recoil = Math.max(0, 1 - body.shotAge / 130);
  const [back, head] = AGENT_SHAPES[body.agent];
  const colour = AGENT_COLOURS[body.agent];

  gfx.push(0, 0, body.speed > 5 ? body.heading - body.yaw : 0);
  for (const side of [-1, 1]) gfx.line(0, side * 3.6, side * step * 9 + 1, side * 3.6).stroke('#1c2431', 4.6);
  gfx.pop();
  if (body.crouch > 0)
    for (const side of [-1, 1]) gfx.line(0, side * 4, 9 * body.crouch, side * 9).stroke('#1c2431', 5.5);

  const busy = body.action === 'plant' || body.action === 'defuse' || body.action === 'orb' || body.action === 'cast';
  const lowered = body.action === 'reload' || body.action === 'equip';
  const knife = body.weapon === 'knife';
  gfx.push(knife ? recoil * 5 : recoil * -2.5, 0, lowered ? -0.6 + Math.sin(time / 110) * 0.1 : knife ? -recoil : 0);
  const reach = GRIP + (busy ? Math.sin(time / 90) : muzzleDistance(body.weapon) > 21 ? 5 : 0);
  gfx
    .line(0, 7, GRIP, busy ? 3 : 1)
    .stroke(INK, 4.8)
    .stroke(team, 3);
  gfx
    .line(0, -7, reach, busy ? -3 : -1)
    .stroke(INK, 4.8)
    .stroke(team, 3);
  gfx.push(GRIP, 0);
  if (body.action === 'cast') gfx.glow(3, 0, 14, colour).circle(3, 0, 3).fill('#ffffff');
  else if (!busy) drawGun(gfx, body.weapon);
  gfx.pop();
  if (body.shotAge < FLASH_MILLISECONDS && !knife) drawMuzzleFlash(gfx, muzzleDistance(body.weapon));
  gfx.pop();

  gfx.push(-recoil, 0, step * 0.14);
  gfx.shape(back).fillOutlined(colour, 0.8).fill(INK, 0.25);
  gfx.shape(SHOULDERS).fillOutlined(team, 0.9).pop();
  gfx.shape(head).fillOutlined(colour, 0.8).line(2.6, -1.8, 2.6, 1.8).stroke(INK, 1.5, 0.8);
}

/** @param {Graphics} gfx @param {number} x */
function drawMuzzleFlash(gfx, x) {
  gfx.push(x, 0).glow(4, 0, 30, '#ffb347', 0.7);
  gfx.shape([0, 0, 4, -6, 6, -2.4, 19, 0, 6, 2.4, 4, 6]).fill('#fffbe6').stroke('#ff9d2e', 1).pop();
}

/** @param {DrawContext} drawing @param {SceneBody} body */
export function drawCorpse(drawing, body) {
  const { gfx } = drawing;
  const fallen = easeOut(body.actionAge / 350);
  const team = drawing.teamColour(body.friendly);
  gfx.push(body.x, body.y, body.yaw).fade(body.opacity * (1 - fallen * 0.3));
  gfx.circle(0, 0, 10 + fallen * 18).stroke(team, 3, 1 - fallen);
  for (const side of [-1, 1]) {
    gfx.line(2, side * 2.5, 13 * fallen, side * 5 + 1).stroke('#39404f', 4.4);
    gfx.line(-4 * fallen, side * 4, (side * 5 - 5) * fallen, side * 11).stroke('#555c6b', 3.4);
  }
  gfx.box(-6 * fallen, -5, 10, 10).fillOutlined('#555c6b', 0.6);
  gfx
    .circle(-10 * fallen, 0, 3.8)
    .fillOutlined(AGENT_COLOURS[body.agent], 0.6)
    .fill('#555c6b', 0.4);
  drawCross(gfx, 3.4, team);
  gfx.pop();
}

/** @param {Graphics} gfx @param {number} size @param {string} colour */
export function drawCross(gfx, size, colour) {
  gfx.line(-size, -size, size, size).context.moveTo(size, -size);
  gfx.context.lineTo(-size, size);
  gfx.stroke(INK, size, 0.7).stroke(colour, size * 0.52);
}

/** @param {DrawContext} drawing @param {Outline} outline */
export function drawOutline(drawing, outline) {
  const { x, y, opacity } = outline;
  const enemyColour = drawing.teamColour(false);
  drawing.gfx.push(x, y, -drawing.viewport.turn, drawing.sizeBoost).fade(opacity);
  drawing.gfx.shape(BARBED_DIAMOND).stroke(enemyColour, 1.6).text('?', 0, 1, 14, enemyColour);
  drawLevelMark(drawing.gfx, relativeLevel(drawing.layout, drawing.scene.eye, outline), 20, 5.5);
  drawing.gfx.pop();
}
