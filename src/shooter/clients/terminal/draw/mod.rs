//! Drawing one frame. At 80×24 that is a line of score, a field of 60×20 beside the teams, and three lines below.

mod bars;
mod deathmatch;
mod ground;
mod help;
mod markers;
mod messages;
mod prompt;
mod scores;
mod shop;
mod widgets;

use super::app::{App, Panel};
use super::camera::Camera;
use super::palette::{BACKGROUND, MUTED, TEXT};
use crate::shooter::rules::round::Phase;
use markers::Markers;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Size};
use ratatui::style::{Style, Stylize};
use ratatui::widgets::{Paragraph, Widget, Wrap};
use widgets::{hints, panel};

const MIN_SIZE: Size = Size::new(40, 12);

impl App {
    pub fn draw(&mut self, frame: &mut Frame) {
        self.camera = draw_frame(self, frame);
    }
}

/// Returns the camera, if there was a field to draw.
fn draw_frame(app: &App, frame: &mut Frame) -> Option<Camera> {
    let area = frame.area();
    frame.buffer_mut().set_style(area, Style::from(TEXT).bg(BACKGROUND));
    let camera = if area.width >= MIN_SIZE.width && area.height >= MIN_SIZE.height {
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
        Markers { scene, camera: &camera, buffer }.draw_world(&app.controls);
        messages::feed(game, field, buffer);
        messages::log(app, field, buffer);
        messages::banner(game, field, buffer);
        Markers { scene, camera: &camera, buffer }.draw_players(app.controls.target());
        bars::side(game, scene, side, buffer);
        bars::vitals(game, scene, vitals, buffer);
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
        (Some(Panel::Shop), Some(scene)) => shop::draw(game.mode, scene, middle, buffer),
        (Some(Panel::Leave), _) => {
            panel("Leave the match?", vec![hints("{q} leaves · any other key stays")], middle, buffer);
        }
        _ => {}
    }
    match &app.panel {
        Some(Panel::Chat(draft)) => messages::draft(draft, keys, frame),
        Some(Panel::Help) => {}
        _ => frame.render_widget(prompt::keys(app).fg(MUTED).centered(), keys),
    }
    camera
}
