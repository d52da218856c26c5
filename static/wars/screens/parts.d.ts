import type { Board } from '../board/index.js';
import type { Game } from '../play/game.js';
import type { Hand } from '../play/hand.js';
import type { Replay } from '../play/replay.js';
import type { Hello, State } from '../net/messages.js';

/** What every panel of a game is made with. */
export interface Parts {
  board: Board;
  game: Game;
  hand: Hand;
  replay: Replay;
}

/** It is updated with the state on show, whenever anything changes. */
export interface Panel {
  node: HTMLElement;
  update(state: State, hello: Hello): void;
}
