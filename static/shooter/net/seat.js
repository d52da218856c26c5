// One seat in one match: snapshots and intent go in, and commands and scenes come out.
import { clamp } from '../numbers.js';
import { CommandClock, noPresses, steeringOf } from './commands.js';
import { Events, isOwnShot } from './events.js';
import { poseAt, entitiesAt } from './interp.js';
import { Prediction } from './predict.js';
import { Presence } from './presence.js';
import { Timeline } from './timeline.js';
import { Trigger } from './trigger.js';
import { tickMilliseconds, toRadians, weaponSpec } from './units.js';

/** @import { Eye, Intent, Scene } from '../scene.js' */
/** @import { GameMap, Rules } from './messages.js' */
/** @import { Meters } from './meters.js' */
/** @import { Snapshot } from './records.js' */
/** @import { Moment } from './timeline.js' */
/** @import { Uplink } from './uplink.js' */

/** With no word from the server, the body runs on for this long and then holds. */
const RUN_ON_MILLISECONDS = 250;
/** After this long, what is pressed is dropped, and does not go off when the link comes back. */
const PRESS_PATIENCE_MILLISECONDS = 1000;
/** A longer wait for a frame means that the tab was hidden. */
const MAX_FRAME_MILLISECONDS = 500;
const MAX_ELAPSED_MILLISECONDS = 100;

export class Seat {
  #seat;
  #map;
  #rules;
  #uplink;
  #meters;
  #timeline;
  #clock;
  #trigger;
  #presence;
  #events;
  #newest;
  /** The snapshot that the last frame was made from. @type {Snapshot | null} */
  #shown = null;
  /** @type {Eye | null} */
  #eye = null;
  #heardAt = 0;
  #framedAt = 0;
  /** The server's look, when it is news. @type {number | null} */
  #newYaw;

  /**
   * @param {{ seat: number, map: GameMap, rules: Rules }} hello
   * @param {Snapshot} first To be passed to `receive` as well.
   * @param {Uplink} uplink
   * @param {Meters} meters
   */
  constructor({ seat, map, rules }, first, uplink, meters) {
    this.#seat = seat;
    this.#map = map;
    this.#rules = rules;
    this.#uplink = uplink;
    this.#meters = meters;
    this.#newest = first;
    this.#newYaw = first.me.yaw;
    this.#timeline = new Timeline(tickMilliseconds(rules));
    this.#clock = new CommandClock(rules);
    this.#trigger = new Trigger(rules);
    this.#presence = new Presence(rules);
    this.#events = new Events(rules);
    this.prediction = new Prediction(map, rules);
  }

  /**
   * @param {Snapshot} snapshot
   * @param {number} now
   */
  receive(snapshot, now) {
    const { me, link, sounds } = snapshot;
    const answered = this.#uplink.answered(link.sequence);
    if (answered) this.#meters.roundTrips.note(now, now - answered.sentAt);
    this.#timeline.add(snapshot, now);
    // Only this snapshot has the new look: commands that are already on their way write over it.
    if (me.seat !== this.#newest.me.seat || me.spawns !== this.#newest.me.spawns) {
      this.#newYaw = me.yaw;
      this.#timeline.cut();
      this.#presence.clear();
    }
    const shot = sounds.some((sound) => isOwnShot(sound, snapshot));
    this.#events.add(snapshot, now, shot && !this.#trigger.wasGuessed());
    this.#newest = snapshot;
    this.#heardAt = now;
  }

