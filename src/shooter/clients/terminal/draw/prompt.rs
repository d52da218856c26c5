//! The last two lines: what is most worth knowing now, and the keys that matter now.

use super::bars::progress_bar;
use super::widgets::hints;
use crate::shooter::clients::terminal::app::{App, Panel};
use crate::shooter::clients::terminal::match_state::MatchState;
use crate::shooter::clients::terminal::palette::{ENEMY, FRIEND, GOLD};
use crate::shooter::clients::terminal::scene::{RecentEvent, Scene};
use crate::shooter::clients::terminal::wording;
use crate::shooter::protocol::view::{Action, Hit, SpikeState};
use crate::shooter::protocol::{Control, VoteStatus};
use crate::shooter::rules::round::{Phase, Side};
use crate::shooter::rules::weapons::HitZone;
use ratatui::style::Stylize;
use ratatui::text::Line;

pub fn line(app: &App) -> Line<'_> {
    if let Some(error) = &app.error {
        let waiting = if app.outbox.unconfirmed().len() > 0 { " (your chat will be sent)" } else { "" };
        return format!("Reconnecting{waiting}: {error}").fg(ENEMY).bold().into();
    }
    if app.is_stalled() {
        return "Waiting for the server…".fg(ENEMY).bold().into();
    }
    if let Some(status) = app.game.status() {
        return status.fg(GOLD).into();
    }
    let Some(scene) = app.game.scene() else {
        return Line::from(if app.game.watching.is_some() { "" } else { "Joining…" });
    };
    let me = &scene.view.me;
    match scene.link.control {
        _ if app.panel == Some(Panel::Shop) => Line::default(),
        _ if let Some(text) = room_prompt(&app.game, scene.link.ready) => hints(text),
        Control::Bot if app.game.is_idle(me.seat) => "You are idle · press a key to keep your seat".fg(GOLD).into(),
        Control::Bot => "A bot is playing for you · press a key to play".fg(GOLD).into(),
        Control::Dead if !app.game.mode.is_spike() => {
            hints(if me.respawn_in > 0 { "Respawning · {b} chooses a gun" } else { "" })
        }
        Control::Dead if me.is_alive() => format!("You are dead · following {}", app.game.player_name(me.seat)).into(),
        Control::Dead => wording::DEAD_PROMPT.into(),
        Control::You => match app.controls.aiming() {
            Some(aiming) => {
                let spec = me.agent.ability(aiming.key).spec();
                format!("{}: {}", spec.name, spec.summary).into()
            }
            None => progress(scene).or_else(|| hit(scene)).unwrap_or_else(|| hints(&advice(scene))),
        },
    }
}

/// What a lobby or a pause is waiting for.
fn room_prompt(game: &MatchState, is_ready: bool) -> Option<&'static str> {
    Some(match (game.board().round.phase, game.is_host()) {
        (Phase::Lobby, true) => "Warm-up · you are the host · {y} then {/start} starts the match",
        (Phase::Lobby, false) if is_ready => "Warm-up · ready · waiting for the host to start",
        (Phase::Lobby, false) => "Warm-up until the host starts · {Enter} ready",
        (Phase::Paused, true) => "Paused · {y} then {/resume} plays on · {b} buy",
        (Phase::Paused, false) => "Paused by the host · {b} buy",
        _ => return None,
    })
}

fn progress(scene: &Scene) -> Option<Line<'static>> {
    let me = &scene.view.me;
    let doing = match me.action {
        Action::Plant => "Planting",
        Action::Defuse => "Defusing",
        Action::Orb => "Taking the orb",
        Action::Reload => "Reloading",
        _ => return None,
    };
    Some(format!("{doing} {}", progress_bar(me.action_done, me.action_ticks, 20)).fg(GOLD).into())
}

fn hit(scene: &Scene) -> Option<Line<'static>> {
    let dealt = |event| if let RecentEvent::Hit(hit @ Hit { bearing: None, .. }) = event { Some(hit) } else { None };
    let hit = scene.recent_events().filter_map(dealt).last()?;
    let what = if hit.zone == Some(HitZone::Head) { "Headshot" } else { "Hit" };
    Some(format!("{what} {}{}", hit.damage, if hit.fatal { " · killed" } else { "" }).fg(FRIEND).bold().into())
}

fn advice(scene: &Scene) -> String {
    let (link, view, me) = (&scene.link, &scene.view, &scene.view.me);
    if let (None, Some(gun)) = (me.interaction, me.pick_up) {
        return format!("{{t}} picks up the {}", gun.spec().name);
    }
    let text = match (view.board.round.phase, me.interaction, me.side) {
        (_, Some(Action::Plant), _) => "{f} plants the spike",
        (_, Some(Action::Defuse), _) => "{f} defuses the spike",
        (_, Some(_), _) => "{f} takes the orb",
        (Phase::Buy, ..) if link.ready => &wording::ready_prompt(link.unready),
        (Phase::Buy, ..) => "{b} buy · {Enter} ready",
        (Phase::Live, ..) if view.spike.carrier == Some(me.seat) => "Take the spike to a site · {m} shows the map",
        (Phase::Live, _, Side::Attack) if view.spike.state == SpikeState::Dropped => "Fetch the spike {◆}",
        (Phase::Planted, _, Side::Defence) => "Reach the spike {◆} and defuse it",
        _ => "",
    };
    text.to_owned()
}

fn vote_line(vote: &VoteStatus, is_target: bool) -> Line<'static> {
    let question = if is_target { "A vote to kick you".to_owned() } else { format!("Kick {}?", vote.name) };
    let mut line =
        Line::from_iter([question.fg(GOLD).bold(), format!("  {} of {} needed", vote.yes, vote.needed).into()]);
    if vote.can_vote {
        line.extend(hints("  {F1} or {/yes}  {F2} or {/no}"));
    }
    line
}

/// A vote takes this line while it is open.
pub fn keys(app: &App) -> Line<'static> {
    if let Some(vote) = &app.game.vote {
        return vote_line(vote, app.game.seat == Some(vote.seat));
    }
    hints(match app.game.scene().map(|scene| scene.link) {
        None => "{y} chat  {?} help  {q} leave",
        Some(_) if app.panel == Some(Panel::Shop) && !app.game.mode.is_spike() => "{1}-{7} choose  {Esc} close",
        Some(_) if !app.game.mode.is_spike() => {
            "{wasd} move  {↓} stop  {←→} aim  {Space} fire  {r} reload  {b} guns  {?} help"
        }
        Some(_) if app.panel == Some(Panel::Shop) => "{Enter} ready  {b} or {Esc} close",
        Some(link) if link.can_take_over => "{Space} take over this bot  {→} next  {Tab} scores  {y} chat  {?} help",
        Some(link) if link.control == Control::Dead => "{→} next teammate  {Tab} scores  {y} chat  {?} help",
        Some(_) if app.controls.aiming().is_some() => "{←→} turn  {↑↓} range  {Space} cast  {Esc} cancel",
        Some(_) if app.controls.reports_releases() => {
            "{wasd} move  {←→} aim  {Space} fire  {r} reload  {m} map  {?} help  {Esc} leave"
        }
        Some(_) => "{wasd} run  {↓} stop  {←→} aim  {Space} fire  {r} reload  {m} map  {?} help  {Esc} leave",
    })
}
