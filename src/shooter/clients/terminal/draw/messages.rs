//! Words over the field: the kill feed, chat and callouts, and the banner.

use super::palette::{FOE, FRIEND, GOLD, INK, MUTED, PAPER};
use super::{allegiance, badge};
use crate::shooter::clients::terminal::app::{App, Panel};
use crate::shooter::clients::terminal::chat::Draft;
use crate::shooter::clients::terminal::game::{Game, Said};
use crate::shooter::protocol::Audience;
use crate::shooter::protocol::command::Call;
use crate::shooter::protocol::view::{Callout, Kill};
use crate::shooter::rules::round::{Phase, Side, headline};
use crate::shooter::rules::{seconds, team_of};
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::Length;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph, Widget, Wrap};

const FEED_LINES: usize = 4;
const FEED_TICKS: u32 = seconds(6);
const LOG_ROWS: u16 = 4;
const CHAT_TICKS: u32 = seconds(10);
const CALLOUT_TICKS: u32 = seconds(4);
const CARD_TICKS: u32 = seconds(2);

/// Text on a clean strip, whatever was there.
fn strip(text: Line, area: Rect, buffer: &mut Buffer) {
    Clear.render(area, buffer);
    Paragraph::new(text).wrap(Wrap { trim: false }).fg(PAPER).bg(INK).render(area, buffer);
}

/// At the top right of `area`.
pub fn feed(game: &Game, area: Rect, buffer: &mut Buffer) {
    let recent = game.board().feed.iter().rev().filter(|kill| kill.age < FEED_TICKS).take(FEED_LINES);
    for (kill, row) in recent.zip(area.rows()) {
        let line = kill_line(game, kill);
        let width = row.width.min(line.width() as u16);
        strip(line, Rect { x: row.right() - width, width, ..row }, buffer);
    }
}

fn kill_line<'a>(game: &'a Game, kill: &Kill) -> Line<'a> {
    let name = |seat| game.player_name(seat).fg(allegiance(game, seat));
    let means = kill.weapon.map(|weapon| weapon.spec().name).or(kill.ability.map(|ability| ability.spec().name));
    let means = format!(" {}{} › ", means.unwrap_or("Spike"), if kill.head_shot { " head" } else { "" });
    Line::from_iter([" ".into(), kill.killer.map(name).unwrap_or_default(), means.fg(MUTED), name(kill.victim)])
}

/// Upwards from the bottom left of `area`. Older lines come back while one is being written.
pub fn log(app: &App, area: Rect, buffer: &mut Buffer) {
    let shows_all = matches!(app.panel, Some(Panel::Chat(_))) || app.game.seat.is_none();
    let top = if shows_all { area.y } else { area.bottom().saturating_sub(LOG_ROWS).max(area.y) };
    let mut bottom = area.bottom();
    for entry in app.game.log.iter().rev() {
        let life = if let Said::Chat(_) = entry.said { CHAT_TICKS } else { CALLOUT_TICKS };
        if shows_all || entry.age_ticks < life {
            let line = log_line(&app.game, &entry.said);
            let width = (line.width() as u16 + 1).min(area.width);
            // Rows break between words, so each holds a little less than its width.
            let height = (1 + (line.width() as u16).saturating_sub(width).div_ceil(area.width - 10)).min(bottom - top);
            bottom -= height;
            strip(line, Rect::new(area.x, bottom, width, height), buffer);
        }
    }
}

fn log_line<'a>(game: &'a Game, said: &'a Said) -> Line<'a> {
    match said {
        Said::Chat(chat) => Line::from_iter([
            format!("[{}] ", chat.to).fg(MUTED),
            format!("{}: ", chat.name).fg(chat.seat.map_or(MUTED, |seat| allegiance(game, seat))).bold(),
            Span::raw(&*chat.text),
        ]),
        Said::Callout(callout) => {
            Line::from_iter([format!("{}: ", game.name(callout.seat)).fg(FRIEND), call(game, callout).fg(MUTED)])
        }
    }
}

