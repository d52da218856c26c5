// The HUD of each game mode. The page comes with the spike mode's, and fetches another's when it is first played.
import { div } from '../../shared/dom.js';

/** @import { Mode } from '../net/messages.js' */
/** @import { ModeHud, Widget } from './state.js' */

/** @type {Partial<Record<Mode, () => Promise<{ hud: ModeHud }>>>} */
const LOADERS = {
  deathmatch: () => import('./deathmatch/index.js'),
  range: () => import('./range/index.js'),
};
const RETRY_MILLISECONDS = 3000;

/** Null while it is being fetched. @type {Map<Mode, ModeHud | null>} */
const huds = new Map([['spike', {}]]);

/**
 * What a mode changes in the HUD, or null until that has been fetched.
 * @param {Mode} mode
 */
export function modeHud(mode) {
  if (!huds.has(mode)) {
    huds.set(mode, null);
    LOADERS[mode]?.().then(
      ({ hud }) => huds.set(mode, hud),
      () => setTimeout(() => huds.delete(mode), RETRY_MILLISECONDS),
    );
  }
  return huds.get(mode) ?? null;
}

/**
 * A widget that shows nothing.
 * @returns {Widget}
 */
export const noWidget = () => ({ node: div({ hidden: true }), update() {} });

/**
 * A place in the HUD that a mode may fill with a widget of its own. The node that it gives is only the first one, so put
 * that in the page before the first update.
 * @param {Widget} standard Shown in the modes that have none.
 * @param {(hud: ModeHud) => Widget | undefined} create Called once for each mode.
 * @returns {Widget}
 */
export function byMode(standard, create) {
  /** @type {Map<ModeHud | null, Widget>} */
  const widgets = new Map([[null, noWidget()]]);
  let current = standard;
  return {
    node: standard.node,
    update(state) {
      const hud = modeHud(state.mode);
      const wanted = widgets.get(hud) ?? (hud && create(hud)) ?? standard;
      widgets.set(hud, wanted);
      if (wanted !== current) {
        current.close?.();
        current.node.replaceWith(wanted.node);
        current = wanted;
      }
      current.update(state);
    },
    onAction: (action) => current.onAction?.(action) ?? false,
  };
}
