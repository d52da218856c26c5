// The replay's HUD: the game's own score, kill feed, health and weapon, and a card for each player.
import { Minimap } from '../draw/topdown/minimap.js';
import { button, display, div, element, meter, span, whenChanged } from '../../shared/dom.js';
import deathmatchSheet from '../hud/deathmatch/deathmatch.css' with { type: 'css' };
import { resultSummary } from '../hud/deathmatch/standings.js';
import { topBar as deathmatchTopBar } from '../hud/deathmatch/top-bar.js';
import { icon } from '../hud/icons.js';
import { roundBanner } from '../hud/logic/banner-text.js';
import { playerNameOf, scoreOf, teamName } from '../hud/logic/match-info.js';
import { gunPicture, portrait } from '../hud/pictures.js';
import { abilities } from '../hud/play/abilities.js';
import { inventory } from '../hud/play/inventory.js';
import { directionIndicators } from '../hud/play/direction-indicators.js';
import { crosshair } from '../hud/play/crosshair.js';
import { killFeed } from '../hud/play/kill-feed.js';
import { headline } from '../hud/play/banner.js';
import { progress } from '../hud/play/progress.js';
import { topBar } from '../hud/play/top-bar.js';
import { statusEffects, vitals } from '../hud/play/vitals.js';
import { digitOf } from './actions.js';
import { rosterAt, teamNameIn } from './lineup.js';
import { toneOf } from './tone.js';

/** @import { Settings } from '../../shared/settings.js' */
/** @import { BannerText } from '../hud/logic/banner-text.js' */
/** @import { Services, State } from '../hud/state.js' */
/** @import { ReplayFrame, PlayerScore } from '../net/records.js' */
/** @import { Weapon } from '../net/messages.js' */
/** @import { Scene } from '../scene.js' */
/** @import { Playback } from './playback.js' */
/** @import { Header, PlayerResult } from './replay.js' */

document.adoptedStyleSheets.push(deathmatchSheet);

const TEAM_SIZE = 5;
const NO_NET = {
  snapshotsPerSecond: 0,
  ping: 0,
  interpolationDelay: 0,
  stalls: { count: 0, milliseconds: 0 },
  hasSecondSocket: false,
  jumps: { corrected: 0, restarted: 0, repointed: 0 },
};

/** @param {PlayerResult} player @param {Playback} playback @param {Header['rules']} rules */
function card({ seat }, playback, rules) {
  const node = button('card', () => (playback.seat = seat));
  // Its parts take no clicks, since one may be replaced between the press and the release.
  const draw = display(
    node,
    (
      /** @type {{ name: string, score: PlayerScore, health: number, gun: Weapon | null, spike: boolean, watched: boolean }} */ now,
    ) => {
      const { agent, alive, kills, deaths, assists } = now.score;
      node.title = `Watch ${now.name} (${digitOf(seat)})`;
      node.dataset.alive = String(alive);
      node.ariaPressed = String(now.watched);
      return [
        portrait(agent),
        span('name', now.name),
        span('health', now.spike && icon('spike'), alive && now.health),
        span('tally', `${kills} / ${deaths} / ${assists}`),
        span('carried', alive && now.gun && gunPicture(now.gun)),
        meter(now.health / rules.full_health),
      ];
    },
  );
  return {
    node,
    /** @param {ReplayFrame} frame @param {number} watched @param {State['roster']} roster */
    update({ players, poses, spike }, watched, roster) {
      const { health, primary, sidearm } = poses[seat];
      draw(
        !players[seat].empty && {
          name: roster[seat].name,
          score: players[seat],
          health,
          gun: primary ?? sidearm,
          spike: spike.carrier === seat,
          watched: watched === seat,
        },
      );
    },
  };
}

/** @param {State} state @returns {BannerText | null} */
function announcement(state) {
  const { board, rules, mode } = state;
  if (mode === 'deathmatch') return resultSummary(state)?.outcome ?? null;
  const banner = roundBanner(state);
  const winner = board.teams.find(({ score }) => score === rules.rounds_to_win);
  if (!banner || !winner) return banner;
  const detail = `${scoreOf(board, 0)} – ${scoreOf(board, 1)}`;
  return { ...banner, title: `${teamName(state, winner.team)} won`, detail, note: banner.detail };
}

