//! The log: one line for each event, as `key=value` pairs or as JSON. No event holds a visitor's text or address.

use serde_json::Value;
use std::fmt::Debug;
use std::io::{self, Write};
use std::sync::mpsc::{self, SyncSender};
use std::time::Duration;
use tracing::field::{Field, Visit};
use tracing::{Event, Level, Subscriber, error};
use tracing_subscriber::filter::LevelFilter;
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::time::{FormatTime, SystemTime};
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};

/// Lines beyond this are dropped: a log that nobody reads must not stop a tick.
const MAX_WAITING_LINES: usize = 1024;
const TIME_TO_FLUSH: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, Debug, Default, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    #[default]
    Text,
    Json,
}

/// Hands each event to `write` as a line.
pub fn subscriber(format: Format, write: impl Fn(String) + Send + Sync + 'static) -> impl Subscriber {
    tracing_subscriber::registry().with(LevelFilter::from_level(Level::INFO)).with(Lines { format, write })
}

/// Logs to standard error, from a thread of its own, for the rest of the process. Panics are logged too.
pub fn start(format: Format) -> anyhow::Result<Flush> {
    let (sender, jobs) = mpsc::sync_channel(MAX_WAITING_LINES);
    std::thread::Builder::new().name("log".to_owned()).spawn(move || {
        for job in jobs {
            match job {
                Job::Write(line) => drop(io::stderr().write_all(line.as_bytes())),
                Job::Confirm(done) => drop(done.send(())),
            }
        }
    })?;
    let lines = sender.clone();
    tracing::subscriber::set_global_default(subscriber(format, move |line| drop(lines.try_send(Job::Write(line)))))?;
    std::panic::set_hook(Box::new(|panic| {
        // A message that was formatted may quote a visitor.
        let cause = panic.payload().downcast_ref::<&'static str>().copied();
        error!(at = panic.location().map(tracing::field::display), cause, "panic");
    }));
    Ok(Flush(sender))
}

enum Job {
    Write(String),
    Confirm(SyncSender<()>),
}

/// Dropping it waits briefly for the last lines to be written.
pub struct Flush(SyncSender<Job>);

impl Drop for Flush {
    fn drop(&mut self) {
        let (done, confirmed) = mpsc::sync_channel(1);
        drop(self.0.try_send(Job::Confirm(done)));
        let _ = confirmed.recv_timeout(TIME_TO_FLUSH);
    }
}

struct Lines<W> {
    format: Format,
    write: W,
}

impl<S: Subscriber, W: Fn(String) + 'static> Layer<S> for Lines<W> {
    fn on_event(&self, event: &Event, _: Context<S>) {
        let mut time = String::new();
        let _ = SystemTime.format_time(&mut Writer::new(&mut time));
        let mut fields = Fields(vec![("time", time.into()), ("level", event.metadata().level().as_str().into())]);
        event.record(&mut fields);
        let pairs = fields.0.iter().map(|(key, value)| match (self.format, value.as_str()) {
            (Format::Json, _) => format!("\"{key}\":{value}"),
            (Format::Text, Some(word)) if needs_no_quotes(word) => format!("{key}={word}"),
            (Format::Text, _) => format!("{key}={value}"),
        });
        let pairs: Vec<String> = pairs.collect();
        (self.write)(match self.format {
            Format::Text => format!("{}\n", pairs.join(" ")),
            Format::Json => format!("{{{}}}\n", pairs.join(",")),
        });
    }
}

fn needs_no_quotes(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic() && !b"\"=\\".contains(&byte))
}

struct Fields(Vec<(&'static str, Value)>);

impl Visit for Fields {
    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        self.record_str(field, &format!("{value:?}"));
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        self.0.push((field.name(), value.into()));
    }

    fn record_u64(&mut self, field: &Field, value: u64) {
        self.0.push((field.name(), value.into()));
    }

    fn record_i64(&mut self, field: &Field, value: i64) {
        self.0.push((field.name(), value.into()));
    }
}
