// The map editor's entry point: finds the map to open, lays out the page, and saves, checks and redraws after each change.
import baseSheet from '../../shared/base.css' with { type: 'css' };
import { div, element } from '../../shared/dom.js';
import { listenToClipboard } from './clipboard.js';
import { listenToKeys } from './commands.js';
import { catchUp, isUnsaved, save } from './model/autosave.js';
import { firstCamera } from './model/camera.js';
import { checker } from './model/checker.js';
import { listDrafts, newDraft } from './model/drafts.js';
import { asRequestError, fetchMap } from './model/requests.js';
import { restoreSession, saveSession } from './model/session.js';
import { STARTER } from './model/starter.js';
import { newState } from './model/state.js';
import { blankMap } from './model/templates.js';
import { readMap } from './open-map.js';
import { balancePanel } from './panels/balance.js';
import { header } from './panels/header.js';
import { mapSettings } from './panels/map-settings.js';
import { palette } from './panels/palette.js';
import { startTyping } from './panels/parts.js';
import { problemsPanel } from './panels/problems.js';
import { tabs } from './panels/tabs.js';
import { toolbars } from './panels/toolbars.js';
import { plan } from './plan/plan.js';
import { preview } from './preview/preview.js';
import dialogsSheet from './style/dialogs.css' with { type: 'css' };
import layoutSheet from './style/layout.css' with { type: 'css' };
import panelsSheet from './style/panels.css' with { type: 'css' };
import planSheet from './style/plan.css' with { type: 'css' };
/** @import { Editor, EditorState } from './editor.js' */

const TOAST_MILLISECONDS = 5000;

/** Null where the browser blocks it, and then even naming it throws. @param {'localStorage' | 'sessionStorage'} name */
function storageNamed(name) {
  try {
    return window[name];
  } catch {
    return null;
  }
}

const [storage, tabStorage] = [storageNamed('localStorage'), storageNamed('sessionStorage')];
const [format, rules] = ['format', 'rules'].map((name) => JSON.parse(document.body.dataset[name] ?? ''));
const toastNode = div({ class: 'toast', role: 'status' });

/** @param {string} text */
function toast(text) {
  toastNode.textContent = text;
  toastNode.animate({ opacity: [1, 1, 0], offset: [0, 0.9] }, TOAST_MILLISECONDS);
}

/** The map in the link, or else where this tab left off, or the newest draft, or the starter. */
async function firstState() {
  const id = new URLSearchParams(location.search).get('map');
  /** @type {(text: string) => Promise<EditorState>} */
  const stateOf = async (text) => newState(format, (await readMap(text, format)).map, newDraft());
  if (id) {
    try {
      const state = await stateOf((await fetchMap(id)).text);
      // A reload must carry on with the copy, and not make another.
      history.replaceState(null, '', location.pathname);
      return state;
    } catch (error) {
      toast(asRequestError(error).message);
    }
  }
  const [restored, newest] = [tabStorage && restoreSession(tabStorage, format), storage && listDrafts(storage)[0]];
  if (restored) return restored;
  if (newest) return newState(format, newest.map, { id: newest.id, revision: newest.revision });
  return stateOf(STARTER).catch(() => newState(format, blankMap('spike'), newDraft()));
}

/** Builds the page, and returns a function that brings it up to date. @param {Editor} editor */
function layOut(editor) {
  const planView = plan(editor);
  const bars = toolbars(editor, planView.viewport);
  const settings = mapSettings(editor);
  const top = header(editor, bars.history, () => {
    editor.update((state) => (state.panel = 'map'));
    requestAnimationFrame(() => startTyping(settings.nameField));
  });
  const parts = [
    palette(editor),
    preview(editor, rules),
    tabs(editor),
    problemsPanel(editor),
    balancePanel(editor),
    settings,
  ];
  const board = element('section', 'board', bars.tools, div('sheet', planView.node, ...bars.floating), bars.status);
  document.adoptedStyleSheets.push(baseSheet, planSheet, panelsSheet, dialogsSheet, layoutSheet);
  document.getElementById('first-paint')?.remove();
  document.body.append(top.node, top.warning, element('main', '', board, ...parts.map(({ node }) => node)), toastNode);
  listenToKeys(editor, planView.viewport);
  listenToClipboard(editor);
  return (/** @type {number} */ now) => {
    document.body.classList.toggle('large-preview', editor.state.isPreviewLarge);
    for (const part of [top, bars, planView, ...parts]) part.draw(now);
  };
}

/** @param {EditorState} state */
function run(state) {
  /** The draft and map that were last saved, or opened. */
  let settled = { draft: state.draft, map: state.map };
  let frame = 0;
  /** @type {Editor} */
  const editor = {
    state,
    storage,
    toast,
    save() {
      if (save(state, storage, Date.now())) toast('Another tab changed this draft, so your map is saved as a new one.');
      settled = { draft: state.draft, map: state.map };
      editor.update();
    },
    update(change) {
      change?.(state);
      state.camera ??= firstCamera(state.map);
      // A change of draft brings its own map, which needs no saving.
      if (state.draft !== settled.draft) settled = { draft: state.draft, map: state.map };
      else if (state.map !== settled.map && !state.gesture) editor.save();
      frame ||= requestAnimationFrame((now) => {
        frame = 0;
        keepChecked();
        draw(now);
      });
    },
  };
  const keepChecked = checker(editor);
  const draw = layOut(editor);

  function takeUpOtherTabs() {
    editor.update(() => storage && catchUp(state, storage) && toast('This draft was changed in another tab.'));
  }
  takeUpOtherTabs();
  addEventListener('focus', takeUpOtherTabs);
  addEventListener('pageshow', takeUpOtherTabs);

  function leave() {
    // A name that is being typed is kept too.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    if (tabStorage) saveSession(tabStorage, state);
  }
  addEventListener('pagehide', leave);
  // A phone may end a hidden tab with no `pagehide`.
  document.addEventListener('visibilitychange', () => document.hidden && leave());
  addEventListener('beforeunload', (event) => {
    if (isUnsaved(state)) event.preventDefault();
  });
}

firstState().then(run);