/** @param {HTMLElement} root @param {Header} header @param {Playback} playback @param {Settings} settings */
export function overlay(root, header, playback, settings) {
  const { players, rules, mode = 'spike' } = header;
  const isDeathmatch = mode === 'deathmatch';
  root.dataset.mode = mode;
  // These parts ask only for the settings, and for which ability is being aimed.
  const services = /** @type {Services} */ ({ settings, controls: { intent: { aim: null } } });
  const [damageCompass, aim, progressBar] = [directionIndicators(), crosshair(services), progress()];
  const bar = isDeathmatch ? deathmatchTopBar() : topBar();
  const [health, effects, kit, guns] = [vitals(), statusEffects(), abilities(services), inventory(services)];
  const parts = [damageCompass, aim, bar, progressBar, health, effects, kit, guns];
  const minimapCanvas = element('canvas', { class: 'chart', role: 'img', 'aria-label': 'Minimap' });
  const minimap = new Minimap(minimapCanvas);
  const cards = players.map((player) => card(player, playback, rules));
  const teamCards = [0, 1].map((team) => {
    const members = cards.slice(team * TEAM_SIZE, (team + 1) * TEAM_SIZE).map(({ node }) => node);
    return div({ class: 'team-column', role: 'group', 'data-tone': isDeathmatch ? 'plain' : toneOf(team) }, ...members);
  });
  // An observer sees the host rename a team.
  const nameTeams = whenChanged((/** @type {Header['team_names']} */ names) => {
    for (const [team, column] of teamCards.entries()) {
      column.setAttribute('aria-label', isDeathmatch ? 'Players' : teamNameIn(header, team));
      column.classList.toggle('named', Boolean(names?.[team]));
    }
  });
  nameTeams(header.team_names);
  const [banner, watching, feedRegion] = [div('banner'), div('watching'), div('region top-right')];
  const drawBanner = display(banner, (/** @type {BannerText} */ text) => [headline(text)]);
  const drawWatching = display(watching, (/** @type {{ name: string, team: number }} */ { name, team }) => {
    watching.dataset.tone = toneOf(team);
    return [span('name', name)];
  });
  let kills = killFeed();
  // The feed only ever adds lines at its end, so it starts afresh after a jump.
  const resetFeed = whenChanged((/** @type {number} */ _jumps) =>
    feedRegion.replaceChildren((kills = killFeed()).node),
  );

  root.append(
    div('region top-left', div('minimap', minimapCanvas)),
    div('centre', damageCompass.node, aim.node),
    bar.node,
    feedRegion,
    div('region bottom-left', watching, health.node),
    div('region bottom-right', guns.node),
    div('region bottom', effects.node, kit.node),
    banner,
    progressBar.node,
  );
  return {
    teamCards: div('team-cards', ...teamCards),
    /** @param {Scene} scene @param {ReplayFrame} frame @param {number} focal */
    update(scene, frame, focal) {
      const roster = rosterAt(header, frame.round.tick);
      /** A spectator's, with a scene. @type {State} */
      const state = {
        now: scene.now,
        connection: 'open',
        roster,
        rules,
        mode,
        scene,
        board: scene.view,
        seat: null,
        spectating: null,
        room: null,
        roomState: null,
        teamNames: header.team_names,
        practice: null,
        observerLink: null,
        lastMatch: null,
        refusals: [],
        chat: [],
        alert: null,
        restored: null,
        net: NO_NET,
        focal,
        renderWidth: 0,
        blank: false,
        firstPersonMissing: false,
        skippedFrames: 0,
        frameMilliseconds: 0,
        topDown: playback.view !== 'eyes',
        touch: false,
        captured: false,
        northUp: false,
      };
      minimap.draw(scene, settings.values, { labels: false });
      resetFeed(playback.jumps);
      nameTeams(header.team_names);
      for (const part of [...parts, kills]) part.update(state);
      for (const { update } of cards) update(frame, scene.seat, roster);
      drawBanner(announcement(state));
      drawWatching({ name: playerNameOf(state, scene.seat), team: isDeathmatch ? 0 : players[scene.seat].team });
    },
  };
}
