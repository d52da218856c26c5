// What the range's keys and buttons start at each moment. They borrow the keys of Ready and Rebuy, which have no use here.
import { DRILLS } from './wording.js';

/** @import { Activity, PracticeStatus } from '../../net/messages.js' */
/** @typedef {{ action: 'ready' | 'rebuy', label: string, activity: Activity }} Choice */

/** The drill, until it has finished. @param {PracticeStatus | null} practice */
export const activeDrill = (practice) => (practice?.drill?.stage === 'finished' ? null : (practice?.drill ?? null));

/** The lesson, until it has finished. @param {PracticeStatus | null} practice */
export const activeLesson = (practice) => (practice?.lesson?.step === 'finished' ? null : (practice?.lesson ?? null));

/**
 * @param {PracticeStatus | null} practice
 * @returns {Choice[]}
 */
export function choices(practice) {
  /** @type {Choice} */
  const stop = { action: 'rebuy', label: 'Stop', activity: 'free_practice' };
  const drill = activeDrill(practice);
  if (drill) return [{ action: 'ready', label: 'Restart', activity: drill.kind }, stop];
  if (activeLesson(practice)) return [{ action: 'ready', label: 'Skip', activity: 'next_step' }, stop];
  // The key that restarts a drill also repeats it once it has finished.
  const repeated = practice?.drill?.kind ?? 'flicks';
  return /** @type {const} */ (['flicks', 'strafing']).map((kind) => ({
    action: kind === repeated ? 'ready' : 'rebuy',
    label: DRILLS[kind].name,
    activity: kind,
  }));
}

/** @type {(services: import('../state.js').Services, activity: Activity) => void} */
export function start({ session, sounds }, activity) {
  session.request({ type: 'practice', activity });
  sounds.cue('click');
}
