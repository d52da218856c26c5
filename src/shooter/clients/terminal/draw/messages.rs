//! Text over the field: the kill feed, chat and callouts, and the banner.

use super::widgets::{badge, team_colour};
use crate::shooter::clients::terminal::app::{App, Panel};
use crate::shooter::clients::terminal::chat::Draft;
use crate::shooter::clients::terminal::match_state::{LogItem, MatchState};
use crate::shooter::clients::terminal::palette::{BACKGROUND, ENEMY, FRIEND, GOLD, MUTED, TEXT};
use crate::shooter::clients::terminal::wording;
use crate::shooter::protocol::view::{Callout, Kill};
use crate::shooter::rules::round::Phase;
use crate::shooter::rules::seconds;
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
/// A little longer than a restored match waits for its players.
const RESTORED_TICKS: u32 = seconds(16);
const BANNER_WIDTH: u16 = 36;
/// Rows break between words, so each is taken to hold this much less than its width.
const WRAP_SLACK: u16 = 10;
const CARD_TICKS: u32 = seconds(2);

/// Draws text on a cleared background.
fn draw_text(text: Line, area: Rect, buffer: &mut Buffer) {
    Clear.render(area, buffer);
    Paragraph::new(text).wrap(Wrap { trim: false }).fg(TEXT).bg(BACKGROUND).render(area, buffer);
}

/// At the top right of `area`.
pub fn feed(game: &MatchState, area: Rect, buffer: &mut Buffer) {
    let recent = game.board().feed.iter().rev().filter(|kill| kill.age < FEED_TICKS).take(FEED_LINES);
    for (kill, row) in recent.zip(area.rows()) {
        let line = kill_line(game, kill);
        let width = row.width.min(line.width() as u16);
        draw_text(line, Rect { x: row.right() - width, width, ..row }, buffer);
    }
}

fn kill_line<'a>(game: &'a MatchState, kill: &Kill) -> Line<'a> {
    let name = |seat| game.player_name(seat).fg(team_colour(game, seat));
    let cause = kill.weapon.map(|weapon| weapon.spec().name).or(kill.ability.map(|ability| ability.spec().name));
    let cause = cause.unwrap_or(if kill.fall { "Fall" } else { "Spike" });
    let cause = format!(" {cause}{} › ", if kill.head_shot { " head" } else { "" });
    Line::from_iter([" ".into(), kill.killer.map(name).unwrap_or_default(), cause.fg(MUTED), name(kill.victim)])
}

/// Upwards from the bottom left of `area`. Older lines come back while one is being written.
pub fn log(app: &App, area: Rect, buffer: &mut Buffer) {
    let shows_all = matches!(app.panel, Some(Panel::Chat(_))) || app.game.seat.is_none();
    let top = if shows_all { area.y } else { area.bottom().saturating_sub(LOG_ROWS).max(area.y) };
    let mut bottom = area.bottom();
    for entry in app.game.log.iter().rev() {
        let duration_ticks = match entry.item {
            LogItem::Chat(_) => CHAT_TICKS,
            LogItem::Callout(_) => CALLOUT_TICKS,
            LogItem::Restored(_) => RESTORED_TICKS,
        };
        if shows_all || entry.age_ticks < duration_ticks {
            let line = log_line(&app.game, &entry.item);
            let width = (line.width() as u16 + 1).min(area.width);
            let height =
                (1 + (line.width() as u16).saturating_sub(width).div_ceil(area.width - WRAP_SLACK)).min(bottom - top);
            bottom -= height;
            draw_text(line, Rect::new(area.x, bottom, width, height), buffer);
        }
    }
}

fn log_line<'a>(game: &'a MatchState, item: &'a LogItem) -> Line<'a> {
    match item {
        LogItem::Chat(chat) => Line::from_iter([
            format!("[{}] ", chat.to).fg(MUTED),
            format!("{}: ", chat.name).fg(chat.seat.map_or(MUTED, |seat| team_colour(game, seat))).bold(),
            Span::raw(&*chat.text),
        ]),
        LogItem::Callout(callout) => Line::from_iter([
            format!("{}: ", game.name(callout.seat)).fg(FRIEND),
            callout_text(game, callout).fg(MUTED),
        ]),
        LogItem::Restored(message) => message.as_str().fg(GOLD).into(),
    }
}

fn callout_text(game: &MatchState, callout: &Callout) -> String {
    let place = game.scene().and_then(|scene| scene.map.places.get(callout.place)).map_or("", |place| &place.name);
    wording::callout(callout.call, place, callout.count)
}

/// The line being written, scrolled to keep its end and the cursor in sight.
pub fn draft(draft: &Draft, area: Rect, frame: &mut Frame) {
    let line = Line::from_iter([format!(" To {}: ", draft.to).fg(GOLD).bold(), Span::raw(&draft.text)]);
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
pub fn announcement(game: &MatchState) -> Option<Announcement> {
    if !game.mode.is_spike() {
        return super::deathmatch::announcement(game);
    }
    let (round, home_team) = (game.board().round, game.home_team());
    let announce = |(title, detail), colour| Announcement { title, detail, colour };
    if let Some(text) = wording::outcome(&round, game.own_team(), [game.score(home_team), game.score(1 - home_team)]) {
        return Some(announce(text, if round.winner == Some(home_team) { FRIEND } else { ENEMY }));
    }
    let side = game.scene().filter(|_| round.phase_ticks.saturating_sub(round.clock) < CARD_TICKS)?.view.me.side;
    wording::phase_start(&round, side).map(|text| announce(text, if round.phase == Phase::Buy { TEXT } else { GOLD }))
}

/// The announcement, and under it this round's damage once that is known.
pub fn banner(game: &MatchState, area: Rect, buffer: &mut Buffer) {
    let Some(Announcement { title, detail, colour }) = announcement(game) else { return };
    let recap = game.scene().into_iter().flat_map(|scene| &scene.view.recap).map(|recap| {
        Line::from(format!("{}: dealt {}, took {}", game.name(recap.seat), recap.dealt, recap.taken)).fg(MUTED)
    });
    let lines = [Line::styled(title.to_uppercase(), badge(colour)), detail.into()].into_iter().chain(recap);
    for (line, row) in lines.zip(area.rows().skip(FEED_LINES)) {
        let row = row.centered_horizontally(Length(BANNER_WIDTH));
        Clear.render(row, buffer);
        buffer.set_style(row, Style::from(TEXT).bg(BACKGROUND));
        line.centered().render(row, buffer);
    }
}
