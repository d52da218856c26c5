// A button for each round, and under them a slider through the round being watched, marked with what happened in it.
import { button, div, element, fill, span, whenChanged } from '../../shared/dom.js';
import { icon } from '../hud/icons.js';
import { clockText } from '../hud/logic/phrase.js';
import { teamOf } from '../net/units.js';

/** @import { Playback } from './playback.js' */
/** @import { Header, RoundResult } from './replay.js' */

/** @param {number} team */
export const toneOf = (team) => (team === 0 ? 'friend' : 'foe');

/** @param {Header} header @param {Playback} playback */
function roundButtons({ rounds, rules }, playback) {
  return rounds.map((round) => {
    const { number, winner, reason } = round;
    const title = `Round ${number}: Team ${winner + 1} won. ${rules.reasons[reason]}`;
    const marks = {
      title,
      'aria-label': title,
      'data-tone': toneOf(winner),
      'data-half': number === rules.rounds_in_half,
    };
    return button(marks, () => playback.toRound(round), span('', number), icon(reason));
  });
}

/** @param {RoundResult} round @param {Header} header @param {Playback} playback */
function marksOf({ kills, plant, defuse, live_tick, end_tick }, { players }, playback) {
  const [first, last] = playback.roundSpan;
  /** @type {(node: HTMLElement, tick: number, until?: number) => HTMLElement} */
  const placed = (node, tick, until) => {
    node.style.left = `${(100 * (tick - first)) / (last - first)}%`;
    if (until) node.style.width = `${(100 * (until - tick)) / (last - first)}%`;
    return node;
  };
  /** @type {(title: string, tone: string, picture: Parameters<typeof icon>[0], go: () => void) => HTMLElement} */
  const mark = (title, tone, picture, go) =>
    button({ title, 'aria-label': title, 'data-tone': tone }, go, icon(picture));
  /** @type {(deed: RoundResult['plant'], verb: string, picture: 'spike' | 'defuse') => HTMLElement | null} */
  const deedMark = (deed, verb, picture) => {
    if (!deed) return null;
    const go = () => playback.toMoment(deed.tick, deed.seat);
    return placed(mark(`${players[deed.seat].name} ${verb} the spike`, 'spike', picture, go), deed.tick);
  };
  const killMarks = kills.map((kill) => {
    const { killer, victim, cause, tick } = kill;
    const title = `${killer === null ? 'The spike' : `${players[killer].name}’s ${cause}`} killed ${players[victim].name}`;
    return placed(
      mark(title, toneOf(1 - teamOf(victim)), 'elimination', () => playback.toKill(kill)),
      tick,
    );
  });
  return [
    placed(span('stretch'), live_tick, end_tick),
    plant && placed(span('stretch fuse'), plant.tick, end_tick),
    ...killMarks,
    deedMark(plant, 'planted', 'spike'),
    deedMark(defuse, 'defused', 'defuse'),
  ];
}

/** @param {Header} header @param {Playback} playback */
export function timeline(header, playback) {
  const rounds = roundButtons(header, playback);
  const marks = div('marks');
  const slider = element('input', { type: 'range', 'aria-label': 'Moment in this round' });
  const time = span('time-so-far');
  let held = false;
  slider.addEventListener('input', () => playback.seek(slider.valueAsNumber));
  slider.addEventListener('pointerdown', () => (held = true));
  for (const type of ['pointerup', 'pointercancel', 'blur']) addEventListener(type, () => (held = false));

  const showRound = whenChanged((/** @type {number} */ number) => {
    [slider.min, slider.max] = playback.roundSpan.map(String);
    rounds.forEach((node, index) => node.setAttribute('aria-current', String(index + 1 === number)));
    fill(marks, ...marksOf(playback.round, header, playback));
  });
  const showTick = whenChanged((/** @type {number} */ tick) => (slider.valueAsNumber = tick));
  const showTime = whenChanged((/** @type {number} */ seconds) => {
    slider.ariaValueText = time.textContent = clockText(seconds);
  });
  return {
    rounds: div({ class: 'rounds', role: 'group', 'aria-label': 'Rounds' }, ...rounds),
    scrubber: div('scrubber', slider, marks),
    time,
    /** The replay waits while the slider is in hand. */
    isHeld: () => held,
    update() {
      showRound(playback.round.number);
      showTick(Math.round(playback.tick));
      showTime(Math.floor(playback.tick / header.rules.ticks_per_second));
    },
  };
}
