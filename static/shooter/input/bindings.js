// Key bindings: which key does what. Keys go by position (`KeyboardEvent.code`); mouse buttons are `Mouse0` to `Mouse4`.

/** @typedef {typeof ACTIONS[number]['name']} Action */
/** @typedef {{ values: { bindings: Readonly<Record<string, readonly string[] | undefined>> } }} BindingSettings */

export const ACTIONS = /** @type {const} */ ([
  { name: 'forward', label: 'Forward', codes: ['KeyW'] },
  { name: 'left', label: 'Left', codes: ['KeyA'] },
  { name: 'back', label: 'Back', codes: ['KeyS'] },
  { name: 'right', label: 'Right', codes: ['KeyD'] },
  { name: 'walk', label: 'Walk silently', codes: ['ShiftLeft', 'ShiftRight'] },
  { name: 'jump', label: 'Jump', codes: ['Space'] },
  { name: 'crouch', label: 'Crouch', codes: ['KeyZ'] },
  { name: 'fire', label: 'Fire', codes: ['Mouse0'] },
  { name: 'zoom', label: 'Zoom', codes: ['Mouse2', 'Digit4'] },
  { name: 'reload', label: 'Reload', codes: ['KeyR'] },
  { name: 'interact', label: 'Plant, defuse, take an orb', codes: ['KeyF'] },
  { name: 'abilityC', label: 'First ability', codes: ['KeyC'] },
  { name: 'abilityQ', label: 'Second ability', codes: ['KeyQ'] },
  { name: 'abilityE', label: 'Signature ability', codes: ['KeyE'] },
  { name: 'abilityX', label: 'Ultimate', codes: ['KeyX'] },
  { name: 'primary', label: 'Primary', codes: ['Digit1'] },
  { name: 'sidearm', label: 'Sidearm', codes: ['Digit2'] },
  { name: 'knife', label: 'Knife', codes: ['Digit3'] },
  { name: 'drop', label: 'Drop', codes: ['KeyG'] },
  { name: 'pickUp', label: 'Pick up', codes: ['KeyT'] },
  { name: 'buy', label: 'Buy', codes: ['KeyB'] },
  { name: 'rebuy', label: 'Buy the same again', codes: ['KeyN'] },
  { name: 'ready', label: 'Ready', codes: ['Enter'] },
  { name: 'scoreboard', label: 'Map and scoreboard', codes: ['Tab'] },
  { name: 'map', label: 'Map, with the mouse free to ping', codes: ['KeyM'] },
  { name: 'ping', label: 'Ping', codes: ['Mouse1', 'KeyP'] },
  { name: 'chatTeam', label: 'Chat to your team', codes: ['KeyY'] },
  { name: 'chatAll', label: 'Chat to everyone', codes: ['KeyU'] },
  { name: 'room', label: 'Players, or the room’s panel', codes: ['KeyI'] },
  { name: 'voteYes', label: 'Vote yes', codes: ['F1'] },
  { name: 'voteNo', label: 'Vote no', codes: ['F2'] },
  { name: 'view', label: 'Top-down view', codes: ['KeyV'] },
  { name: 'watchNext', label: 'Watch the next teammate', codes: ['ArrowRight'] },
  { name: 'takeOver', label: 'Take over a bot', codes: ['Space'] },
  { name: 'help', label: 'How to play', codes: ['KeyH', 'Slash'] },
  { name: 'readout', label: 'Performance stats', codes: ['F3', 'Backquote'] },
  { name: 'settings', label: 'Settings', codes: ['KeyO'] },
]);

/** One is for the living and the other for the dead, so they may have the same key. */
const SHARE_A_KEY = ['jump', 'takeOver'];

/**
 * These actions are newer than saved bindings, which may have given their default key to something else. They then get
 * the first free key from here.
 * @type {Record<string, string[] | undefined>}
 */
