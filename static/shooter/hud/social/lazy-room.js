// Stands in for a private room's part of the HUD, and fetches it once the server has said that this is a room.
import { div } from '../../../shared/dom.js';

/** @import { roomHud } from '../room/index.js' */

const RETRY_MILLISECONDS = 5000;

/** @type {typeof roomHud} */
export function lazyRoomHud(services, shared) {
  const node = div('');
  /** @type {ReturnType<typeof roomHud> | null} */
  let hud = null;
  let isFetching = false;

  function fetchHud() {
    isFetching = true;
    import('../room/index.js').then(
      ({ roomHud }) => node.append((hud = roomHud(services, shared)).node),
      () => {
        shared.toast.showError('The room’s panel did not load. Reload the page if this lasts.');
        setTimeout(() => (isFetching = false), RETRY_MILLISECONDS);
      },
    );
  }

  return {
    node,
    open: () => hud?.open(),
    update(state) {
      if ((state.roomState || state.room?.playtest) && !isFetching) fetchHud();
      hud?.update(state);
    },
  };
}
