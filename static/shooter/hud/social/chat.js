// Chat: the last few lines over the game, and a box to type in with the history above it.
import { button, display, div, element, fill, show, span, whenChanged } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { Dialog } from '../screens/dialog.js';
import { muteButton, muted } from './mutes.js';
import { Outbox } from './outbox.js';
import { textInput, textOf } from './text-input.js';
import { RECENT_MILLISECONDS, Transcript, audienceOf, nextAudience } from './transcript.js';

/** @import { Audience, Refused } from '../../net/messages.js' */
/** @import { Toast } from '../play/toast.js' */
/** @import { Services, State } from '../state.js' */
/** @import { PendingLine } from './outbox.js' */
/** @import { Line } from './transcript.js' */

const AUDIENCES = { team: 'Team', all: 'All', spectators: 'Spectators' };
/** Within this many pixels of its end, the scrollback follows new lines. */
const END_SLACK_PIXELS = 8;

/**
 * The name and the text are isolated, so that neither can reorder the text around it.
 * @param {Line} line
 */
export const chatLine = ({ name, text, to, dead, tone }) =>
  element(
    'p',
    { class: 'chat-line', 'data-tone': tone },
    span({ class: 'label', 'data-to': to }, AUDIENCES[to], dead && ' · dead'),
    element('bdi', 'speaker', name),
    element('bdi', 'text', text),
  );

/** @param {PendingLine} line */
const waitingLine = ({ text, to }) =>
  element(
    'p',
    'chat-line',
    span({ class: 'label', 'data-to': to }, AUDIENCES[to], ' · sending'),
    element('bdi', 'text', text),
  );

/**
 * Gives a function that keeps `node`'s children in step with a list of lines, leaving alone those that stay.
 * @template Item
 * @param {HTMLElement} node
 * @param {(line: Item) => HTMLElement} draw
 * @returns {(lines: Item[]) => void}
 */
export function keyedList(node, draw) {
  /** @type {Map<Item, HTMLElement>} */
  const rows = new Map();
  return (lines) => {
    for (const [line, row] of rows) if (!lines.includes(line) && rows.delete(line)) row.remove();
    lines.forEach((line, index) => {
      if (!rows.has(line)) rows.set(line, node.insertBefore(draw(line), node.children[index] ?? null));
    });
  };
}

/**
 * Calls `draw`, and follows the lines that it adds unless the reader has scrolled back.
 * @param {HTMLElement} list
 * @param {() => void} draw
 */
export function keepingScrollAtEnd(list, draw) {
  const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < END_SLACK_PIXELS;
  draw();
  if (atEnd) list.scrollTop = list.scrollHeight;
}

export class Chat {
  #services;
  #dialog;
  #transcript = new Transcript(muted);
  #outbox;
  #toast;
  /** @type {State | null} */
  #state = null;
  /**
   * The audience on the label, which is the one that is sent. Only the player ever widens it.
   * @type {ReturnType<typeof audienceOf>}
   */
  #audience = { to: 'team', team: null, hint: '' };
  /** A key that was held as the box opened, such as W, goes on repeating into it until another is pressed. */
  #stillHeld = false;
  #input = textInput({ autocomplete: 'off', enterkeyhint: 'send', 'aria-label': 'Message' });
  #warning = div('chat-log');
  #waiting = div('chat-log waiting');
  #log = div({ class: 'chat-log', role: 'log', 'aria-label': 'Chat' });
  #scrollback = div({ class: 'scrollback', role: 'log', 'aria-label': 'Earlier chat', tabindex: 0 });
  #playersButton = element('button', { class: 'button touch-only', type: 'button' }, 'Players: mute or vote to kick');
  #mutes = div('mutes');
  #audienceButton = button({ class: 'button audience', title: 'Change who hears this' }, () => this.#switchAudience());

