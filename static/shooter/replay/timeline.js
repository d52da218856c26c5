// A button for each round, and under them a slider through the current round.
import { button, div, element, fill, span, whenChanged } from '../../shared/dom.js';
import { icon } from '../hud/icons.js';
import { clockText } from '../hud/logic/text.js';
import { playerNameAt, teamNameIn } from './lineup.js';
import { roundMarkers } from './markers.js';
import { toneOf } from './tone.js';

/** @import { Playback } from './playback.js' */
/** @import { Header } from './replay.js' */

/** @param {Header} header @param {Playback} playback */
function roundButtons(header, playback) {
  const { rounds, rules, mode } = header;
  return rounds.map((round) => {
    const { number, winner, reason } = round;
    if (mode === 'deathmatch') {
      const outcome = `Deathmatch · ${playerNameAt(header, winner, round.end_tick)} won`;
      return button(
        { title: 'From the start', 'data-tone': 'plain' },
        () => playback.toRound(round),
        span('', outcome),
      );
    }
    const title = `Round ${number}: ${teamNameIn(header, winner)} won. ${rules.reasons[reason]}`;
    const markers = {
      title,
      'aria-label': title,
      'data-tone': toneOf(winner),
      'data-half': number === rules.rounds_in_half,
    };
    return button(markers, () => playback.toRound(round), span('', number), icon(reason));
  });
}

/** @param {Header} header @param {Playback} playback */
export function timeline(header, playback) {
  const rounds = roundButtons(header, playback);
  const markers = div('markers');
  const slider = element('input', { type: 'range', 'aria-label': 'Time in this round' });
  const time = span('elapsed');
  let held = false;
  slider.addEventListener('input', () => playback.seek(slider.valueAsNumber));
  slider.addEventListener('pointerdown', () => (held = true));
  for (const type of ['pointerup', 'pointercancel', 'blur']) addEventListener(type, () => (held = false));

  const showMarkers = () => fill(markers, ...roundMarkers(header, playback, markers.clientWidth));
  new ResizeObserver(showMarkers).observe(markers);
  const showRound = whenChanged((/** @type {number} */ number) => {
    [slider.min, slider.max] = playback.roundSpan.map(String);
    rounds.forEach((node, index) => node.setAttribute('aria-current', String(index + 1 === number)));
    rounds[number - 1].scrollIntoView({ block: 'nearest', inline: 'center' });
    showMarkers();
  });
  // A deathmatch marks only the watched player's kills and deaths.
  const showSeat = whenChanged((/** @type {number} */ _seat) => header.mode === 'deathmatch' && showMarkers());
  const showTick = whenChanged((/** @type {number} */ tick) => (slider.valueAsNumber = tick));
  const showTime = whenChanged((/** @type {number} */ seconds) => {
    slider.ariaValueText = time.textContent = clockText(seconds);
  });
  return {
    rounds: div({ class: 'rounds', role: 'group', 'aria-label': 'Rounds' }, ...rounds),
    scrubber: div('scrubber', slider, markers),
    time,
    /** Playback waits while the slider is being dragged. */
    isHeld: () => held,
    update() {
      showRound(playback.round.number);
      showSeat(playback.seat);
      showTick(Math.round(playback.tick));
      showTime(Math.floor(playback.tick / header.rules.ticks_per_second));
    },
  };
}
