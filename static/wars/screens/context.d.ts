import type { Child } from '../../shared/dom.js';
import type { Marks } from '../board/board.js';
import type { Board } from '../board/index.js';
import type { Game } from '../play/game.js';
import type { UnitSelection } from '../play/selection.js';
import type { Replay } from '../play/replay.js';
import type { Catalogue, Hello, Position, State } from '../net/messages.js';
import type { ResultDialog } from './result.js';

/** The objects that every panel of a game is given. */
export interface GameContext {
  board: Board;
  game: Game;
  selection: UnitSelection;
  replay: Replay;
  result: ResultDialog;
  /** Adds a feature's panel, at the end of the HUD unless its node has a parent already, and updates it at once. */
  addPanel(panel: Panel): void;
  /** Adds a feature's button to the options dialog, beside Resign. */
  addOption(node: HTMLElement): void;
}

/** A part of the HUD. It is updated with the shown state whenever anything changes. */
export interface Panel {
  node: HTMLElement;
  update(state: State, hello: Hello): void;
}

/** What one feature adds to the result dialog. Notes and actions add up; of the rest, the last feature's is used. */
export interface ResultPart {
  /** In place of "Victory" or "Defeat". */
  title?: string;
  /** In place of the line under the title. */
  why?: string;
  hidesTable?: boolean;
  /** Shown above the buttons, such as a medal. */
  notes?: Node[];
  /** The way onward, such as the next mission. It is the one primary button. */
  next?: HTMLElement;
  /** Play again, which is primary if there is no `next`. Null removes it. */
  again?: HTMLElement | null;
  /** A further plain button. */
  action?: HTMLElement;
}

/** The menu's frame, as its open tab sees it. Calls from a tab that has been left do nothing. */
export interface Menu {
  catalogue: Catalogue;
  /** Shows a position on the board behind the menu, with a caption. */
  preview(position: Omit<Position, 'heights'> & Partial<Position>, ...caption: Child[]): void;
  /** Marks the preview, until the tab is left. */
  mark(marks: Marks): void;
  /** Sets the one big button. `create` gives the path to go to, or fails with a message. Null disables the button. */
  setStart(label: string, create: (() => Promise<string>) | null): void;
  showError(message: string): void;
}

export interface MenuTab {
  path: string;
  title: string;
  /** `menuTab` makes the tab's content, each time that it is opened. If it fails, the menu shows why. */
  load(): Promise<{ menuTab(menu: Menu): Node | Promise<Node> }>;
}