  #drawLog = keyedList(this.#log, chatLine);
  #drawWaiting = keyedList(this.#waiting, waitingLine);
  #drawScrollback = keyedList(this.#scrollback, (line) =>
    div('', chatLine(line), !line.own && muteButton(line.speaker, line.name)),
  );
  #drawMutes = display(this.#mutes, (/** @type {[number, string][]} */ speakers) => [
    span('label muted', 'Muted'),
    ...speakers.map(([speaker, name]) => muteButton(speaker, name, span('name', name))),
  ]);
  #drawAudience = whenChanged((/** @type {keyof typeof AUDIENCES} */ to, /** @type {string} */ hint) => {
    fill(this.#audienceButton, AUDIENCES[to]);
    this.#audienceButton.dataset.to = to;
    this.#input.placeholder = hint;
  });

  /**
   * @param {Services} services
   * @param {Toast} toast
   * @param {{ open(): void }} playersPanel
   */
  constructor(services, toast, playersPanel) {
    const { session } = services;
    this.#services = services;
    this.#toast = toast;
    this.#outbox = new Outbox((request) => session.request(request));
    session.onConnect(() => this.#outbox.resend(performance.now()));
    session.onNotice((message) => {
      if (message.type === 'chat') this.#outbox.take(message.id);
      else if (message.type === 'refused') this.#restore(message);
    });
    this.#dialog = new Dialog(services.controls, { name: 'chat', label: 'Chat', onKey: (event) => this.#onKey(event) });
    // A form, since the browser knows which Enter ends a line and which only picks a word in an input method.
    const send = element('button', { class: 'button primary', 'aria-label': 'Send' }, icon('send'));
    const form = element('form', '', this.#audienceButton, this.#input, send, this.#dialog.closeButton);
    form.addEventListener('submit', (event) => {
      event.preventDefault();
      this.#submit();
    });
    this.#input.addEventListener('keydown', (event) => {
      this.#stillHeld &&= event.repeat;
      if (this.#stillHeld) event.preventDefault();
    });
    this.#playersButton.addEventListener('click', () => {
      this.#dialog.close();
      playersPanel.open();
    });
    this.#dialog.node.append(this.#playersButton, this.#scrollback, this.#mutes, form);
    this.node = div(
      '',
      div('chat-overlay', this.#warning, this.#log, this.#waiting, toast.createOutlet()),
      this.#dialog.node,
    );
  }

  /** @param {Audience} [to] As last time, unless given. */
  open(to = this.#audience.to) {
    this.#chooseAudience(to);
    this.#stillHeld = true;
    this.#dialog.open(this.#input);
    this.#drawScrollback(this.#transcript.all());
    this.#scrollback.scrollTop = this.#scrollback.scrollHeight;
  }

  /**
   * Shows a message from the page itself, for as long as a chat line.
   * @param {string} text
   */
  warn(text) {
    const line = element('p', { class: 'chat-line warning', role: 'alert' }, text);
    fill(this.#warning, line);
    setTimeout(() => line.remove(), RECENT_MILLISECONDS);
  }

  /** @param {State} state */
  update(state) {
    this.#state = state;
    if (this.#transcript.receive(state)) this.#services.sounds.cue('chat');
    this.#drawLog(this.#transcript.recent(state.now));
    this.#drawWaiting(this.#outbox.waiting(state));
    show(this.#log, !this.#dialog.isOpen);
    show(this.#waiting, !this.#dialog.isOpen);
    if (!this.#dialog.isOpen) return;

    this.#audience = nextAudience(state, this.#audience, this.#input.value !== '');
    this.#drawAudience(this.#audience.to, this.#audience.hint);
    show(this.#playersButton, !state.room);
    this.#drawMutes(muted.size > 0 && [...muted]);
    keepingScrollAtEnd(this.#scrollback, () => this.#drawScrollback(this.lines()));
  }

  /** The history, without the muted. */
  lines() {
    return this.#transcript.all();
  }

  /**
   * Returns false for a line that has to stay in its box.
   * @param {string} text
   * @param {Pick<PendingLine, 'to' | 'team'>} audience
   */
  send(text, { to, team }) {
    if (!text || this.#outbox.send({ text, to, team }, performance.now())) return true;
    this.#toast.showError('Earlier lines are still waiting to be sent. This one is kept in the chat box.');
    return false;
  }

  #submit() {
    if (this.send(textOf(this.#input), this.#audience)) this.#input.value = '';
    this.#dialog.resume();
  }

  /**
   * Puts a refused line back in the box, unless another is being typed there.
   * @param {Refused} refusal
   */
  #restore({ id }) {
    const line = this.#outbox.take(id);
    if (!line || this.#input.value) return;
    this.#input.value = line.text;
    this.#chooseAudience(line.to);
  }

  /** @param {Audience} wanted */
  #chooseAudience(wanted) {
    if (!this.#state) return;
    this.#audience = audienceOf(this.#state, wanted);
    this.#drawAudience(this.#audience.to, this.#audience.hint);
  }

  #switchAudience() {
    this.#chooseAudience(this.#audience.to === 'all' ? 'team' : 'all');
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
