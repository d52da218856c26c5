//! The full scoreboard, for a seat that asks and for a spectator.

use super::bars::tallies;
use super::messages::{self, announcement};
use super::palette::{FOE, FRIEND, GOLD, MUTED};
use super::{allegiance, badge};
use crate::shooter::clients::terminal::app::App;
use crate::shooter::clients::terminal::game::Game;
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

const NAME_CELLS: usize = 17;

pub fn panel(app: &App, area: Rect, buffer: &mut Buffer) {
    let game = &app.game;
    let mut lines = table(game);
    lines.push(Line::default());
    lines.push(game.board().history.iter().map(|round| past_round(game, round)).collect());
    lines.extend(game.result.as_ref().map(|id| Line::from(app.address.at(&format!("/matches/{id}")).to_string())));
    super::panel(&headline(game).unwrap_or_else(|| "Scores".to_owned()), lines, area, buffer);
}

pub fn spectating(app: &App, area: Rect, buffer: &mut Buffer) {
    let (game, queue) = (&app.game, app.game.bulletin.queue);
    let why = match game.watching {
        Some(SpectateReason::Address) => "Your address has a seat already, and nobody may sit on both teams.",
        Some(SpectateReason::TeamFull) => "The team that your address plays on is full, and nobody may sit on both.",
        Some(SpectateReason::NextRound) => "You join when this round ends: nobody may see both teams in one round.",
        Some(SpectateReason::Idle) => "You were idle, so your seat went to someone who was waiting.",
        _ => "The match is full. You will be seated when a seat frees.",
    };
    let turn = format!(" You are number {} in a queue of {}.  ", queue.turn, queue.spectators);
    let news = headline(game).unwrap_or_default().fg(GOLD).bold();
    let heading =
        [Line::from_iter([Span::styled(" SPECTATING ", badge(GOLD)), turn.into(), news]), why.fg(MUTED).into()];
    let text = Text::from_iter(heading.into_iter().chain([Line::default()]).chain(table(game)));
    let [board, talk] = Layout::vertical([Length(text.height() as u16), Fill(1)]).areas(area.inner(Margin::new(1, 1)));
    text.render(board, buffer);
    messages::log(app, talk, buffer);
    messages::feed(game, talk, buffer);
}

fn headline(game: &Game) -> Option<String> {
    announcement(game).map(|it| format!("{} · {}", it.title, it.detail))
}

fn table(game: &Game) -> Vec<Line<'_>> {
    let team = |team| [heading(game, team)].into_iter().chain(tallies(game, team).map(|tally| row(game, tally)));
    team(game.home()).chain([Line::default()]).chain(team(1 - game.home())).collect()
}

fn heading(game: &Game, team: Team) -> Line<'static> {
    let name = match game.seat {
        None => &format!("Team {}", team + 1),
        Some(_) if team == game.home() => "Your team",
        Some(_) => "Enemy",
    };
    let credits = if game.seat.is_some() && team == game.home() { "Credits" } else { "" };
    let title = format!("{:24}", format!("{name}: {}", game.score(team))).bold();
    Line::from_iter([title, format!("Agent     K   D   A  Damage {credits:>8}").fg(MUTED)])
}

fn row(
    game: &Game,
    &PlayerScore { seat, alive, kills, deaths, assists, damage, agent, credits, .. }: &PlayerScore,
) -> Line<'static> {
    let mut name = game.name(seat).to_owned();
    while Span::raw(&name).width() >= NAME_CELLS {
        name.pop();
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
    let damage = if game.board().history.is_empty() { "–".to_owned() } else { damage.to_string() };
    let text = format!("{life} {name}{gap}{who:5}{agent:7}{kills:4}{deaths:4}{assists:4}{damage:>8} {credits:>8}");
    Line::from(text).fg(if alive { allegiance(game, seat) } else { MUTED })
}

/// W or L, and a mark for a round that the spike decided.
fn past_round(game: &Game, round: &PastRound) -> Span<'static> {
    let how = if matches!(round.reason, RoundEndReason::Blast | RoundEndReason::Defuse) { '◆' } else { ' ' };
    if round.winner == game.home() { format!("W{how}").fg(FRIEND) } else { format!("L{how}").fg(FOE) }
}
