// People from above, drawn about their centre and facing east. A friend stands in a ring, a foe in a barbed diamond.
import { TURN } from '../../net/units.js';
import { WEAPONS } from '../figures/models/weapons.js';
import { AGENT_COLOURS, FRIEND, GOLD, INK, PAPER } from './colours.js';
import { easeOut } from './pen.js';
import { SHADOW } from './town.js';
/** @import { Pen } from './pen.js' */
/** @import { Agent, Weapon } from '../../net/messages.js' */
/** @import { Outline, SceneBody } from '../../scene.js' */
/** @import { Stage } from './stage.js' */

const GRIP = 9;
/** Units walked in a pair of steps. */
const STRIDE = 64;
const FLASH_MILLISECONDS = 70;

/** What each agent wears behind the shoulders, and the shape of the head. @type {Record<Agent, number[][]>} */
const LOOKS = {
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
export function muzzleOf(weapon) {
  return GRIP + Math.max(...WEAPONS[weapon].above.parts.map(([start, length]) => start + length));
}

/** A gun with its grip at the origin. @param {Pen} pen @param {Weapon} weapon */
export function drawGun(pen, weapon) {
  const { parts, colour } = WEAPONS[weapon].above;
  for (const [start, length, width] of parts) pen.box(start, -width / 2, length, width).solid(colour, 0.7);
}

/** @param {Stage} stage @param {SceneBody} body @param {boolean} own */
export function drawBody(stage, body, own) {
  const { pen } = stage;
  const team = own ? PAPER : stage.teamColour(body.friendly);
  pen.enter(body.x, body.y, 0, body.scale * stage.emphasis).fade(body.opacity);
  if (body.revealed) {
    const pulse = (stage.time / 700) % 1;
    pen.circle(0, 0, 16 + pulse * 14).stroke(stage.teamColour(false), 2, 1 - pulse);
  }
  if (!body.hidden) pen.line(0, 0, SHADOW.x * 13, SHADOW.y * 13).stroke(SHADOW.colour, 14, 0.28);
  pen.enter(0, 0, -stage.viewport.turn);
  drawFooting(stage, body, team);
  pen.leave();
  pen.enter(0, 0, body.yaw);
  // There is no line to a hidden body, so it must not look like something to shoot at.
  if (body.hidden) pen.shape(SHOULDERS).stroke(team, 1.5).circle(0, 0, 3.5).fill(team);
  else drawFigure(stage, body, team);
  pen.leave();
  pen.leave();
}

/**
 * The team's mark, health and work in hand, upright on the screen.
 * @param {Stage} stage @param {SceneBody} body @param {string} team
 */
function drawFooting({ pen, time, scene }, body, team) {
  if (body.friendly) {
    pen.circle(0, 0, 14).fill(FRIEND, 0.22).stroke(INK, 3.6, 0.6);
    pen.circle(0, 0, 14, -TURN / 4, TURN * ((body.health ?? 100) / 100 - 0.25)).stroke(FRIEND, 2);
  } else if (body.hidden) {
    pen.shape(BARBED_DIAMOND).fill(team, 0.2).dashed(team, 1.6, 4);
  } else {
    pen.shape(BARBED_DIAMOND).fill(INK, 0.62).stroke(INK, 4, 0.7).stroke(team, 2);
  }
  if (body.action === 'plant' || body.action === 'defuse' || body.action === 'orb') {
    for (let part = 0; part < 3; part++) {
      const from = time / 260 + (part * TURN) / 3;
      pen
        .circle(0, 0, 20, from, from + 1.2)
        .stroke(INK, 4, 0.5)
        .stroke(GOLD, 2.2);
    }
  }
  if (scene.view.spike.carrier === body.seat) pen.enter(13, -13).star(2, 5, 5).solid(GOLD).leave();
  if (body.blind)
    pen
      .enter(-12, -14, time / 200)
      .star(4, 7, 2.4)
      .solid('#ffffff', 0.7)
      .leave();
}

/** @param {Stage} stage @param {SceneBody} body @param {string} team */
function drawFigure({ pen, time }, body, team) {
  const step = Math.sin((body.walked / STRIDE) * TURN) * Math.min(1, body.speed / 90);
  const kick = Math.max(0, 1 - body.shotAge / 130);
  const [back, head] = LOOKS[body.agent];
  const colour = AGENT_COLOURS[body.agent];

  pen.enter(0, 0, body.speed > 5 ? body.heading - body.yaw : 0);
  for (const side of [-1, 1]) pen.line(0, side * 3.6, side * step * 9 + 1, side * 3.6).stroke('#1c2431', 4.6);
  pen.leave();

  const busy = body.action === 'plant' || body.action === 'defuse' || body.action === 'orb' || body.action === 'cast';
  const lowered = body.action === 'reload' || body.action === 'equip';
  const knife = body.weapon === 'knife';
  pen.enter(knife ? kick * 5 : kick * -2.5, 0, lowered ? -0.6 + Math.sin(time / 110) * 0.1 : knife ? -kick : 0);
  const reach = GRIP + (busy ? Math.sin(time / 90) : muzzleOf(body.weapon) > 21 ? 5 : 0);
  pen
    .line(0, 7, GRIP, busy ? 3 : 1)
    .stroke(INK, 4.8)
    .stroke(team, 3);
  pen
    .line(0, -7, reach, busy ? -3 : -1)
    .stroke(INK, 4.8)
    .stroke(team, 3);
  pen.enter(GRIP, 0);
  if (body.action === 'cast') pen.glow(3, 0, 14, colour).circle(3, 0, 3).fill('#ffffff');
  else if (!busy) drawGun(pen, body.weapon);
  pen.leave();
  if (body.shotAge < FLASH_MILLISECONDS && !knife) drawMuzzleFlash(pen, muzzleOf(body.weapon));
  pen.leave();

  pen.enter(-kick, 0, step * 0.14);
  pen.shape(back).solid(colour, 0.8).fill(INK, 0.25);
  pen.shape(SHOULDERS).solid(team, 0.9).leave();
  pen.shape(head).solid(colour, 0.8).line(2.6, -1.8, 2.6, 1.8).stroke(INK, 1.5, 0.8);
}

/** @param {Pen} pen @param {number} x */
function drawMuzzleFlash(pen, x) {
  pen.enter(x, 0).glow(4, 0, 30, '#ffb347', 0.7);
  pen.shape([0, 0, 4, -6, 6, -2.4, 19, 0, 6, 2.4, 4, 6]).fill('#fffbe6').stroke('#ff9d2e', 1).leave();
}

/** @param {Stage} stage @param {SceneBody} body */
export function drawCorpse(stage, body) {
  const { pen } = stage;
  const fallen = easeOut(body.actionAge / 350);
  const team = stage.teamColour(body.friendly);
  pen.enter(body.x, body.y, body.yaw).fade(body.opacity * (1 - fallen * 0.3));
  pen.circle(0, 0, 10 + fallen * 18).stroke(team, 3, 1 - fallen);
  for (const side of [-1, 1]) {
    pen.line(2, side * 2.5, 13 * fallen, side * 5 + 1).stroke('#39404f', 4.4);
    pen.line(-4 * fallen, side * 4, (side * 5 - 5) * fallen, side * 11).stroke('#555c6b', 3.4);
  }
  pen.box(-6 * fallen, -5, 10, 10).solid('#555c6b', 0.6);
  pen
    .circle(-10 * fallen, 0, 3.8)
    .solid(AGENT_COLOURS[body.agent], 0.6)
    .fill('#555c6b', 0.4);
  drawCross(pen, 3.4, team);
  pen.leave();
}

/** @param {Pen} pen @param {number} size @param {string} colour */
export function drawCross(pen, size, colour) {
  pen.line(-size, -size, size, size).context.moveTo(size, -size);
  pen.context.lineTo(-size, size);
  pen.stroke(INK, size, 0.7).stroke(colour, size * 0.52);
}

/** @param {Stage} stage @param {Outline} outline */
export function drawOutline(stage, { x, y, opacity }) {
  const foe = stage.teamColour(false);
  stage.pen.enter(x, y, -stage.viewport.turn, stage.emphasis).fade(opacity);
  stage.pen.shape(BARBED_DIAMOND).stroke(foe, 1.6).text('?', 0, 1, 14, foe).leave();
}
