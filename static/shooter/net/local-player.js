// The local player in one match: snapshots and input go in, and commands and scenes come out.
import { clamp } from '../numbers.js';
import { CommandClock, noPresses } from './commands.js';
import { EventQueue, isOwnShot } from './event-queue.js';
import { eyeOf, followedEye, magnification } from './eye.js';
import { entitiesAt } from './interp.js';
import { Prediction } from './predict.js';
import { Presence } from './presence.js';
import { NO_KICK, RecoilPrediction } from './recoil.js';
import { SnapshotBuffer } from './snapshot-buffer.js';
import { StallDetector } from './stalls.js';
import { FirePrediction } from './fire-prediction.js';
import { tickMilliseconds, toRadians } from './units.js';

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
  #stalls;
  #snapshots;
  #clock;
  #firePrediction;
  #recoil;
  #presence;
  #events;
  #newest;
  /** The snapshot that the last frame was made from. @type {Snapshot | null} */
  #shown = null;
  /** @type {Eye | null} */
  #eye = null;
  /** The recoil in that eye's angles. */
  #kick = NO_KICK;
  #lastSnapshotAt = 0;
  #lastFrameAt = 0;
  /**
   * A view angle that the server has forced, at a spawn or a change of body, and that has not been applied yet.
   * @type {{ yaw: number, pitch: number } | null}
   */
  #forcedLook;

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
    this.#forcedLook = first.me;
    this.#stalls = new StallDetector(tickMilliseconds(rules), (now, length) => stats.stalls.add(now, length));
    this.#snapshots = new SnapshotBuffer(tickMilliseconds(rules));
    this.#clock = new CommandClock(rules);
    this.#firePrediction = new FirePrediction(rules);
    this.#recoil = new RecoilPrediction(rules);
    this.#presence = new Presence(rules);
    this.#events = new EventQueue(rules);
    this.prediction = new Prediction(map, rules, first.me);
  }

  /**
   * @param {Snapshot} snapshot
   * @param {number} now
   */
  receive(snapshot, now) {
    const { me, link, sounds } = snapshot;
    const run = this.#uplink.acknowledge(link.sequence);
    if (run.length) this.#stats.roundTrips.add(now, now - run[run.length - 1].sentAt);
    this.#stalls.snapshot(link.frame, run, now);
    this.#snapshots.add(snapshot, now);
    // Only this snapshot has the forced angle: commands that are already in flight will overwrite it.
    if (me.seat !== this.#newest.me.seat || me.spawns !== this.#newest.me.spawns) {
      this.#forcedLook = me;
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
    this.#stalls.frame(now);

    const drawnBefore = this.#snapshots.drawn;
    const interpolation = this.#snapshots.advance(now, elapsed);
    this.#stats.interpolationDelay = this.#snapshots.delay * tickMilliseconds(rules);
    const followed = isInControl ? null : this.#followedEye(interpolation, intent);
    if (!followed) this.#reconcile(now, elapsed, intent);
    this.#forcedLook = null;

    const events = this.#events.take(now);
    const silence = connected ? now - this.#lastSnapshotAt : Infinity;
    if (silence > INPUT_EXPIRY_MILLISECONDS) Object.assign(intent.presses, noPresses());
    if (silence <= MAX_PREDICTION_MILLISECONDS) {
      this.#clock.advance(elapsed, intent, this.#shown ? drawnBefore : this.#snapshots.drawn, this.#kick);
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
    if (this.#forcedLook) {
      setLook(intent, toRadians(this.#forcedLook.yaw), toRadians(this.#forcedLook.pitch));
      this.#recoil.restart(NO_KICK);
      if (shown) this.#stats.repointed.add(now);
    }
    this.prediction.decayError(elapsed);
    if (view === shown) return;

    if (!shown || !eye || shown.me.seat !== view.me.seat || shown.me.warps !== view.me.warps) {
      this.prediction.restart(view, pending);
    } else if (shown.link.control !== 'you') {
      this.prediction.restart(view, pending);
      const { unit } = this.#rules;
      this.prediction.smoothFrom({ x: eye.x * unit, y: eye.y * unit, z: eye.feet * unit });
      this.#recoil.restart(this.#kick);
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
    for (let command; (command = this.#clock.take(intent, this.#snapshots.drawn, this.#recoil.next));) {
      this.#uplink.command(command, now);
      this.prediction.step(command);
      const { pending } = this.#uplink;
      if (this.#firePrediction.fires(this.#newest, pending, this.prediction.isCrouched)) fired = true;
      this.#recoil.step(this.#newest, pending, this.#firePrediction.unconfirmed);
    }
    return fired;
  }

  /**
   * @param {Intent} intent
   * @returns {Eye}
   */
  #predictedEye(intent) {
    const rules = this.#rules;
    const { unit, ticks_per_second, physics } = rules;
    const { me } = this.#newest;
    const { progress } = this.#clock;
    const { feet, crouch, airborne, speed } = this.prediction.drawnState(progress, this.#clock.steering(intent));
    const pose = {
      x: feet.x / unit,
      y: feet.y / unit,
      z: feet.z / unit,
      yaw: intent.yaw,
      pitch: intent.pitch ?? 0,
      crouch: crouch / physics.full_crouch,
      airborne,
    };
    this.#kick = intent.pitch === null ? NO_KICK : this.#recoil.drawnKick(progress);
    const zoom = magnification(rules, me.weapon, intent.zoom && me.action === 'idle');
    return eyeOf(pose, this.#kick, { speed: (speed * ticks_per_second) / unit, zoom }, rules);
  }

  /**
   * Also keeps the player's look with the body's, so that taking control does not turn the view.
   * @param {Interpolation} interpolation
   * @param {Intent} intent
   * @returns {Eye}
   */
  #followedEye(interpolation, intent) {
    const { me } = this.#newest;
    // The server's position at death is a round trip behind the predicted one, so stay put instead of snapping back.
    if (this.#eye && me.action === 'dead' && me.seat === this.#shown?.me.seat)
      return { ...this.#eye, speed: 0, zoom: 1 };
    const { eye, kick } = followedEye(interpolation, this.#rules);
    this.#kick = kick;
    setLook(intent, eye.yaw - toRadians(kick.yaw), eye.pitch - toRadians(kick.pitch));
    return eye;
  }
}

/** @type {(intent: Intent, yaw: number, pitch: number) => void} */
function setLook(intent, yaw, pitch) {
  intent.yaw = yaw;
  if (intent.pitch !== null) intent.pitch = pitch;
}
