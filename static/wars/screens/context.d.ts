import type { Board } from '../board/index.js';
import type { Game } from '../play/game.js';
import type { UnitSelection } from '../play/selection.js';
import type { Replay } from '../play/replay.js';
import type { Hello, State } from '../net/messages.js';

/** The objects that every panel of a game is given. */
export interface GameContext {
  board: Board;
  game: Game;
  selection: UnitSelection;
  replay: Replay;
}

/** A part of the HUD. It is updated with the shown state whenever anything changes. */
export interface Panel {
  node: HTMLElement;
  update(state: State, hello: Hello): void;
}
