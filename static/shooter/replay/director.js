// Makes each frame's scene from a replay, as `net/seat.js` does from a live match.
import { planOf } from '../draw/topdown/plan.js';
import { Sight, sightRange } from '../draw/topdown/sight.js';
import { isOwnShot } from '../net/events.js';
import { poseAt, sceneTracer, entitiesAt } from '../net/interp.js';
import { Presence } from '../net/presence.js';
import { sameTeam, teamOf } from '../net/teams.js';
import { tickMilliseconds, weaponSpec } from '../net/units.js';
import { hitsFelt, soundsHeard } from './hearing.js';
import { momentOf } from './snapshots.js';

/** @import { ReplayFrame } from '../net/records.js' */
/** @import { Scene, SceneBody } from '../scene.js' */
/** @import { Replay } from './file.js' */
/** @import { Playback } from './playback.js' */

/** The scene's clock leaps this far at a jump, so that every tracer, mark and sound from before it has expired. */
const LEAP_MILLISECONDS = 60_000;
/** Long enough for bodies to have faded in. */
const SETTLE_MILLISECONDS = 500;
/** How long the view stays with the fallen before it passes to their killer. */
const MOURNING_SECONDS = 1.2;

export class Director {
  #replay;
  #presence;
  #sight;
  /** The scene's clock. It keeps the replay's pace, and never runs backwards. */
  #now = 0;
  #shown = { tick: 0, jumps: -1, seat: -1 };

  /** @param {Replay} replay */
  constructor(replay) {
    this.#replay = replay;
    this.#presence = new Presence(replay.header.rules);
    this.#sight = new Sight(planOf(replay.header));
  }

  /**
   * @param {Playback} playback
   * @param {number} elapsed Real milliseconds since the last frame.
   * @returns {{ scene: Scene, frame: ReplayFrame }}
   */
  shoot(playback, elapsed) {
    const { header } = this.#replay;
    const { map, rules } = header;
    const { tick, jumps } = playback;
    const span = this.#replay.at(tick);
    const frame = span.from;
    const seat = this.#eyesFor(playback, frame);
    const moment = momentOf(span, seat, header);
    const view = moment.from;

    const jumped = jumps !== this.#shown.jumps;
    const since = jumped ? tick : this.#shown.tick;
    this.#now += jumped ? LEAP_MILLISECONDS : (tick - since) * tickMilliseconds(rules);
    const now = this.#now;
    if (jumped || seat !== this.#shown.seat) {
      this.#presence.clear();
      this.#presence.at(moment, now - SETTLE_MILLISECONDS);
    }
    this.#shown = { tick, jumps, seat };

    const { noises, bullets, strikes } = this.#replay.eventsBetween(since, tick);
    for (const shot of noises) if (shot.noise === 'shot' && shot.seat !== null) this.#presence.shot(shot.seat, now);
    const sounds = soundsHeard(noises, frame.poses, seat, rules);
    const { x, y, yaw, vx, vy } = poseAt(view.me, moment.to.me, moment, rules);
    const zoom = view.me.zoomed ? weaponSpec(rules, view.me.weapon).zoom_percent / 100 : 1;
    /** @type {Scene} */
    const scene = {
      now,
      elapsed,
      seat,
      map,
      rules,
      view,
      eye: { x, y, yaw, speed: playback.paused ? 0 : Math.hypot(vx, vy), zoom, foe: teamOf(view, seat) !== 0 },
      bodies: this.#presence.at(moment, now).bodies,
      outlines: [],
      things: entitiesAt(moment, view, rules).filter(({ age, life }) => age <= life),
      fired: sounds.find((sound) => isOwnShot(sound, view))?.weapon ?? null,
      sounds: sounds.filter((sound) => !isOwnShot(sound, view)),
      tracers: bullets.map((bullet) => sceneTracer(bullet, rules)),
      hits: hitsFelt(strikes, frame.poses, seat),
      callouts: [],
    };
    // A team keeps one colour, whoever is being watched.
    for (const body of scene.bodies) body.friendly = teamOf(view, body.seat) === 0;
    if (playback.view !== 'map') this.#hideUnseen(scene, playback.xRay);
    return { scene, frame };
  }

  /**
   * The chosen seat; once they have fallen, their killer, and so on.
   * @param {Playback} playback @param {ReplayFrame} frame
   */
  #eyesFor({ seat, round, tick }, { players }) {
    const mourned = tick - MOURNING_SECONDS * this.#replay.header.rules.ticks_per_second;
    const passed = new Set();
    for (let eyes = seat; !passed.has(eyes);) {
      const death = round.kills.findLast((kill) => kill.victim === eyes && kill.tick <= tick);
      if (players[eyes].alive || !death || death.tick > mourned) return eyes;
      passed.add(eyes);
      eyes = death.killer ?? eyes;
    }
    return players.find(({ alive }) => alive)?.seat ?? seat;
  }

  /** Foes out of sight become silhouettes, or go. @param {Scene} scene @param {boolean} xRay */
  #hideUnseen(scene, xRay) {
    const { eye, rules } = scene;
    const range = sightRange(scene);
    const radius = rules.physics.radius / rules.unit;
    this.#sight.standAt(eye, scene.things);
    const isSeen = (/** @type {SceneBody} */ { x, y }) => {
      const [distance, angle] = [Math.hypot(x - eye.x, y - eye.y), Math.atan2(y - eye.y, x - eye.x)];
      const edges = [0, -1, 1].map((side) => angle + Math.atan2(side * radius, distance));
      return edges.some((edge) => this.#sight.reach(Math.cos(edge), Math.sin(edge), range) >= distance - radius);
    };
    scene.bodies = scene.bodies.filter((body) => {
      body.hidden = !sameTeam(scene.view, body.seat, scene.seat) && !isSeen(body);
      return !body.hidden || (body.action !== 'dead' && (xRay || body.revealed));
    });
  }
}
