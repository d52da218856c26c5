//! Styles and boxes that several parts of the screen use.

use crate::shooter::clients::terminal::match_state::MatchState;
use crate::shooter::clients::terminal::palette::{BACKGROUND, ENEMY, FRIEND, GOLD, MUTED, PANEL, TEXT};
use crate::shooter::rules::Seat;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::Length;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Widget};

/// Highlights each `{key}` in `text`. Never pass it a player's text.
pub fn hints(text: &str) -> Line<'static> {
    let parts = text.split(['{', '}']).map(str::to_owned).enumerate();
    parts.map(|(index, part)| if index % 2 == 1 { part.fg(GOLD).bold() } else { Span::from(part) }).collect()
}

/// Reversed, so that it stands out without colour too.
pub const fn badge(colour: Color) -> Style {
    Style::new().fg(colour).bg(BACKGROUND).bold().reversed()
}

pub fn team_colour(game: &MatchState, seat: Seat) -> Color {
    if game.team_of(seat) == game.own_team().or(Some(0)) { FRIEND } else { ENEMY }
}

/// A box round `lines` in the middle of `area`.
pub fn panel(title: &str, lines: Vec<Line>, area: Rect, buffer: &mut Buffer) {
    let text = Text::from(lines);
    let area = area.centered(Length(text.width().max(title.len()) as u16 + 4), Length(text.height() as u16 + 2));
    let title = format!(" {title} ").fg(TEXT).bold();
    let block = Block::bordered().title(title).border_style(MUTED).padding(Padding::horizontal(1));
    Clear.render(area, buffer);
    Paragraph::new(text).block(block).fg(TEXT).bg(PANEL).render(area, buffer);
}
