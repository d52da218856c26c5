// The local player in one match: snapshots and input go in, and commands and scenes come out.
import { clamp } from '../numbers.js';
import { CommandClock, noPresses, steeringOf } from './commands.js';
import { EventQueue, isOwnShot } from './event-queue.js';
import { poseAt, entitiesAt } from './interp.js';
import { Prediction } from './predict.js';
import { Presence } from './presence.js';
import { SnapshotBuffer } from './snapshot-buffer.js';
import { FirePrediction } from './fire-prediction.js';
import { tickMilliseconds, toRadians, weaponSpec } from './units.js';

/** @import { Eye, Intent, Scene } from '../scene.js' */
/** @import { GameMap, Rules } from './messages.js' */
/** @import { NetStats } from './net-stats.js' */
/** @import { Snapshot } from './records.js' */
/** @import { Interpolation } from './snapshot-buffer.js' */
/** @import { Uplink } from './uplink.js' */

/** Without snapshots, prediction continues for this long, and then the player stops. */
const MAX_PREDICTION_MILLISECONDS = 250;
/** After this long without snapshots, key presses are dropped, so that they do not fire on reconnection. */
const INPUT_EXPIRY_MILLISECONDS = 1000;
/** A longer gap between frames means that the tab was hidden. */
const MAX_FRAME_MILLISECONDS = 500;
const MAX_ELAPSED_MILLISECONDS = 100;

export class LocalPlayer {
  #seat;
  #map;
  #rules;
  #uplink;
  #stats;
  #snapshots;
  #clock;
  #firePrediction;
  #presence;
  #events;
  #newest;
  /** The snapshot that the last frame was made from. @type {Snapshot | null} */
  #shown = null;
  /** @type {Eye | null} */
  #eye = null;
  #lastSnapshotAt = 0;
  #lastFrameAt = 0;
  /**
   * A view angle that the server has forced, at a spawn or a change of body, and that has not been applied yet.
   * @type {number | null}
   */
  #newYaw;

  /**
   * @param {{ seat: number, map: GameMap, rules: Rules }} hello
   * @param {Snapshot} first To be passed to `receive` as well.
   * @param {Uplink} uplink
   * @param {NetStats} stats
   */
  constructor({ seat, map, rules }, first, uplink, stats) {
    this.#seat = seat;
    this.#map = map;
    this.#rules = rules;
    this.#uplink = uplink;
    this.#stats = stats;
    this.#newest = first;
    this.#newYaw = first.me.yaw;
    this.#snapshots = new SnapshotBuffer(tickMilliseconds(rules));
    this.#clock = new CommandClock(rules);
    this.#firePrediction = new FirePrediction(rules);
    this.#presence = new Presence(rules);
    this.#events = new EventQueue(rules);
    this.prediction = new Prediction(map, rules);
  }

  /**
   * @param {Snapshot} snapshot
   * @param {number} now
   */
  receive(snapshot, now) {
    const { me, link, sounds } = snapshot;
    const acknowledged = this.#uplink.acknowledge(link.sequence);
    if (acknowledged) this.#stats.roundTrips.add(now, now - acknowledged.sentAt);
    this.#snapshots.add(snapshot, now);
    // Only this snapshot has the forced angle: commands that are already in flight will overwrite it.
    if (me.seat !== this.#newest.me.seat || me.spawns !== this.#newest.me.spawns) {
      this.#newYaw = me.yaw;
      this.#snapshots.discardOld();
      this.#presence.clear();
    }
    const shot = sounds.some((sound) => isOwnShot(sound, snapshot));
    this.#events.add(snapshot, now, shot && !this.#firePrediction.confirmShot());
    this.#newest = snapshot;
    this.#lastSnapshotAt = now;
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
    const isInControl = view.link.control === 'you';
    const elapsed = this.#shown ? Math.max(0, now - this.#lastFrameAt) : 0;
    const wasHidden = elapsed > MAX_FRAME_MILLISECONDS;
    if (wasHidden) this.#presence.clear();

    const drawnBefore = this.#snapshots.drawn;
    const interpolation = this.#snapshots.advance(now, elapsed);
    this.#stats.interpolationDelay = this.#snapshots.delay * tickMilliseconds(rules);
    const followed = isInControl ? null : this.#followedEye(interpolation);
    if (followed) intent.yaw = followed.yaw;
    else this.#reconcile(now, elapsed, intent);
    this.#newYaw = null;

    const events = this.#events.take(now);
    const silence = connected ? now - this.#lastSnapshotAt : Infinity;
    if (silence > INPUT_EXPIRY_MILLISECONDS) Object.assign(intent.presses, noPresses());
    if (silence <= MAX_PREDICTION_MILLISECONDS) {
      this.#clock.advance(elapsed, intent, this.#shown ? drawnBefore : this.#snapshots.drawn);
      if (this.#sendCommands(now, intent)) events.fired = view.me.weapon;
    }

    for (const { noise, seat } of events.sounds) if (noise === 'shot' && seat !== null) this.#presence.shot(seat, now);
    const { bodies, outlines, restarted } = this.#presence.at(interpolation, now);
    for (let count = 0; count < restarted; count++) this.#stats.restarted.add(now);

    this.#eye = followed ?? this.#predictedEye(intent);
    this.#shown = view;
    this.#lastFrameAt = now;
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
      entities: entitiesAt(interpolation, view, rules),
      ...events,
    };
  }

