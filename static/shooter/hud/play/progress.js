// The progress bar for planting, defusing or taking an orb.
import { display, div, meter, span, whenChanged } from '../../../shared/dom.js';

/** @type {Record<string, string | undefined>} */
const LABELS = { plant: 'Planting', defuse: 'Defusing', orb: 'Taking the orb' };

/** @returns {import('../state.js').Widget} */
export function progress() {
  const bar = meter(0);
  const node = div({ class: 'progress', role: 'progressbar' });
  const drawFrame = display(
    node,
    (/** @type {{ label: string, checkpoint: number | null }} */ { label, checkpoint }) => {
      node.setAttribute('aria-label', label);
      node.style.setProperty('--checkpoint', String(checkpoint));
      return [span('label', label), div('track', bar, checkpoint !== null && span('checkpoint'))];
    },
  );
  const drawShare = whenChanged((/** @type {number} */ share) => bar.style.setProperty('--share', String(share)));
  return {
    node,
    update({ scene, rules }) {
      const me = scene?.view.me;
      const label = me && LABELS[me.action];
      if (!me || !label) return drawFrame(null);
      drawFrame({ label, checkpoint: me.action === 'defuse' ? rules.defuse_checkpoint_ticks / me.action_ticks : null });
      drawShare(me.action_done / me.action_ticks);
    },
  };
}