fn call(game: &Game, callout: &Callout) -> String {
    let place = game.scene().and_then(|scene| scene.map.places.get(callout.place)).map_or("", |place| &place.name);
    match callout.call {
        Call::Enemy if callout.count > 1 => format!("{} enemies at {place}", callout.count),
        Call::Enemy => format!("Enemy at {place}"),
        Call::Spike => format!("Spike at {place}"),
        Call::Attack => format!("Let’s take {place}"),
        Call::Fake => format!("Faking {place}"),
        Call::Rotate => format!("Rotating to {place}"),
        Call::Retake => format!("Retake {place} together"),
        Call::Planting => format!("Planting at {place}"),
        Call::Defusing => "Defusing, cover me".to_owned(),
        Call::Flashing => format!("Flashing {place}, look away"),
        Call::Save => "Let’s save".to_owned(),
        Call::Ping => format!("Look at {place}"),
    }
}

/// The line being written, scrolled to keep its end and the cursor in sight.
pub fn draft(game: &Game, draft: &Draft, area: Rect, frame: &mut Frame) {
    let to = if game.seat.is_some() { draft.to } else { Audience::Spectators };
    let line = Line::from_iter([format!(" To {to}: ").fg(GOLD).bold(), Span::raw(&draft.text)]);
    let width = line.width() as u16;
    let hidden = (width + 1).saturating_sub(area.width);
    frame.render_widget(Paragraph::new(line).scroll((0, hidden)), area);
    frame.set_cursor_position(Position::new(area.x + width - hidden, area.y));
}

pub struct Announcement {
    pub title: String,
    pub detail: String,
    pub colour: Color,
}

/// How the round or the match ended, or what has just begun.
pub fn announcement(game: &Game) -> Option<Announcement> {
    let (round, home) = (game.board().round, game.home());
    let say =
        |title: &str, detail: &str, colour| Some(Announcement { title: title.into(), detail: detail.into(), colour });
    if let Some((winner, reason)) = round.winner.zip(round.reason) {
        let (is_final, colour) = (round.phase == Phase::Result, if winner == home { FRIEND } else { FOE });
        let score = format!("{} – {}", game.score(home), game.score(1 - home));
        let title = headline(round.phase, winner, game.seat.map(team_of));
        return say(&title, if is_final { &score } else { reason.wording() }, colour);
    }
    let side = game.scene().filter(|_| round.phase_ticks.saturating_sub(round.clock) < CARD_TICKS)?.view.me.side;
    match (round.phase, side) {
        (Phase::Buy, Side::Attack) => say(&format!("Round {}", round.number), "Attack: plant the spike", PAPER),
        (Phase::Buy, Side::Defence) => say(&format!("Round {}", round.number), "Defend: hold both sites", PAPER),
        (Phase::Planted, Side::Attack) => say("Spike planted", "Guard it", GOLD),
        (Phase::Planted, Side::Defence) => say("Spike planted", "Defuse it", GOLD),
        _ => None,
    }
}

/// The announcement, and under it this round's damage once that is told.
pub fn banner(game: &Game, area: Rect, buffer: &mut Buffer) {
    let Some(Announcement { title, detail, colour }) = announcement(game) else { return };
    let recap = game.scene().into_iter().flat_map(|scene| &scene.view.recap).map(|duel| {
        Line::from(format!("{}: dealt {}, took {}", game.name(duel.seat), duel.dealt, duel.taken)).fg(MUTED)
    });
    let lines = [Line::styled(title.to_uppercase(), badge(colour)), detail.into()].into_iter().chain(recap);
    for (line, row) in lines.zip(area.rows().skip(FEED_LINES)) {
        let row = row.centered_horizontally(Length(36));
        Clear.render(row, buffer);
        buffer.set_style(row, Style::from(PAPER).bg(INK));
        line.centered().render(row, buffer);
    }
}
