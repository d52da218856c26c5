// The player's own body, for the top-down view. The scene has none, since first person never draws it.
/** @import { Scene, SceneBody } from '../../scene.js' */

export class OwnBody {
  /** @type {SceneBody} */
  #body = {
    x: 0,
    y: 0,
    z: 0,
    yaw: 0,
    pitch: 0,
    crouch: 0,
    airborne: false,
    action: 'idle',
    weapon: 'knife',
    agent: 'ember',
    seat: 0,
    health: 100,
    friendly: true,
    blind: false,
    revealed: false,
    hidden: false,
    protected: false,
    speed: 0,
    heading: 0,
    walked: 0,
    actionAge: Infinity,
    shotAge: Infinity,
    landedAge: Infinity,
    opacity: 1,
    scale: 1,
  };

  /** @param {Scene} scene */
  follow({ eye, elapsed, fired, view: { me } }) {
    const body = this.#body;
    body.x = eye.x;
    body.y = eye.y;
    body.z = eye.feet;
    body.yaw = eye.yaw;
    body.crouch = eye.crouch;
    body.airborne = eye.airborne;
    body.friendly = !eye.isEnemyTeam;
    body.speed = eye.speed;
    body.heading = Math.atan2(me.vy, me.vx);
    body.walked += (eye.speed * elapsed) / 1000;
    body.shotAge = fired ? 0 : body.shotAge + elapsed;
    body.actionAge = body.action === me.action ? body.actionAge + elapsed : 0;
    body.action = me.action;
    body.weapon = me.weapon;
    body.agent = me.agent;
    body.seat = me.seat;
    body.health = me.health;
    body.revealed = me.revealed;
    body.protected = me.protected > 0;
    return body;
  }
}