  /**
   * @param {number} now
   * @param {Intent} intent
   * @param {boolean} connected
   * @returns {Scene}
   */
  frame(now, intent, connected) {
    const view = this.#newest;
    const rules = this.#rules;
    const driving = view.link.control === 'you';
    const elapsed = this.#shown ? Math.max(0, now - this.#framedAt) : 0;
    const wasHidden = elapsed > MAX_FRAME_MILLISECONDS;
    if (wasHidden) this.#presence.clear();

    const drawnBefore = this.#timeline.drawn;
    const moment = this.#timeline.advance(now, elapsed);
    this.#meters.interpolationDelay = this.#timeline.delay * tickMilliseconds(rules);
    const followed = driving ? null : this.#followedEye(moment);
    if (followed) intent.yaw = followed.yaw;
    else this.#takeAnswer(now, elapsed, intent);
    this.#newYaw = null;

    const events = this.#events.take(now);
    const silence = connected ? now - this.#heardAt : Infinity;
    if (silence > PRESS_PATIENCE_MILLISECONDS) Object.assign(intent.presses, noPresses());
    if (silence <= RUN_ON_MILLISECONDS) {
      this.#clock.advance(elapsed, intent, this.#shown ? drawnBefore : this.#timeline.drawn);
      if (this.#sendCommands(now, intent)) events.fired = view.me.weapon;
    }

    for (const { noise, seat } of events.sounds) if (noise === 'shot' && seat !== null) this.#presence.shot(seat, now);
    const { bodies, outlines, restarted } = this.#presence.at(moment, now);
    for (let count = 0; count < restarted; count++) this.#meters.restarted.note(now);

    this.#eye = followed ?? this.#drivenEye(intent);
    this.#shown = view;
    this.#framedAt = now;
    return {
      now,
      elapsed: clamp(elapsed, 0, MAX_ELAPSED_MILLISECONDS),
      seat: this.#seat,
      map: this.#map,
      rules,
      view,
      eye: this.#eye,
      bodies,
      outlines,
      things: entitiesAt(moment, view, rules),
      ...events,
    };
  }

  /**
   * Brings the look and the predicted body into line with the newest snapshot.
   * @param {number} now
   * @param {number} elapsed
   * @param {Intent} intent
   */
  #takeAnswer(now, elapsed, intent) {
    const [view, shown, eye] = [this.#newest, this.#shown, this.#eye];
    const { unanswered } = this.#uplink;
    if (this.#newYaw !== null) {
      intent.yaw = toRadians(this.#newYaw);
      if (shown) this.#meters.repointed.note(now);
    }
    this.prediction.fade(elapsed);
    if (view === shown) return;

    if (!shown || !eye || shown.me.seat !== view.me.seat || shown.me.warps !== view.me.warps) {
      this.prediction.restart(view, unanswered);
    } else if (shown.link.control !== 'you') {
      this.prediction.restart(view, unanswered);
      this.prediction.slideFrom({ x: eye.x * this.#rules.unit, y: eye.y * this.#rules.unit });
    } else if (!this.prediction.reconcile(view, unanswered)) {
      this.#meters.corrected.note(now);
    }
  }

  /**
   * @param {number} now
   * @param {Intent} intent
   * @returns {boolean} Whether one of them fires the gun.
   */
  #sendCommands(now, intent) {
    let fired = false;
    for (let command; (command = this.#clock.take(intent, this.#timeline.drawn));) {
      this.#uplink.command(command, now);
      this.prediction.step(command);
      if (this.#trigger.fires(this.#newest, this.#uplink.unanswered)) fired = true;
    }
    return fired;
  }

  /**
   * @param {Intent} intent
   * @returns {Eye}
   */
  #drivenEye(intent) {
    const { unit, ticks_per_second } = this.#rules;
    const { position, speed } = this.prediction.shown(this.#clock.progress, steeringOf(intent));
    return {
      x: position.x / unit,
      y: position.y / unit,
      yaw: intent.yaw,
      speed: (speed * ticks_per_second) / unit,
      zoom: this.#magnification(intent.zoom && this.#newest.me.action === 'idle'),
    };
  }

  /**
   * @param {Moment} moment
   * @returns {Eye}
   */
  #followedEye(moment) {
    const { me } = this.#newest;
    // The server's body died a round trip behind the one on screen, and going back to it would be a jolt.
    if (this.#eye && me.action === 'dead' && me.seat === this.#shown?.me.seat)
      return { ...this.#eye, speed: 0, zoom: 1 };
    const { x, y, yaw, vx, vy } = poseAt(moment.from.me, moment.to.me, moment, this.#rules);
    return { x, y, yaw, speed: Math.hypot(vx, vy), zoom: this.#magnification(me.zoomed) };
  }

  /** @param {boolean} zoomed */
  #magnification(zoomed) {
    return zoomed ? weaponSpec(this.#rules, this.#newest.me.weapon).zoom_percent / 100 : 1;
  }
}
