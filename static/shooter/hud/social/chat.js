// Chat: the last few lines over the game, and a box to type in with all that was said above it.
import { button, display, div, element, fill, show, span, whenChanged } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { Dialog } from '../screens/dialog.js';
import { muteButton, muted } from './mutes.js';
import { Transcript, audienceOf } from './transcript.js';

/** @import { Notice } from '../play/messages.js' */
/** @import { Services, State } from '../state.js' */
/** @import { Line } from './transcript.js' */

const MAX_CHAT_LENGTH = 200;
const AUDIENCES = { team: 'Team', all: 'All', spectators: 'Spectators' };
/** Within this many pixels of its end, the scrollback follows new lines. */
const END_SLACK = 8;

/**
 * The name and the text are isolated, so that neither can reorder what is round it.
 * @param {Line} line
 */
const spokenLine = ({ name, text, to, dead, tone }) =>
  element(
    'p',
    { class: 'said', 'data-tone': tone },
    span({ class: 'label', 'data-to': to }, AUDIENCES[to], dead && ' · dead'),
    element('bdi', 'speaker', name),
    element('bdi', 'text', text),
  );

/**
 * Gives a function that keeps `node`'s children in step with a list of lines, leaving alone those that stay.
 * @param {HTMLElement} node
 * @param {(line: Line) => HTMLElement} draw
 * @returns {(lines: Line[]) => void}
 */
function mirror(node, draw) {
  /** @type {Map<Line, HTMLElement>} */
  const rows = new Map();
  return (lines) => {
    for (const [line, row] of rows) if (!lines.includes(line) && rows.delete(line)) row.remove();
    lines.forEach((line, index) => {
      if (!rows.has(line)) rows.set(line, node.insertBefore(draw(line), node.children[index] ?? null));
    });
  };
}

export class Chat {
  #services;
  #dialog;
  #transcript = new Transcript(muted);
  /** Who the player means to reach. @type {'team' | 'all'} */
  #to = 'team';
  /** A key that was held as the box opened, such as W, goes on repeating into it until another is pressed. */
  #stillHeld = false;
  /** The last line sent, until it comes back. If it is refused, it goes back into the box. */
  #unheard = '';
  #input = element('input', {
    type: 'text',
    dir: 'auto',
    maxlength: MAX_CHAT_LENGTH,
    autocomplete: 'off',
    enterkeyhint: 'send',
    'aria-label': 'Message',
  });
  #log = div({ class: 'chat-log', role: 'log', 'aria-label': 'Chat' });
  #scrollback = div({ class: 'scrollback', role: 'log', 'aria-label': 'Earlier chat', tabindex: 0 });
  #mutes = div('mutes');
  #audience = button({ class: 'button audience', title: 'Change who hears this' }, () => this.#switchAudience());

  #drawLog = mirror(this.#log, spokenLine);
  #drawScrollback = mirror(this.#scrollback, (line) =>
    div('', spokenLine(line), !line.own && muteButton(line.speaker, line.name)),
  );
  #drawMutes = display(this.#mutes, (/** @type {[number, string][]} */ speakers) => [
    span('label muted', 'Muted'),
    ...speakers.map(([speaker, name]) => muteButton(speaker, name, span('name', name))),
  ]);
  #drawAudience = whenChanged((/** @type {keyof typeof AUDIENCES} */ to, /** @type {string} */ hint) => {
    fill(this.#audience, AUDIENCES[to]);
    this.#audience.dataset.to = to;
    this.#input.placeholder = hint;
  });

  /**
   * @param {Services} services
   * @param {Notice} notice
   */
  constructor(services, notice) {
    this.#services = services;
    this.#dialog = new Dialog(services.controls, { name: 'chat', label: 'Chat', onKey: (event) => this.#onKey(event) });
    // A form, since the browser knows which Enter ends a line and which only picks a word in an input method.
    const send = element('button', { class: 'button primary', 'aria-label': 'Send' }, icon('send'));
    const form = element('form', '', this.#audience, this.#input, send, this.#dialog.closeButton);
    form.addEventListener('submit', (event) => {
      event.preventDefault();
      this.#send();
    });
    this.#input.addEventListener('keydown', (event) => {
      this.#stillHeld &&= event.repeat;
      if (this.#stillHeld) event.preventDefault();
    });
    this.#dialog.node.append(this.#scrollback, this.#mutes, form);
    this.node = div('', div('overheard', this.#log, notice.outlet()), this.#dialog.node);
  }

  /** @param {'team' | 'all'} [to] As last time, unless given. */
  open(to = this.#to) {
    this.#to = to;
    this.#stillHeld = true;
    this.#dialog.open(this.#input);
    this.#drawScrollback(this.#transcript.all());
    this.#scrollback.scrollTop = this.#scrollback.scrollHeight;
  }

  /** @param {State} state */
  update(state) {
    if (this.#transcript.hear(state)) this.#services.sounds.cue('chat');
    if (state.chat.some(({ text }) => text === this.#unheard)) this.#unheard = '';
    if (state.refusals.some(({ refusal }) => refusal === 'too_fast')) {
      this.#input.value ||= this.#unheard;
      this.#unheard = '';
    }
    this.#drawLog(this.#transcript.recent(state.now));
    show(this.#log, !this.#dialog.isOpen);
    if (!this.#dialog.isOpen) return;

    const { to, hint } = audienceOf(state, this.#to);
    this.#drawAudience(to, hint);
    this.#drawMutes(muted.size > 0 && [...muted]);
    const list = this.#scrollback;
    const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < END_SLACK;
    this.#drawScrollback(this.#transcript.all());
    if (atEnd) list.scrollTop = list.scrollHeight;
  }

  #send() {
    const text = this.#input.value.trim();
    if (text) this.#services.session.request({ type: 'chat', text, to: this.#to });
    this.#unheard = text;
    this.#input.value = '';
    this.#dialog.resume();
  }

  #switchAudience() {
    this.#to = this.#to === 'team' ? 'all' : 'team';
    this.#input.focus();
  }

  /** @param {KeyboardEvent} event */
  #onKey({ code, shiftKey, isComposing, target }) {
    // Shift+Tab still moves the focus, and reaches the mute buttons.
    const switches = code === 'Tab' && !shiftKey && !isComposing && target === this.#input;
    if (switches) this.#switchAudience();
    return switches;
  }
}
