//! `val tty`: the game in a terminal. Only this file, `screen` and `reconnect` do I/O. [`App`] is all the state, and
//! has no clock, socket or terminal of its own.

mod app;
mod camera;
mod chat;
mod commands;
mod controls;
mod draw;
mod input;
mod keymap;
mod match_state;
mod palette;
mod reconnect;
mod scene;
mod screen;
pub mod wording;

pub use app::App;
pub use palette::Colours;
pub use screen::Screen;

use crate::shooter::clients::socket::{Address, Connector};
use crate::shooter::rules::TICK;
use anyhow::{Context, Result, ensure};
use reconnect::ReconnectingSocket;
use std::io::{IsTerminal, stdin, stdout};
use std::time::Instant;

/// Thirty-two frames a second are enough for a grid of cells, and spare a slow link.
const TICKS_PER_FRAME: u32 = 2;
/// After a longer hold-up, such as a terminal that was not reading, the lost ticks are not made up.
const MAX_TICKS_BEHIND: u32 = 8;

pub fn run(address: &Address, connector: Connector, name: Option<String>, colours: Colours) -> Result<()> {
    ensure!(
        stdin().is_terminal() && stdout().is_terminal(),
        "tty needs a terminal for its input and output; over SSH, ask for one with -t"
    );
    let mut socket =
        ReconnectingSocket::open(connector, address.clone()).with_context(|| format!("cannot join {address}"))?;
    let mut app = App::new(address.clone(), name, colours);
    let mut screen = Screen::enter().context("cannot set the terminal up")?;
    let mut due = Instant::now();
    for tick in 0.. {
        while let Some(event) = screen.next_event(due) {
            app.handle(event);
        }
        if app.has_quit() || screen.is_over() {
            break;
        }
        socket.exchange(&mut app).with_context(|| format!("left {address}"))?;
        if tick % TICKS_PER_FRAME == 0 {
            screen.draw(|frame| app.draw(frame));
        }
        let now = Instant::now();
        due = if now > due + TICK * MAX_TICKS_BEHIND { now } else { due } + TICK;
    }
    Ok(())
}
