// Adds the coach to a game: the Hint button, and a review that is fetched only when it is asked for.
import { div, element, whenChanged } from '../../shared/dom.js';
import { closeButton } from '../screens/controls.js';
import { CoachClient } from './client.js';
import { addHints } from './hint.js';
/** @import { GameContext } from '../screens/context.js' */

/** @param {GameContext} context */
export function addCoach(context) {
  const { result } = context;
  const coach = new CoachClient(context.game);
  /** @type {Promise<{ open(): void }> | undefined} */
  let panel;
  const action = closeButton('Review with the coach', 'review-button', async () => {
    try {
      panel ??= import('./review.js').then(({ addReview }) => addReview(context, coach));
      (await panel).open();
    } catch {
      panel = undefined;
      result.set('coach', { action, notes: [element('p', 'error', 'The review did not load. Reload the page.')] });
      result.open();
    }
  });
  const offerReview = whenChanged((/** @type {boolean} */ offered) => result.set('coach', offered ? { action } : null));
  context.addPanel({
    node: div({ hidden: true }),
    update({ coach: { review } }) {
      coach.checkConnection();
      offerReview(review);
    },
  });
  addHints(context, coach);
}
