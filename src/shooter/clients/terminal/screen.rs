//! Putting the terminal in raw mode, and restoring it however the program ends.

use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, Event, KeyboardEnhancementFlags};
use ratatui::crossterm::{cursor, execute, style, terminal};
use ratatui::{Frame, Terminal};
use signal_hook::consts;
use std::io::{self, BufWriter, Stdout, stdout};
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Instant;
use std::{panic, thread};

/// Enough that a frame leaves in one write, and so appears at once.
const FRAME_BYTES: usize = 64 * 1024;
const MAX_WAITING_EVENTS: usize = 256;

static IS_RAW: AtomicBool = AtomicBool::new(false);

pub struct Screen {
    /// Its own `drop` prints, which panics once the terminal has hung up.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    events: Receiver<Event>,
    is_over: Arc<AtomicBool>,
}

impl Screen {
    pub fn enter() -> io::Result<Self> {
        let is_over = Arc::default();
        for &signal in consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&is_over))?;
        }
        #[cfg(unix)]
        signal_hook::flag::register(consts::SIGHUP, Arc::clone(&is_over))?;
        // Before the message is printed, or it would vanish with the alternate screen.
        let default_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            default_hook(panic);
        }));

        let terminal = Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(FRAME_BYTES, stdout())))?;
        let (sender, events) = mpsc::sync_channel(MAX_WAITING_EVENTS);
        let screen = Self { terminal: ManuallyDrop::new(terminal), events, is_over };
        enter_raw_mode()?;
        // On a thread, because a read never returns from half an escape sequence or from a terminal that has hung up.
        thread::spawn(move || while event::read().is_ok_and(|event| sender.send(event).is_ok()) {});
        Ok(screen)
    }

    /// A signal has asked for the end, or the terminal has gone.
    pub fn is_over(&self) -> bool {
        self.is_over.load(Ordering::Relaxed)
    }

    pub fn next_event(&self, deadline: Instant) -> Option<Event> {
        let received = self.events.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        self.is_over.fetch_or(received == Err(RecvTimeoutError::Disconnected), Ordering::Relaxed);
        received.ok()
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) {
        self.is_over.fetch_or(self.terminal.draw(draw).is_err(), Ordering::Relaxed);
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn enter_raw_mode() -> io::Result<()> {
    IS_RAW.store(true, Ordering::Relaxed);
    terminal::enable_raw_mode()?;
    execute!(
        stdout(),
        terminal::EnterAlternateScreen,
        terminal::Clear(terminal::ClearType::All),
        event::EnableMouseCapture,
        event::EnableFocusChange,
        event::EnableBracketedPaste,
    )?;
    // A terminal without the kitty protocol ignores this. One with it reveals itself by reporting a key's release.
    let releases = KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES | KeyboardEnhancementFlags::REPORT_EVENT_TYPES;
    let _ = execute!(stdout(), event::PushKeyboardEnhancementFlags(releases));
    Ok(())
}

/// Errors are ignored: every step must be tried, and there is nowhere to report them.
fn restore() {
    if IS_RAW.swap(false, Ordering::Relaxed) {
        let _ = execute!(stdout(), event::PopKeyboardEnhancementFlags);
        let _ = execute!(
            stdout(),
            event::DisableBracketedPaste,
            event::DisableFocusChange,
            event::DisableMouseCapture,
            style::ResetColor,
            terminal::LeaveAlternateScreen,
            cursor::Show,
        );
        let _ = terminal::disable_raw_mode();
    }
}
