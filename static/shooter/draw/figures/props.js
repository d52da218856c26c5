// Solid things in the world: the spike, dropped guns, orbs, projectiles and devices.
import { beepsSoFar } from '../../fuse.js';
import { rimWidth, solidity } from './bodies.js';
import { FRIEND, GOLD, PAPER, abilityPaint, foePaint } from './colours.js';
import { clamp01, ease } from './easing.js';
import {
  DART,
  DEVICE_HEIGHT,
  GEM,
  LOCKDOWN,
  PLINTH,
  SENTRY_HEAD,
  SENTRY_STAND,
  SHARDS,
  SPIKE,
  SPIKE_CORE_HEIGHT,
} from './models/gear.js';
import { WEAPONS, addWeapon } from './models/weapons.js';
import { halo, inSight, shadow } from './polygons/soft.js';
import { Transform } from './polygons/transform.js';
import { WEAPON_SCALE } from './rig.js';

/** @typedef {import('../surface.js').Surface} Surface */
/** @typedef {import('../surface.js').Camera} Camera */
/** @typedef {import('../surface.js').Shade} Shade */
/** @typedef {import('../../scene.js').WorldScene} WorldScene */

const REACH = 16;
const ORB = 0xb9a2ff;
const ALARM = 0xff5040;

export class Props {
  #painter;
  #floor = new Transform();
  #heart = new Transform();
  #part = new Transform();

  /** @param {import('./polygons/painter.js').Painter} painter */
  constructor(painter) {
    this.#painter = painter;
  }

  /**
   * @param {Surface} surface @param {Camera} camera @param {import('../../scene.js').SceneEntity} thing
   * @param {Shade} shade @param {WorldScene} scene @param {import('../../scene.js').DrawOptions} options
   */
  draw(surface, camera, thing, shade, scene, options) {
    const painter = this.#painter;
    const floor = this.#floor.stand(camera, thing.x, thing.y, thing.yaw);
    if (!inSight(surface, camera, floor, REACH)) return;
    const heart = this.#heart.from(floor);
    const part = this.#part;
    const side = thing.friendly ? FRIEND : foePaint(options);
    const seconds = scene.now / 1000;
    const spent = thing.life > 0 ? clamp01(thing.age / thing.life) : 0;
    let glow = side;
    let glowRadius = 0;
    painter.begin(surface, camera, shade);
    painter.opacity = (thing.preview ? 0.5 : 1) * solidity(floor);
    painter.rimPaint = side;
    painter.rim = thing.friendly && !thing.preview ? 0 : rimWidth(surface, camera, floor);

    switch (thing.kind) {
      case 'gun': {
        if (!thing.weapon) return;
        const weapon = WEAPONS[thing.weapon];
        painter.rim = 1;
        painter.rimPaint = PAPER;
        heart
          .yaw(thing.id * 2.4)
          .move(0, 0, 2.2)
          .roll(0.9)
          .scale(WEAPON_SCALE * 1.35)
          .move(-weapon.muzzle[0] / 3, 0, 0);
        addWeapon(painter, weapon, heart);
        break;
      }
      case 'orb':
        painter.rim = 0;
        glow = ORB;
        glowRadius = 15;
        painter.add(PLINTH, floor, ORB);
        painter.add(
          GEM,
          heart
            .move(0, 0, 17 + Math.sin(seconds * 2))
            .yaw(seconds)
            .scale(3.6),
          ORB,
        );
        painter.add(
          SHARDS,
          part
            .from(heart)
            .roll(0.35)
            .yaw(-2.5 * seconds),
          PAPER,
        );
        break;
      case 'projectile':
        glow = abilityPaint(thing.ability);
        glowRadius = Math.max(11, floor.m[9] / 45);
        // It leaves from the hand, below the thrower's eye, and lobs.
        heart.move(0, 0, 25 + 36 * spent * (1 - spent));
        if (thing.effect === 'recon') painter.add(DART, heart, glow);
        else {
          painter.add(
            GEM,
            heart
              .pitch(-9 * seconds)
              .roll(0.6)
              .scale(2.2),
            glow,
          );
          painter.add(SHARDS, heart, glow);
        }
        break;
      case 'sentry':
        painter.add(SENTRY_STAND, floor, side);
        painter.add(
          SENTRY_HEAD,
          heart.move(0, 0, DEVICE_HEIGHT - (thing.preview ? 0 : 12 * (1 - ease(thing.age / 400)))),
          side,
        );
        break;
      case 'dart':
        glowRadius = 10 + 3 * Math.sin(seconds * 9);
        painter.add(
          DART,
          heart
            .move(0, 0, DEVICE_HEIGHT)
            .pitch(-1.2)
            .roll(3 * seconds),
          side,
        );
        break;
      case 'lockdown':
        glowRadius = 8 + 16 * spent;
        painter.add(LOCKDOWN, floor, side);
        painter.add(
          GEM,
          heart
            .move(0, 0, DEVICE_HEIGHT)
            .yaw(40 * spent * spent)
            .scale(2.4 + spent),
          side,
        );
        painter.add(SHARDS, heart, PAPER);
        break;
      default:
        return;
    }
    if (!thing.preview)
      shadow(surface, camera, floor, 9, 9, (thing.kind === 'projectile' ? 0.2 : 0.35) * (1 - shade.haze));
    if (glowRadius) halo(surface, camera, heart, glowRadius, glow, 0.75 * painter.opacity);
    painter.finish(surface);
  }

  /** @param {Surface} surface @param {Camera} camera @param {WorldScene} scene @param {Shade} shade */
  spike(surface, camera, { view: { spike, round }, rules }, shade) {
    const { state } = spike;
    if (state !== 'dropped' && state !== 'planted' && state !== 'defused') return;
    const painter = this.#painter;
    const floor = this.#floor.stand(camera, spike.x / rules.unit, spike.y / rules.unit, 0.5);
    if (!inSight(surface, camera, floor, REACH)) return;

    const ticking = state === 'planted' && round.phase === 'planted';
    const blink = ticking ? (1 - (beepsSoFar(round, rules) % 1)) ** 2 : 0;
    const core = state === 'defused' ? 0x4d6a78 : blink > 0.5 ? 0xfff4e0 : state === 'planted' ? ALARM : GOLD;
    shadow(surface, camera, floor, 10, 10, 0.45 * (1 - shade.haze));
    if (state === 'dropped') floor.move(6, 0, 3.8).pitch(1.65);
    else floor.scale(1.25);
    painter.begin(surface, camera, shade);
    painter.rim = state === 'defused' ? 0 : 1;
    painter.rimPaint = GOLD;
    painter.add(SPIKE, floor, core);
    painter.finish(surface);
    halo(surface, camera, floor.move(0, 0, SPIKE_CORE_HEIGHT), 22, ALARM, 0.8 * blink);
  }
}
