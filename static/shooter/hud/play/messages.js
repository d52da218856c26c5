// The words over the game: the banner, the prompt line, lessons, the hint while aiming, and refusals.
import { display, div, element, span } from '../../../shared/dom.js';
import { spoken } from '../keys.js';
import { deathNotice, plantNotice, roundBanner, roundCard } from '../logic/announcements.js';
import { Tutor } from '../logic/lessons.js';
import { promptLine } from '../logic/prompt.js';

/** @import { Announcement } from '../logic/announcements.js' */
/** @import { Phrase } from '../logic/phrase.js' */
/** @import { Part, Services } from '../state.js' */
/** @typedef {{ message: string, isNews: boolean }} Line */

const NOTICE_MILLISECONDS = 3000;
const EYES_MISSING = {
  message: 'The first-person view did not load, so you see from above until it does',
  isNews: true,
};

/** @param {Announcement} announcement */
export const headline = ({ title, detail, note, tone }) =>
  div(
    { class: 'headline', 'data-tone': tone },
    note && span('note label', note),
    element('h2', '', title),
    span('detail', detail),
  );

/** @returns {Part} */
export function banner() {
  const node = div('banner');
  const draw = display(node, (/** @type {Announcement} */ announcement) => [headline(announcement)]);
  return {
    node,
    update: (state) => draw(roundBanner(state) ?? roundCard(state) ?? deathNotice(state) ?? plantNotice(state)),
  };
}

/** @type {(services: Services) => Part} */
export function prompt({ controls, settings }) {
  const line = div('prompt panel');
  const draw = display(line, (/** @type {Phrase} */ phrase) => [spoken(phrase, settings)]);
  return { node: div({ role: 'status' }, line), update: (state) => draw(!controls.suspended && promptLine(state)) };
}

/** @type {(services: Services) => Part} */
export function lesson({ settings }) {
  const tutor = new Tutor(settings);
  const node = div({ class: 'lesson', role: 'note' });
  const draw = display(node, (/** @type {Phrase} */ phrase) => [span('label', 'Tip'), spoken(phrase, settings)]);
  return { node, update: (state) => draw(tutor.current(state)) };
}

/** Why the last thing that the player tried was refused, or a line of news. */
export class Notice {
  #sounds;
  #line = { message: '', isNews: false };
  #until = 0;
  /** @type {((line: Line | false) => void)[]} */
  #outlets = [];

  /** @param {Services} services */
  constructor({ sounds }) {
    this.#sounds = sounds;
    this.node = this.outlet();
  }

  /** One more place that shows it: a dialog needs its own, since it covers the page. */
  outlet() {
    const words = div('refusal');
    this.#outlets.push(
      display(words, (/** @type {Line} */ { message, isNews }) => {
        words.classList.toggle('news', isNews);
        return [message];
      }),
    );
    return div({ class: 'notice', role: 'alert' }, words);
  }

  /** @param {string} message */
  refuse(message) {
    this.#show(message, false);
  }

  /** @param {string} message */
  tell(message) {
    this.#show(message, true);
  }

  /** @param {string} message @param {boolean} isNews */
  #show(message, isNews) {
    this.#line = { message, isNews };
    this.#until = performance.now() + NOTICE_MILLISECONDS;
    this.#sounds.cue(isNews ? 'chat' : 'refuse');
  }

  /** @param {import('../state.js').State} state */
  update({ refusals, now, eyesMissing }) {
    for (const { message } of refusals) this.refuse(message);
    for (const draw of this.#outlets) draw(now < this.#until ? this.#line : eyesMissing && EYES_MISSING);
  }
}