  /**
   * Server reconciliation: corrects the view angle and the predicted position from the newest snapshot.
   * @param {number} now
   * @param {number} elapsed
   * @param {Intent} intent
   */
  #reconcile(now, elapsed, intent) {
    const [view, shown, eye] = [this.#newest, this.#shown, this.#eye];
    const { pending } = this.#uplink;
    if (this.#newYaw !== null) {
      intent.yaw = toRadians(this.#newYaw);
      if (shown) this.#stats.repointed.add(now);
    }
    this.prediction.decayError(elapsed);
    if (view === shown) return;

    if (!shown || !eye || shown.me.seat !== view.me.seat || shown.me.warps !== view.me.warps) {
      this.prediction.restart(view, pending);
    } else if (shown.link.control !== 'you') {
      this.prediction.restart(view, pending);
      this.prediction.smoothFrom({ x: eye.x * this.#rules.unit, y: eye.y * this.#rules.unit });
    } else if (!this.prediction.reconcile(view, pending)) {
      this.#stats.corrected.add(now);
    }
  }

  /**
   * @param {number} now
   * @param {Intent} intent
   * @returns {boolean} Whether one of them fires the gun.
   */
  #sendCommands(now, intent) {
    let fired = false;
    for (let command; (command = this.#clock.take(intent, this.#snapshots.drawn));) {
      this.#uplink.command(command, now);
      this.prediction.step(command);
      if (this.#firePrediction.fires(this.#newest, this.#uplink.pending)) fired = true;
    }
    return fired;
  }

  /**
   * @param {Intent} intent
   * @returns {Eye}
   */
  #predictedEye(intent) {
    const { unit, ticks_per_second } = this.#rules;
    const { position, speed } = this.prediction.drawnState(this.#clock.progress, steeringOf(intent));
    return {
      x: position.x / unit,
      y: position.y / unit,
      z: 32,
      feet: 0,
      pitch: 0,
      crouch: 0,
      airborne: false,
      yaw: intent.yaw,
      speed: (speed * ticks_per_second) / unit,
      zoom: this.#magnification(intent.zoom && this.#newest.me.action === 'idle'),
    };
  }

  /**
   * @param {Interpolation} interpolation
   * @returns {Eye}
   */
  #followedEye(interpolation) {
    const { me } = this.#newest;
    // The server's position at death is a round trip behind the predicted one, so stay put instead of snapping back.
    if (this.#eye && me.action === 'dead' && me.seat === this.#shown?.me.seat)
      return { ...this.#eye, speed: 0, zoom: 1 };
    const { x, y, yaw, vx, vy } = poseAt(interpolation.from.me, interpolation.to.me, interpolation, this.#rules);
    return {
      x,
      y,
      z: 32,
      feet: 0,
      pitch: 0,
      crouch: 0,
      airborne: false,
      yaw,
      speed: Math.hypot(vx, vy),
      zoom: this.#magnification(me.zoomed),
    };
  }

  /** @param {boolean} zoomed */
  #magnification(zoomed) {
    return zoomed ? weaponSpec(this.#rules, this.#newest.me.weapon).zoom_percent / 100 : 1;
  }
}
