// The room's chat inside its panel, which covers the usual one. What is typed here goes to everybody.
import { div, element } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { chatLine, keyedList, keepingScrollAtEnd } from '../social/chat.js';
import { textInput, textOf } from '../social/text-input.js';
import { audienceOf } from '../social/transcript.js';

/** @import { Chat } from '../social/chat.js' */
/** @import { RoomWidget } from './room.js' */

/** @type {(chat: Chat) => RoomWidget} */
export function chatBox(chat) {
  const log = div({ class: 'scrollback', role: 'log', 'aria-label': 'Room chat', tabindex: 0 });
  const drawLog = keyedList(log, chatLine);
  const input = textInput({ autocomplete: 'off', enterkeyhint: 'send', 'aria-label': 'Say to the room' });
  const form = element('form', '', input, element('button', { class: 'button', 'aria-label': 'Send' }, icon('send')));
  /** @type {ReturnType<typeof audienceOf>} */
  let audience = { to: 'all', team: null, hint: '' };
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    if (chat.send(textOf(input), audience)) input.value = '';
  });
  return {
    node: div('room-chat', log, form),
    update({ state }) {
      audience = audienceOf(state, 'all');
      const hint = audience.to === 'all' ? 'Say to the room' : audience.hint;
      if (input.placeholder !== hint) input.placeholder = hint;
      keepingScrollAtEnd(log, () => drawLog(chat.lines()));
    },
  };
}
