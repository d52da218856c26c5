// Decides which sounds play in each frame, from the scene's events and from what has changed since the last frame.
import { teamOf } from '../net/teams.js';
import { beepsSoFar } from '../fuse.js';
import { CENTRE, elevate, elevationPitch, spatialiseBearing, spatialisePoint } from './spatial.js';
/** @import { Placement } from '../../shared/mixer.js' */
/** @import { Hit, Snapshot, Sound } from '../net/records.js' */
/** @import { Scene } from '../scene.js' */

/** @typedef {(name: string, placement?: Placement, pitch?: number) => void} Play */

/** After a longer gap between frames, such as a hidden tab, nothing is played for what was missed. */
const STALE_MILLISECONDS = 1000;
/** Quieter than enemies' footsteps, which are the ones that matter. */
const STEP_GAIN = { own: 0.3, friend: 0.5 };
/** How far a sound from above or below is shifted. A gun is shifted less, so that it is still known by its sound. */
const ELEVATION_SEMITONES = { footfall: 4, other: 2.5 };
/** Bullet impacts are heard within this many units. */
const IMPACT_RANGE = 110;
const COUNTDOWN_SECONDS = 3;
/** Each kill in a life is confirmed a step further up this scale, in semitones. */
const KILL_SCALE = [0, 2, 4, 7, 12];

export class SoundTriggers {
  #play;
  #random;
  /** @type {ReturnType<typeof audibleState> | null} */
  #before = null;
  #kills = 0;

  /** @param {Play} play @param {() => number} random From 0 to 1. */
  constructor(play, random) {
    this.#play = play;
    this.#random = random;
  }

  /** @param {Scene} scene */
  update(scene) {
    const [before, now] = [this.#before, audibleState(scene)];
    this.#before = now;
    if (before?.round !== now.round || now.action === 'dead') this.#kills = 0;
    if (!before || now.time - before.time > STALE_MILLISECONDS) return;

    if (scene.fired) this.#play(scene.fired, CENTRE, this.#randomPitch(0.03));
    for (const sound of scene.sounds) this.#playSound(sound, scene);
    for (const hit of scene.hits) this.#playHit(hit, scene);
    for (const tracer of scene.tracers) {
      const isNear = Math.hypot(tracer.x - scene.eye.x, tracer.y - scene.eye.y, tracer.z - scene.eye.z) < IMPACT_RANGE;
      if (isNear && !tracer.flesh) this.#play('impact', spatialisePoint(tracer, scene), this.#randomPitch(0.2));
    }
    if (scene.callouts.some(({ call }) => call === 'ping')) this.#play('ping');
    if (now.seat === before.seat && now.round === before.round) this.#playBodyChanges(before, now);
    this.#playSpikeChanges(before, now, scene);
    if (now.phase !== before.phase) this.#playPhaseChange(scene.view);
    else if (now.phase === 'buy' && now.seconds < before.seconds && now.seconds <= COUNTDOWN_SECONDS)
      this.#play('count');
  }

  /** Varies the pitch, so that repeated shots and footsteps do not sound identical. @param {number} amount */
  #randomPitch(amount) {
    return 1 + (this.#random() * 2 - 1) * amount;
  }

  /** @param {Sound} sound @param {Scene} scene */
  #playSound({ noise, bearing, band, elevation, seat, weapon, ability }, scene) {
    const isOwn = seat === scene.view.me.seat;
    const body = scene.bodies.find((body) => body.seat === seat);
    const level = isOwn
      ? CENTRE
      : body
        ? spatialisePoint(body, scene)
        : spatialiseBearing(bearing, band, scene.eye.yaw);
    const placement = elevate(level, elevation);
    const isFootfall = noise === 'step' || noise === 'land';
    const pitch = elevationPitch(elevation, ELEVATION_SEMITONES[isFootfall ? 'footfall' : 'other']);
    if (isFootfall) {
      const gain = placement.gain * (isOwn ? STEP_GAIN.own : body?.friendly ? STEP_GAIN.friend : 1);
      this.#play(noise, { ...placement, gain }, pitch * this.#randomPitch(0.05));
    } else if (noise === 'shot') {
      this.#play(weapon ?? 'turret', placement, pitch * this.#randomPitch(0.03));
    } else if (noise !== 'cast' && noise !== 'burst') {
      this.#play(noise, placement, pitch);
    } else if (ability) {
      this.#play(`${noise} ${ability}`, placement, pitch);
    }
  }

