// The range's words: what each drill is, and what the lesson says at each step.
import { abilitySpec } from '../logic/match-info.js';
import { key, pluralise, richText } from '../logic/text.js';

/** @import { DrillKind, LessonStatus, LessonStep } from '../../net/messages.js' */
/** @import { Scene } from '../../scene.js' */
/** @import { RichText } from '../logic/text.js' */

/** @type {Record<DrillKind, { name: string, summary: string }>} */
export const DRILLS = {
  flicks: { name: 'Flicks', summary: 'One target at a time, high and low' },
  strafing: { name: 'Strafing', summary: 'Targets that dodge from side to side' },
};

/** @typedef {{ lesson: LessonStatus, scene: Scene, touch: boolean, topDown: boolean }} Situation */

/**
 * In the lesson's order. `how` is what to do now, and `why` is what it is for in a match.
 * @type {Record<Exclude<LessonStep, 'finished'>, { title: string, how(now: Situation): RichText, why: string }>}
 */
export const STEPS = {
  move: {
    title: 'Move',
    how: ({ touch }) =>
      touch
        ? richText`Go to the marker with the left stick.`
        : richText`Go to the marker with ${key('forward')}${key('left')}${key('back')}${key('right')}. The mouse turns you.`,
    why: 'Enemies hear you run, but not walk.',
  },
  shoot: {
    title: 'Stop and shoot',
    how({ lesson, touch, topDown }) {
      if (lesson.fired_moving) return richText`You were moving, so that shot scattered. Let go first, then fire.`;
      const dummies = `${lesson.kills_left} more`;
      if (!touch) return richText`Stand still, aim at the dummy and ${key('fire')} to fire. Kill ${dummies}.`;
      const fire = topDown ? 'Push the right stick to its rim to fire' : 'Drag to aim, and tap Fire';
      return richText`Stand still. ${fire}. Kill ${dummies}.`;
    },
    why: 'Shots scatter while you run. One headshot from this rifle kills.',
  },
  crouch: {
    title: 'Crouch',
    how: ({ touch }) =>
      touch
        ? richText`Go to the low wall, and tap the ringed button to crouch.`
        : richText`Go to the low wall, and crouch behind it with ${key('crouch')}.`,
    why: 'Crouching hides you behind low cover, and steadies your aim.',
  },
  cast: {
    title: 'Cast an ability',
    how({ scene: { rules, view }, touch }) {
      const { name } = abilitySpec(rules, view.kit[0].ability);
      const stand = view.me.crouched ? 'Tap crouch again to stand. ' : '';
      return touch
        ? richText`${stand}Drag the ${name} button to aim, and let go to cast.`
        : richText`Hold ${key('abilityC')} to aim ${name}, and let go to cast.`;
    },
    why: 'Each agent has four abilities. Here they are all free.',
  },
  plant: {
    title: 'Plant the spike',
    how: () => richText`Follow the marker to the site, then hold ${key('interact')} until the bar fills.`,
    why: 'Attackers win the round if the spike goes off.',
  },
  defuse: {
    title: 'Defuse it',
    how: () => richText`Now you defend. Stand by the spike, and hold ${key('interact')} until the bar fills.`,
    why: 'Let go after halfway, and that half is kept.',
  },
};

/** A whole percentage. @type {(part: number, whole: number) => string} */
export const percent = (part, whole) => `${whole ? Math.round((100 * part) / whole) : 0}%`;

/** What a dummy has taken so far. @type {(hits: number, damage: number, seconds: number) => string} */
export const damageReport = (hits, damage, seconds) =>
  `${damage} in ${pluralise(hits, 'hit')}${seconds > 0 ? ` · ${seconds.toFixed(2)} s` : ''}`;
