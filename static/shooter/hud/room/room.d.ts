// What the parts of the room panel are given.
import type { RoomMember, RoomState } from '../../net/messages.js';
import type { State } from '../state.js';

/** A frame in a private room, once the server has described the room. */
export interface RoomView {
  state: State;
  room: RoomState;
  me: RoomMember;
  isHost: boolean;
  inLobby: boolean;
  /** False in a free-for-all. */
  hasTeams: boolean;
}

export interface RoomWidget {
  node: HTMLElement;
  update(view: RoomView): void;
}
