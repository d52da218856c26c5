// The editor's icons, as paths on a 24 by 24 grid.
import { lineIcon } from '../../../shared/dom.js';

const PATHS = {
  brush: 'M20 4l-9 10-1-1zM9 14c-3 0-3 3-5 5 4 2 8-1 7-3z',
  rectangle: 'M4 6h16v12H4z',
  fill: 'M10 3l8 8-7 7-7-7 7-6M4 11h14M20 15c-3 4 3 4 0 0z',
  eraser: 'M14 4l7 7-9 9H8l-5-5zM8 10l7 7M12 20h9',
  eyedropper: 'M13 6l5 5M15 8l3-4 2 2-4 3M14 8l-9 9-1 3 3-1 9-9',
  select: 'M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M11 4h2M11 20h2M4 11v2M20 11v2',
  pan: 'M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3',
  undo: 'M8 5L4 9l4 4M4 9h10a5 5 0 010 10h-4',
  redo: 'M16 5l4 4-4 4M20 9H10a5 5 0 000 10h4',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  cut: 'M7 3l9 13M17 3L8 16M6 16a2.5 2.5 0 100 5 2.5 2.5 0 000-5M18 16a2.5 2.5 0 100 5 2.5 2.5 0 000-5',
  paste: 'M9 3h6v4H9zM9 5H5v16h14V5h-4',
  remove: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  'mirror-across': 'M12 3v18M8 7l-5 10h5zM16 7l5 10h-5z',
  'mirror-down': 'M3 12h18M7 8l10-5v5zM7 16l10 5v-5z',
  rotate: 'M19 12a7 7 0 11-3-6l3 2M19 3v5h-5',
  plus: 'M12 5v14M5 12h14',
  minus: 'M5 12h14',
  fit: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M10 10h4v4h-4z',
  swap: 'M14 4h6v6M20 4l-6 6M10 20H4v-6M4 20l6-6',
  up: 'M6 15l6-6 6 6',
  down: 'M6 9l6 6 6-6',
  edit: 'M4 20l1-5L16 4l4 4L9 19zM14 6l4 4',
  close: 'M6 6l12 12M18 6L6 18',
  maps: 'M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14',
  play: 'M7 4l13 8-13 8z',
  publish: 'M12 15V4M7 9l5-5 5 5M5 14v6h14v-6',
  help: 'M8 9a4 4 0 116 3c-2 1-2 2-2 3M12 19v.1',
  tick: 'M5 13l4 4L19 7',
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) => lineIcon(PATHS[name]);
