//! The full scoreboard, for a seat that asks and for a spectator.

use super::bars::team_players;
use super::deathmatch;
use super::messages::{self, announcement};
use super::widgets::{badge, team_colour};
use crate::shooter::clients::terminal::app::App;
use crate::shooter::clients::terminal::match_state::MatchState;
use crate::shooter::clients::terminal::palette::{ENEMY, FRIEND, GOLD, MUTED};
use crate::shooter::protocol::SpectateReason;
use crate::shooter::protocol::view::{PastRound, PlayerScore};
use crate::shooter::rules::Team;
use crate::shooter::rules::round::RoundEndReason;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;
use unicode_segmentation::UnicodeSegmentation;

const NAME_CELLS: usize = 17;

pub fn panel(app: &App, area: Rect, buffer: &mut Buffer) {
    let game = &app.game;
    let mut lines = table(game);
    lines.push(Line::default());
    lines.push(game.board().history.iter().map(|round| past_round(game, round)).collect());
    lines.extend(
        game.result.as_ref().map(|id| Line::from(app.address.with_path(&format!("/matches/{id}")).to_string())),
    );
    super::widgets::panel(&headline(game).unwrap_or_else(|| "Scores".to_owned()), lines, area, buffer);
}

pub fn spectating(app: &App, area: Rect, buffer: &mut Buffer) {
    let (game, queue) = (&app.game, app.game.spectator_frame.queue);
    let reason = match game.watching {
        Some(SpectateReason::Address) => "Your address has a seat already, and nobody may sit on both teams.",
        Some(SpectateReason::TeamFull) => "The team that your address plays on is full, and nobody may sit on both.",
        Some(SpectateReason::NextRound) => "You join when this round ends: nobody may see both teams in one round.",
        Some(SpectateReason::Idle) => "You were idle, so your seat went to someone who was waiting.",
        Some(SpectateReason::Benched) => "You are on the bench. Unless the teams are locked, /team takes a free seat.",
        _ => "The match is full. You will be seated when a seat frees.",
    };
    let position_text = format!(" You are number {} in a queue of {}.  ", queue.turn, queue.spectators);
    let banner = headline(game).unwrap_or_default().fg(GOLD).bold();
    let heading = [
        Line::from_iter([Span::styled(" SPECTATING ", badge(GOLD)), position_text.into(), banner]),
        reason.fg(MUTED).into(),
    ];
    let text = Text::from_iter(heading.into_iter().chain([Line::default()]).chain(table(game)));
    let [board, chat_area] =
        Layout::vertical([Length(text.height() as u16), Fill(1)]).areas(area.inner(Margin::new(1, 1)));
    text.render(board, buffer);
    messages::log(app, chat_area, buffer);
    messages::feed(game, chat_area, buffer);
}

fn headline(game: &MatchState) -> Option<String> {
    announcement(game).map(|it| format!("{} · {}", it.title, it.detail))
}

fn table(game: &MatchState) -> Vec<Line<'_>> {
    if !game.mode.is_spike() {
        let rows = deathmatch::standings(game).into_iter().map(|player| row(game, player));
        return [column_headings(&deathmatch::title(game), "")].into_iter().chain(rows).collect();
    }
    let team = |team| [heading(game, team)].into_iter().chain(team_players(game, team).map(|player| row(game, player)));
    team(game.home_team()).chain([Line::default()]).chain(team(1 - game.home_team())).collect()
}

fn heading(game: &MatchState, team: Team) -> Line<'static> {
    let name = match game.seat {
        _ if let Some(name) = game.room.as_ref().and_then(|room| room.team_names.get(team)?.as_ref()) => name,
        None => &format!("Team {}", team + 1),
        Some(_) if team == game.home_team() => "Your team",
        Some(_) => "Enemy",
    };
    let credits = if game.seat.is_some() && team == game.home_team() { "Credits" } else { "" };
    column_headings(&format!("{name}: {}", game.score(team)), credits)
}

fn column_headings(title: &str, credits: &str) -> Line<'static> {
    Line::from_iter([format!("{title:24}").bold(), format!("Agent     K   D   A  Damage {credits:>8}").fg(MUTED)])
}

fn row(
    game: &MatchState,
    &PlayerScore { seat, alive, kills, deaths, assists, damage, agent, credits, .. }: &PlayerScore,
) -> Line<'static> {
    let mut name = game.name(seat).to_owned();
    while Span::raw(&name).width() >= NAME_CELLS {
        name.truncate(name.grapheme_indices(true).next_back().map_or(0, |(start, _)| start));
    }
    let gap = " ".repeat(NAME_CELLS - Span::raw(&name).width());
    let life = if alive { ' ' } else { '†' };
    let who = match () {
        () if game.seat == Some(seat) => "you",
        () if game.is_bot(seat) => "bot",
        () if game.is_away(seat) => "away",
        () if game.is_idle(seat) => "idle",
        () => "",
    };
    let (agent, credits) = (format!("{agent:?}"), credits.map(|credits| credits.to_string()).unwrap_or_default());
    // Damage is published as each round ends.
    let is_published = !game.board().history.is_empty() || game.board().round.winner.is_some();
    let damage = if is_published { damage.to_string() } else { "–".to_owned() };
    let text = format!("{life} {name}{gap}{who:5}{agent:7}{kills:4}{deaths:4}{assists:4}{damage:>8} {credits:>8}");
    Line::from(text).fg(if alive { team_colour(game, seat) } else { MUTED })
}

/// W or L, and a mark for a round that the spike decided.
fn past_round(game: &MatchState, round: &PastRound) -> Span<'static> {
    let how = if matches!(round.reason, RoundEndReason::Blast | RoundEndReason::Defuse) { '◆' } else { ' ' };
    if round.winner == game.home_team() { format!("W{how}").fg(FRIEND) } else { format!("L{how}").fg(ENEMY) }
}