  /** @param {Hit} hit @param {Scene} scene */
  #playHit({ bearing, zone, fatal }, { eye }) {
    if (bearing !== null) {
      const { pan, filters } = spatialiseBearing(bearing, 'near', eye.yaw);
      this.#play('hurt', { ...CENTRE, pan, filters }, this.#randomPitch(0.08));
      if (fatal) this.#play('death');
      return;
    }
    this.#play(zone === 'head' ? 'headShot' : 'hit');
    if (fatal) this.#play('kill', CENTRE, 2 ** (KILL_SCALE[Math.min(this.#kills++, KILL_SCALE.length - 1)] / 12));
  }

  /** @param {ReturnType<typeof audibleState>} before @param {ReturnType<typeof audibleState>} now */
  #playBodyChanges(before, now) {
    if (now.action === 'dead') return;
    if (now.weapon !== before.weapon) this.#play(now.weapon === 'knife' ? 'unsheathe' : 'equip');
    else if (before.action === 'reload' && now.magazine > before.magazine) this.#play('loaded');
    if (now.zoomed && !before.zoomed) this.#play('zoom');
    if (now.ultimate && !before.ultimate) this.#play('ultimate');
    if (now.health > before.health && before.action !== 'dead') this.#play('healed');
    if (now.nearsighted && !before.nearsighted) this.#play('eclipsed');
    if (now.blindSeconds > before.blindSeconds) this.#play('ring', { ...CENTRE, gain: Math.min(1, now.blindSeconds) });
  }

  /** @param {ReturnType<typeof audibleState>} before @param {ReturnType<typeof audibleState>} now @param {Scene} scene */
  #playSpikeChanges(before, now, scene) {
    if (now.spike === before.spike && now.beeps <= before.beeps) return;
    const { spike } = scene.view;
    const placement = spatialisePoint({ x: spike.x / scene.rules.unit, y: spike.y / scene.rules.unit }, scene);
    if (now.spike === before.spike) this.#play('beep', placement);
    else if (now.spike === 'exploded') this.#play('blast', { ...placement, gain: Math.max(0.7, placement.gain) });
    else if (now.spike === 'planted' || now.spike === 'defused') this.#play(now.spike);
  }

  /** @param {Snapshot} view */
  #playPhaseChange(view) {
    const { round, me } = view;
    const won = round.winner === teamOf(view, me.seat);
    if (round.phase === 'buy') this.#play('prepare');
    if (round.phase === 'live') this.#play('start');
    if (round.phase === 'over') this.#play(won ? 'win' : 'loss');
    if (round.phase === 'result') this.#play(won ? 'victory' : 'defeat');
  }
}

/** The state whose changes trigger a sound. @param {Scene} scene */
function audibleState({ now, rules, view: { me, round, spike, kit } }) {
  return {
    time: now,
    round: round.number,
    phase: round.phase,
    seconds: Math.ceil(round.clock / rules.ticks_per_second),
    beeps: round.phase === 'planted' ? Math.floor(beepsSoFar(round, rules)) : 0,
    spike: spike.state,
    seat: me.seat,
    action: me.action,
    weapon: me.weapon,
    magazine: me.magazine,
    health: me.health,
    nearsighted: me.nearsighted > 0,
    zoomed: me.zoomed,
    blindSeconds: me.blind / rules.ticks_per_second,
    ultimate: kit.some(({ key, ready }) => key === 'x' && ready),
  };
}
