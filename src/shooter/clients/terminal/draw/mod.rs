//! One frame. At 80×24 that is a line of score, a field of 60×20 beside the teams, and three lines below.

mod bars;
mod camera;
mod ground;
mod help;
mod marks;
mod messages;
mod palette;
mod prompt;
mod scores;
mod shop;

pub use camera::Camera;
pub use palette::Colours;

use super::app::{App, Panel};
use super::game::Game;
use crate::shooter::rules::round::Phase;
use crate::shooter::rules::{Seat, team_of};
use marks::Marks;
use palette::{FOE, FRIEND, GOLD, INK, MUTED, PANEL, PAPER};
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Widget, Wrap};

const SMALLEST: Size = Size::new(40, 12);

/// Returns the camera, if there was a field to draw.
pub fn everything(app: &App, frame: &mut Frame) -> Option<Camera> {
    let area = frame.area();
    frame.buffer_mut().set_style(area, Style::from(PAPER).bg(INK));
    let camera = if area.width >= SMALLEST.width && area.height >= SMALLEST.height {
        match_screen(app, frame)
    } else {
        frame.render_widget(Paragraph::new("Make the window larger: 80×24 is best.").wrap(Wrap { trim: true }), area);
        None
    };
    app.colours.apply(frame.buffer_mut());
    camera
}

fn match_screen(app: &App, frame: &mut Frame) -> Option<Camera> {
    let [top, middle, vitals, prompt, keys] =
        Layout::vertical([Length(1), Fill(1), Length(1), Length(1), Length(1)]).areas(frame.area());
    let (game, buffer) = (&app.game, frame.buffer_mut());
    bars::score(game, top, buffer);
    let camera = game.scene().map(|scene| {
        let side_width = match middle.width {
            ..80 => 0,
            80..100 => 20,
            _ => 26,
        };
        let [field, side] = Layout::horizontal([Fill(1), Length(side_width)]).areas(middle);
        let camera = Camera::new(field, &scene.grid, scene.eye(), app.shows_whole_map);
        ground::draw(scene, &camera, app.colours, buffer);
        Marks { scene, camera: &camera, buffer }.scenery(&app.controls);
        messages::feed(game, field, buffer);
        messages::log(app, field, buffer);
        messages::banner(game, field, buffer);
        Marks { scene, camera: &camera, buffer }.living(app.controls.target());
        bars::side(game, scene, side, buffer);
        bars::vitals(scene, vitals, buffer);
        if app.shows_scores || game.board().round.phase == Phase::Result {
            scores::panel(app, middle, buffer);
        }
        camera
    });
    if game.watching.is_some() {
        scores::spectating(app, middle.union(vitals), buffer);
    }
    prompt::line(app).centered().render(prompt, buffer);
    match (&app.panel, game.scene()) {
        (Some(Panel::Help), _) => help::draw(app, buffer.area, buffer),
        (Some(Panel::Shop), Some(scene)) => shop::draw(scene, middle, buffer),
        (Some(Panel::Leave), _) => {
            panel("Leave the match?", vec![hints("{q} leaves · any other key stays")], middle, buffer);
        }
        _ => {}
    }
    match &app.panel {
        Some(Panel::Chat(draft)) => messages::draft(game, draft, keys, frame),
        Some(Panel::Help) => {}
        _ => frame.render_widget(prompt::keys(app).fg(MUTED).centered(), keys),
    }
    camera
}

/// Text in which each `{key}` is picked out. Never for a visitor's words.
fn hints(text: &str) -> Line<'static> {
    let parts = text.split(['{', '}']).map(str::to_owned).enumerate();
    parts.map(|(index, part)| if index % 2 == 1 { part.fg(GOLD).bold() } else { Span::from(part) }).collect()
}

/// Reversed, so that it stands out without colour too.
const fn badge(colour: Color) -> Style {
    Style::new().fg(colour).bg(INK).bold().reversed()
}

fn allegiance(game: &Game, seat: Seat) -> Color {
    if team_of(seat) == game.home() { FRIEND } else { FOE }
}

/// A box round `lines` in the middle of `area`.
fn panel(title: &str, lines: Vec<Line>, area: Rect, buffer: &mut Buffer) {
    let text = Text::from(lines);
    let area = area.centered(Length(text.width().max(title.len()) as u16 + 4), Length(text.height() as u16 + 2));
    let title = format!(" {title} ").fg(PAPER).bold();
    let block = Block::bordered().title(title).border_style(MUTED).padding(Padding::horizontal(1));
    Clear.render(area, buffer);
    Paragraph::new(text).block(block).fg(PAPER).bg(PANEL).render(area, buffer);
}