const SPARE_CODES = { crouch: ['Digit4', 'Digit5', 'KeyK', 'KeyL'], jump: ['Digit6', 'KeyJ', 'Digit7'] };

/** @type {Record<string, string | undefined>} */
const CODE_LABELS = {
  Mouse0: 'Click',
  Mouse1: 'Middle click',
  Mouse2: 'Right click',
  Mouse3: 'Mouse 4',
  Mouse4: 'Mouse 5',
  ShiftLeft: 'Shift',
  ShiftRight: 'Right Shift',
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Backquote: '`',
  Slash: '/',
  Backslash: '\\',
  Minus: '-',
  Equal: '=',
  BracketLeft: '[',
  BracketRight: ']',
  Semicolon: ';',
  Quote: "'",
  Comma: ',',
  Period: '.',
  NumpadAdd: 'Num +',
  NumpadSubtract: 'Num -',
  NumpadMultiply: 'Num *',
  NumpadDivide: 'Num /',
  NumpadDecimal: 'Num .',
};

/** What is printed on this keyboard's keys, as far as is known. @type {Map<string, string>} */
const layoutLabels = new Map();

/**
 * Records the character that a key types. The digit row keeps its digits, which AZERTY prints there but types only with Shift.
 * @param {string} code
 * @param {string} character
 */
export function learnKey(code, character) {
  if (/^\S$/u.test(character) && !/^(Digit|Numpad)/.test(code)) layoutLabels.set(code, character.toUpperCase());
}

/**
 * Ctrl, Alt and Meta are left to the browser, where Ctrl+W closes the tab (see `ctrl-key.js`). Esc always frees the mouse.
 * @param {string} code
 */
export function isBindable(code) {
  return !/^(Control|Meta|OS|Alt|Escape$|$)/.test(code);
}

/**
 * @param {string} action
 * @returns {readonly string[]}
 */
export const defaultCodesOf = (action) => ACTIONS.find(({ name }) => name === action)?.codes ?? [];

/** Whether two actions must have different keys. @type {(one: string, other: string) => boolean} */
export const conflicts = (one, other) => one !== other && !(SHARE_A_KEY.includes(one) && SHARE_A_KEY.includes(other));

/**
 * The keys of an action. A default gives way when the player has bound that key to something else.
 * @param {string} action
 * @param {BindingSettings} settings
 * @returns {string[]}
 */
export function codesOf(action, settings) {
  const { bindings } = settings.values;
  const saved = bindings[action];
  if (saved) return saved.filter(isBindable);
  const taken = Object.entries(bindings).flatMap(([other, codes]) => (conflicts(action, other) ? codes : []));
  const defaults = defaultCodesOf(action).filter((code) => !taken.includes(code));
  if (defaults.length > 0) return defaults;
  const inUse = ACTIONS.flatMap(({ name, codes }) => bindings[name] ?? codes);
  return SPARE_CODES[action]?.filter((code) => !inUse.includes(code)).slice(0, 1) ?? [];
}

/**
 * @param {string} code
 * @param {BindingSettings} settings
 * @returns {Action[]}
 */
export function actionsOf(code, settings) {
  return ACTIONS.map(({ name }) => name).filter((name) => codesOf(name, settings).includes(code));
}

/** A key's first action. @type {(code: string, settings: BindingSettings) => Action | undefined} */
export const actionOf = (code, settings) => actionsOf(code, settings)[0];

/** @param {string} code */
export function codeLabel(code) {
  const known = layoutLabels.get(code) ?? CODE_LABELS[code];
  if (known) return known;
  const name = code.replace(/^(Key|Digit)/, '').replace(/^Numpad/, 'Num');
  return name.replace(/([a-z])([A-Z\d])/g, '$1 $2');
}

/**
 * What to call an action's first key in a prompt.
 * @param {string} action
 * @param {BindingSettings} settings
 */
export function keyLabel(action, settings) {
  const [code] = codesOf(action, settings);
  return code ? codeLabel(code) : 'Unbound';
}
