// What passes between the page's parts each frame: input/ → net/ → draw/, hud/ and audio/.
// Here lengths are world units (a tile is 40, a metre 20), angles are radians clockwise from east, and times are
// milliseconds on the `performance.now()` clock. Records from the wire, such as `view`, keep the wire's units.
import type { SocketState } from '../shared/socket.js';
import type {
  Mode,
  Chat,
  Effect,
  GameMap,
  Key,
  RosterEntry,
  Refused,
  PracticeStatus,
  RoomInfo,
  ObserverStatus,
  RoomState,
  Rules,
  SpectateReason,
  Weapon,
} from './net/messages.js';
import type { Body, SpectatorFrame, Callout, Hit, Me, Snapshot, Sound, Entity } from './net/records.js';

/** The player's input. input/ writes it; net/ reads it, and clears each press once it is sent. */
export interface Intent {
  /** The view angle. net/ overwrites it only when the server forces one. */
  yaw: number;
  /** Up is positive. Null in the top-down view, where the server aims up and down. */
  pitch: number | null;
  /** Each from -1 to 1. */
  forward: number;
  right: number;
  walk: boolean;
  crouch: boolean;
  fire: boolean;
  zoom: boolean;
  interact: boolean;
  aim: Key | null;
  /** How far to throw or place what is aimed; null to go by the look, or with no pitch as far as it goes. */
  reach: number | null;
  presses: {
    /** The trigger went down, at this view angle. */
    click: Pick<Intent, 'yaw' | 'pitch'> | null;
    jump: boolean;
    reload: boolean;
    drop: boolean;
    pickUp: boolean;
    equip: Me['slot'] | null;
    cast: Key | null;
  };
}

/** How a body is placed and held. */
export interface BodyPose {
  x: number;
  y: number;
  /** The height of the feet. */
  z: number;
  yaw: number;
  /** Up is positive. */
  pitch: number;
  /** From 0, standing, to 1. */
  crouch: number;
  airborne: boolean;
}

/** The camera. Its `yaw` and `pitch` include recoil, so they point where the next shot goes. */
export interface Eye extends BodyPose {
  /** The height of the eye itself. */
  z: number;
  feet: number;
  /** Units per second. */
  speed: number;
  /** The magnification wanted now: 1 when not zoomed. */
  zoom: number;
  /** In a replay, where each team keeps its colour: the followed player has the enemy colour. */
  isEnemyTeam?: boolean;
}

export interface SceneBody extends Omit<Body, keyof BodyPose | 'crouched'>, BodyPose {
  friendly: boolean;
  /** Units per second, and the direction of travel. */
  speed: number;
  heading: number;
  /** Units walked so far, for the walk animation. */
  walked: number;
  /** Since `action` began; Infinity if it had begun before the body came into sight. */
  actionAge: number;
  /** Since its last shot; Infinity if none was seen. */
  shotAge: number;
  /** Since it last landed from a jump or a fall; Infinity if none was seen. */
  landedAge: number;
  /** A body fades in from 0.7, and grows to a scale of 1, over its first 100 ms in sight. */
  opacity: number;
  scale: number;
}

/** Where an enemy was last seen. */
export interface Outline extends BodyPose {
  seat: number;
  agent: Body['agent'];
  /** Falls from 1 to 0 over a second. */
  opacity: number;
}

/** `age` and `life` are milliseconds. `life` is Infinity for a permanent entity. */
export type SceneEntity = Entity & { effect: Effect['kind'] | null };

export interface SceneTracer {
  fromX: number;
  fromY: number;
  fromZ: number;
  x: number;
  y: number;
  z: number;
  flesh: boolean;
  seat: number | null;
}

/** The part of a scene that the first-person view needs. Its events are those that are new in this frame. */
export interface WorldScene {
  now: number;
  /** Since the last frame, at most 100. */
  elapsed: number;
  /** The same object for as long as the map stays the same. */
  map: GameMap;
  rules: Rules;
  view: Pick<Snapshot, 'me' | 'spike' | 'round'>;
  eye: Eye;
  bodies: SceneBody[];
  outlines: Outline[];
  entities: SceneEntity[];
  /** The viewed player's weapon fired in this frame: predicted when in control, and otherwise from the server. */
  fired: Weapon | null;
  tracers: SceneTracer[];
}

/** One frame of the world, as a seated player sees it. */
export interface Scene extends WorldScene {
  /** The local player's own seat. `view.me.seat` differs while spectating or taking over a teammate. */
  seat: number;
  /** The newest snapshot. */
  view: Snapshot;
  /** Excludes the viewed player's own shots, which `fired` reports. */
  sounds: Sound[];
  hits: Hit[];
  callouts: Callout[];
}

export interface NetReport {
  snapshotsPerSecond: number;
  ping: number;
  interpolationDelay: number;
  /** In the last ten seconds, of snapshots and of commands. */
  stalls: { count: number; milliseconds: number };
  hasSecondSocket: boolean;
  /** Snaps in the last minute: of the own position, of another body, and of the view angle. */
  jumps: { corrected: number; restarted: number; repointed: number };
}

/** One frame of the whole page. */
export interface Frame {
  now: number;
  /** `replaced`: another tab has the seat, and only `Session.reconnect` takes it back. */
  connection: SocketState;
  roster: RosterEntry[];
  rules: Rules | null;
  /** The rules being played. A room's warm-up is a deathmatch. */
  mode: Mode;
  /** Null in the public match. */
  room: RoomInfo | null;
  /** Who is in the room, and how it is set up now. It follows the first hello. */
  roomState: RoomState | null;
  /** Null unless the room's host has made one. */
  observerLink: ObserverStatus | null;
  /** In a range: its dummies, drill and lesson. */
  practice: PracticeStatus | null;
  /** The id of the last match to be decided while this page was open, or before that in this room. */
  lastMatch: string | null;
  /** For a seated player. It stays, frozen, while reconnecting. */
  scene: Scene | null;
  /** For a spectator. */
  spectating: { reason: SpectateReason; frame: SpectatorFrame } | null;
  /** New in this frame. */
  refusals: Refused[];
  chat: Chat[];
  /** The words of the latest alert. */
  alert: string | null;
  /** Why the round has started again, for a while after the server has restored the match. */
  restored: string | null;
  net: NetReport;
}

/** The settings that drawing depends on. */
export interface DrawOptions {
  /** Horizontal, in degrees, at 16:9 and before zoom. */
  fieldOfView: number;
  /** The rows to draw on a 16:9 screen. With 0 or none, they follow the frame rate. */
  resolution?: number;
  /** A CSS hex colour, such as `#ff4655`. */
  enemyColour: string;
  reducedMotion: boolean;
  /** A flash blinds with black, not white. */
  darkFlash: boolean;
}
