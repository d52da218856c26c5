// The editor's state, and what passes between its parts.
import type { GameMap, Mode, Role } from '../net/messages.js';
import type { MapFormat, Problem, ReportProgress } from './api.js';

export interface Tile {
  column: number;
  row: number;
}

export interface Size {
  columns: number;
  rows: number;
}

/** A rectangle of tiles, from its top left one. */
export type Area = Tile & Size;

export interface Place {
  /** Stands for the place in the floor and in the text. The user never sees it. */
  letter: string;
  role: Role;
  theme: string;
  name: string;
}

/** Three layers, each with one character a tile, row by row. */
export interface Layers extends Size {
  /** A place's letter, or `#` for a building. */
  floor: string;
  /** What stands on the floor: cover, a pillar, a spawn, an orb, or `.` for nothing. */
  objects: string;
  /** A level's digit, or an arrow that points up stairs. */
  heights: string;
}

/** Tiles with the places that they name: a part that was copied, or a whole map. */
export interface Piece extends Layers {
  places: Place[];
}

/** A map being edited. It is never changed in place: each edit makes a new one. */
export interface MapDocument extends Piece {
  name: string;
  mode: Mode;
}

export type Tool = 'brush' | 'rectangle' | 'fill' | 'eraser' | 'eyedropper' | 'select' | 'pan';

/** What the tools lay down. `value` is its character in a layer; stairs may be `auto`, to find their own direction. */
export interface Paint {
  kind: 'floor' | 'object' | 'height';
  value: string;
}

/** A drag in progress. `before` is the map as it was when the drag began. */
export type Gesture = { before: MapDocument; start: Tile; last: Tile } & (
  | { kind: 'stroke' | 'rectangle' | 'fill'; paint: Paint; tiles: Set<number> }
  | { kind: 'select' }
  | { kind: 'move'; from: Area; lifted: LiftedPiece }
);

/** A selection that was moved or pasted still knows what is under it, so moving it on uncovers that. */
export interface LiftedPiece {
  piece: Piece;
  under: MapDocument;
}

export interface UndoHistory {
  /** The nearest is last in each. */
  undo: MapDocument[];
  redo: MapDocument[];
}

/** The point at the middle of the plan, in tiles, and the size of a tile in CSS pixels. */
export interface PlanView {
  x: number;
  y: number;
  scale: number;
}

/** Where the preview looks from, in tiles and radians. */
export interface Camera {
  x: number;
  y: number;
  yaw: number;
  pitch: number;
}

export type Panel = 'paint' | 'preview' | 'problems' | 'balance' | 'map';

/** The server's latest word on the map. */
export interface CheckResult {
  /** What it checked. */
  text: string;
  problems: Problem[];
  preview: GameMap | null;
}

export interface ReportState {
  /** The map that was played, as `layoutOf` gives it. */
  layout: string;
  /** Null until the server has accepted it. */
  id: string | null;
  progress: ReportProgress | null;
  failure: string | null;
}

/** Which stored draft this tab is editing. */
export interface DraftHandle {
  id: string;
  /** Names the save that this tab last made or read. Null until the first. */
  revision: string | null;
}

export interface EditorState {
  format: MapFormat;
  map: MapDocument;
  history: UndoHistory;
  draft: DraftHandle;
  tool: Tool;
  paint: Paint;
  brushSize: number;
  gesture: Gesture | null;
  hover: Tile | null;
  selection: Area | null;
  lifted: LiftedPiece | null;
  clipboard: Piece | null;
  /** Null fits the whole map. */
  view: PlanView | null;
  /** Null until the preview has chosen a spot. */
  camera: Camera | null;
  panel: Panel;
  isPreviewLarge: boolean;
  check: CheckResult | null;
  /** Why the map is not being checked, while that lasts. */
  checkFailure: string | null;
  /** The tile of the problem that was last chosen from the list. */
  highlight: Tile | null;
  report: ReportState | null;
  heatMap: 'both' | 'attack' | 'defence' | 'off';
  saving: 'unchanged' | 'saved' | 'full' | 'blocked';
}

/** What each part of the page is given. */
export interface Editor {
  state: EditorState;
  /** Changes the state, and then saves, checks and redraws whatever that calls for. */
  update(change?: (state: EditorState) => unknown): void;
  /** Stores the draft now. `update` does so after each edit. */
  save(): void;
  toast(text: string): void;
  /** Where drafts are kept. Null where the browser blocks it. */
  storage: Storage | null;
}
