// The markers over the slider: a round's kills, plant and defuse. Those too close to press apart share one button.
import { button, span } from '../../shared/dom.js';
import { icon } from '../hud/icons.js';
import { playerNameAt } from './lineup.js';
import { toneOf } from './tone.js';

/** @import { Playback } from './playback.js' */
/** @import { Header, RoundResult } from './replay.js' */
/**
 * @typedef {object} RoundEvent
 * @property {number} tick
 * @property {number} seat Whose view shows it.
 * @property {string} title
 * @property {string} tone
 * @property {Parameters<typeof icon>[0]} symbol
 */

/** In CSS pixels: the smallest target that WCAG 2.2 allows. */
const MARKER_WIDTH = 24;

/** @param {RoundResult} round @param {Header} header @param {number} watched @returns {RoundEvent[]} In order of time. */
function eventsOf({ kills: allKills, plant, defuse }, header, watched) {
  // A deathmatch has hundreds of kills, so only the watched player's kills and deaths are marked.
  const isDeathmatch = header.mode === 'deathmatch';
  const kills = allKills.filter(({ killer, victim }) => !isDeathmatch || killer === watched || victim === watched);
  const name = (/** @type {number} */ seat, /** @type {number} */ tick) => playerNameAt(header, seat, tick);
  /** @type {RoundEvent[]} */
  const events = kills.map(({ tick, killer, victim, cause }) => ({
    tick,
    seat: isDeathmatch ? watched : (killer ?? victim),
    title: `${killer === null ? `The ${cause}` : `${name(killer, tick)}’s ${cause}`} killed ${name(victim, tick)}`,
    tone: toneOf(isDeathmatch ? Number(victim === watched) : 1 - header.players[victim].team),
    symbol: 'elimination',
  }));
  if (plant) {
    events.push({
      ...plant,
      title: `${name(plant.seat, plant.tick)} planted the spike`,
      tone: 'spike',
      symbol: 'spike',
    });
  }
  if (defuse) {
    events.push({
      ...defuse,
      title: `${name(defuse.seat, defuse.tick)} defused the spike`,
      tone: 'spike',
      symbol: 'defuse',
    });
  }
  return events.sort((a, b) => a.tick - b.tick);
}

/**
 * Groups events so that no two groups' markers overlap. A group stands at its first event.
 * @param {RoundEvent[]} events @param {number} ticksPerMarker
 */
function cluster(events, ticksPerMarker) {
  /** @type {RoundEvent[][]} */
  const groups = [];
  for (const event of events) {
    const last = groups.at(-1);
    if (last && event.tick - last[0].tick < ticksPerMarker) last.push(event);
    else groups.push([event]);
  }
  return groups;
}

/** Each press goes to the group's next event. @param {RoundEvent[]} group @param {Playback} playback */
function marker(group, playback) {
  const title = group.map((event) => event.title).join('\n');
  const tone = group.every((event) => event.tone === group[0].tone) ? group[0].tone : 'mixed';
  let presses = 0;
  const showNext = () => {
    const { tick, seat } = group[presses++ % group.length];
    playback.toEvent(tick, seat);
  };
  const face = group.length === 1 ? icon(group[0].symbol) : span('count', group.length);
  const node = button({ title, 'aria-label': title, 'data-tone': tone }, showNext, face);
  node.style.width = `${MARKER_WIDTH}px`;
  return node;
}

/**
 * The markers of the round being watched, and the bars for its live and planted phases.
 * @param {Header} header @param {Playback} playback @param {number} width Of the slider's track, in CSS pixels.
 */
export function roundMarkers(header, playback, width) {
  const { round } = playback;
  const [first, last] = playback.roundSpan;
  const percent = (/** @type {number} */ ticks) => `${(100 * ticks) / (last - first)}%`;
  /** @type {(node: HTMLElement, tick: number, until?: number) => HTMLElement} */
  const place = (node, tick, until) => {
    node.style.left = percent(tick - first);
    if (until) node.style.width = percent(until - tick);
    return node;
  };
  const groups = cluster(eventsOf(round, header, playback.seat), ((last - first) * MARKER_WIDTH) / width);
  return [
    place(span('phase-bar'), round.live_tick, round.end_tick),
    round.plant && place(span('phase-bar fuse'), round.plant.tick, round.end_tick),
    ...groups.map((group) => place(marker(group, playback), group[0].tick)),
  ];
}
