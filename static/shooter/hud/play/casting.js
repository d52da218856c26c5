// What the HUD says about casting: a hint while an ability is aimed, and the reason when it cannot be cast.
import { display, div, element, span } from '../../../shared/dom.js';
import { ABILITY_KEYS } from '../../input/actions.js';
import { icon } from '../icons.js';
import { renderRichText } from '../key-caps.js';
import { CastFeedback, whyUnavailable } from '../logic/cast-feedback.js';
import { abilitySpec, livingScene } from '../logic/match-info.js';
import { castingHint } from '../logic/prompt.js';

/** @import { AbilitySpec } from '../../net/messages.js' */
/** @import { RichText } from '../logic/text.js' */
/** @import { Widget, Services, State } from '../state.js' */
/** @import { Toast } from './toast.js' */
/** @typedef {{ spec: AbilitySpec, hint: RichText, warning: string | null }} AimHint */

/** @type {(services: Services, toast: Toast) => Widget} */
export function casting({ controls, settings }, toast) {
  const { intent } = controls;
  const feedback = new CastFeedback();
  const node = div('aim-hint panel');
  const draw = display(node, (/** @type {AimHint} */ { spec, hint, warning }) => [
    icon(spec.ability),
    div(
      '',
      element('b', '', spec.name),
      span('mouse-only', `: ${spec.summary}`),
      warning ? div('warning', warning) : div('muted', renderRichText(hint, settings)),
    ),
  ]);

  /** @type {State | undefined} */
  let latest;
  controls.onAction((action, down) => {
    const scene = latest?.scene;
    const slot = scene?.view.kit.find(({ key }) => key === ABILITY_KEYS[action]);
    if (!latest || !scene || !slot || scene.view.link.control === 'dead') return;
    const reason = down && whyUnavailable(scene, slot);
    if (reason) toast.showError(reason);
    if (!down && intent.presses.cast === slot.key) feedback.onCast(latest, slot);
  });

  return {
    node,
    update(state) {
      latest = state;
      const failure = feedback.failure(state);
      if (failure) toast.showError(failure);
      const warning = feedback.aimWarning(state, intent.aim);
      const aimed = livingScene(state)?.view.kit.find(({ key, ready }) => ready && key === intent.aim);
      const spec = aimed && abilitySpec(state.rules, aimed.ability);
      draw(spec && { spec, hint: castingHint(spec, state), warning });
    },
  };
}
