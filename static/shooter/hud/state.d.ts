// What the HUD's widgets are given.
import type { Settings } from '../../shared/settings.js';
import type { Sounds } from '../audio/index.js';
import type { Viewport } from '../draw/topdown/viewport.js';
import type { Action } from '../input/bindings.js';
import type { Controls } from '../input/controls.js';
import type { Rules, TeamNames } from '../net/messages.js';
import type { SpectatorFrame } from '../net/records.js';
import type { Session } from '../net/session.js';
import type { Frame } from '../scene.js';
import type { IconName } from './icons.js';
import type { Toast } from './play/toast.js';

/** The part of a view that both players and spectators get. */
export type PublicView = Omit<SpectatorFrame, 'queue'>;

/** A label, and the actions whose keys are shown beside it. */
export type HelpLine = [string, Action, ...Action[]];

export interface Services {
  session: Session;
  controls: Controls;
  settings: Settings;
  sounds: Sounds;
}

/** How the world is being drawn. */
export interface Drawing {
  /** CSS pixels from the centre of the screen to tan θ = 1. */
  focal: number;
  renderWidth: number;
  /** The first picture is still being drawn. */
  blank: boolean;
  /** The first-person view is wanted, but its worker did not start. */
  firstPersonMissing: boolean;
  /** How many of the page's frames so far the renderer has skipped. */
  skippedFrames: number;
  /** What the last frame took, on both threads. */
  frameMilliseconds: number;
  topDown: boolean;
  /** In the top-down view, how the world lies on the screen. */
  viewport?: Viewport;
}

/** One frame, once the first snapshot has arrived. */
export interface State extends Frame, Drawing {
  rules: Rules;
  board: PublicView;
  /** For a viewer who has no `roomState`. */
  teamNames?: TeamNames;
  /** The player's own; null for a spectator. */
  seat: number | null;
  touch: boolean;
  captured: boolean;
  /** The player aims by touch or with a free cursor, in the top-down view with north up. */
  northUp: boolean;
}

/** A piece of the HUD. */
export interface Widget {
  node: HTMLElement;
  update(state: State): void;
  /** The shop's widget is offered each action as it is pressed, and says whether it used it. */
  onAction?(action: Action): boolean;
  /** Another mode's widget is about to take its place, so it closes any dialog. */
  close?(): void;
}

/** The places in the HUD that a mode may fill. `extra` is empty in the spike mode. */
export type ModeSlot =
  'topBar' | 'banner' | 'recap' | 'tip' | 'prompt' | 'contextButtons' | 'abilities' | 'result' | 'shop' | 'extra';

/** What a game mode changes in the HUD. Whatever it leaves out stays as in the spike mode. */
export interface ModeHud extends Partial<Record<ModeSlot, (services: Services, toast: Toast) => Widget>> {
  scoreboard?(): Widget;
  /** The three cards at the top of the help: an icon, a title and a sentence or two. */
  basics?(rules: Rules): [IconName, string, string][];
  /** Replaces the help's line that starts with an action, or with null leaves it out. */
  helpLines?: Partial<Record<Action, HelpLine | null>>;
}
