// Builds each frame's scene from a replay, as `net/local-player.js` does in a live match.
import { isOwnShot } from '../net/event-queue.js';
import { followedEye } from '../net/eye.js';
import { sceneTracer, entitiesAt } from '../net/interp.js';
import { Presence } from '../net/presence.js';
import { isFreeForAll, sameTeam, teamOf } from '../net/teams.js';
import { tickMilliseconds } from '../net/units.js';
import { hitsOf, soundsHeard } from './hearing.js';
import { canSeeBody } from './sight.js';
import { interpolationOf } from './snapshots.js';

/** @import { ReplayFrame } from '../net/records.js' */
/** @import { Scene } from '../scene.js' */
/** @import { FrameStore } from './frame-store.js' */
/** @import { Playback } from './playback.js' */

/** The scene's clock advances this far at a seek, so that every earlier tracer, effect and sound has expired. */
const SEEK_GAP_MILLISECONDS = 60_000;
/** Long enough for bodies to have faded in. */
const FADE_IN_MILLISECONDS = 500;
/** How long the view stays with a dead player before it moves to their killer. */
const DEATH_CAM_SECONDS = 1.2;

export class SceneBuilder {
  #replay;
  #presence;
  /** The scene's clock. It runs at the playback speed, and never backwards. */
  #now = 0;
  #shown = { tick: 0, jumps: -1, seat: -1 };

  /** @param {FrameStore} replay */
  constructor(replay) {
    this.#replay = replay;
    this.#presence = new Presence(replay.header.rules);
  }

  /**
   * @param {Playback} playback
   * @param {number} elapsed Real milliseconds since the last frame.
   * @returns {{ scene: Scene, frame: ReplayFrame }}
   */
  build(playback, elapsed) {
    const { header } = this.#replay;
    const { map, rules } = header;
    const { tick, jumps } = playback;
    const pair = this.#replay.at(tick);
    const frame = pair.from;
    const seat = this.#seatToFollow(playback, frame);
    const interpolation = interpolationOf(pair, seat, header);
    const view = interpolation.from;
    // A team keeps one colour, whoever is being watched. In a free-for-all, only the watched player is a friend.
    const homeTeam = isFreeForAll(view) ? seat : 0;

    const jumped = jumps !== this.#shown.jumps;
    const since = jumped ? tick : this.#shown.tick;
    this.#now += jumped ? SEEK_GAP_MILLISECONDS : (tick - since) * tickMilliseconds(rules);
    const now = this.#now;
    if (jumped || seat !== this.#shown.seat) {
      this.#presence.clear();
      this.#presence.at(interpolation, now - FADE_IN_MILLISECONDS);
    }
    this.#shown = { tick, jumps, seat };

    const { noises, bullets, strikes } = this.#replay.eventsBetween(since, tick);
    for (const shot of noises) if (shot.noise === 'shot' && shot.seat !== null) this.#presence.shot(shot.seat, now);
    const sounds = soundsHeard(noises, frame.poses, seat, rules);
    const { eye } = followedEye(interpolation, rules);
    /** @type {Scene} */
    const scene = {
      now,
      elapsed,
      seat,
      map,
      rules,
      view,
      eye: { ...eye, speed: playback.paused ? 0 : eye.speed, isEnemyTeam: teamOf(view, seat) !== homeTeam },
      bodies: this.#presence.at(interpolation, now).bodies,
      outlines: [],
      entities: entitiesAt(interpolation, view, rules).filter(({ age, life }) => age <= life),
      fired: sounds.find((sound) => isOwnShot(sound, view))?.weapon ?? null,
      sounds: sounds.filter((sound) => !isOwnShot(sound, view)),
      tracers: bullets.map((bullet) => sceneTracer(bullet, rules)),
      hits: hitsOf(strikes, frame.poses, seat),
      callouts: [],
    };
    for (const body of scene.bodies) body.friendly = teamOf(view, body.seat) === homeTeam;
    if (playback.view !== 'map') this.#hideUnseen(scene, playback.xRay);
    return { scene, frame };
  }

  /**
   * The chosen seat; once they are dead, their killer, and so on. In a deathmatch they are back too soon for that.
   * @param {Playback} playback @param {ReplayFrame} frame
   */
  #seatToFollow({ seat, round, tick }, { players }) {
    if (this.#replay.header.mode === 'deathmatch') return seat;
    const deathCamCutoff = tick - DEATH_CAM_SECONDS * this.#replay.header.rules.ticks_per_second;
    const visited = new Set();
    for (let followed = seat; !visited.has(followed);) {
      const death = round.kills.findLast((kill) => kill.victim === followed && kill.tick <= tick);
      if (players[followed].alive || !death || death.tick > deathCamCutoff) return followed;
      visited.add(followed);
      followed = death.killer ?? followed;
    }
    return players.find(({ alive }) => alive)?.seat ?? seat;
  }

  /**
   * Enemies out of sight become silhouettes with x-ray on, and are otherwise removed.
   * @param {Scene} scene @param {boolean} xRay
   */
  #hideUnseen(scene, xRay) {
    scene.bodies = scene.bodies.filter((body) => {
      body.hidden = !sameTeam(scene.view, body.seat, scene.seat) && !canSeeBody(scene, body);
      return !body.hidden || (body.action !== 'dead' && (xRay || body.revealed));
    });
  }
}
