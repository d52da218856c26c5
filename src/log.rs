//! The log: one line for each event, as `key=value` pairs or as JSON. No event holds a visitor's text or address.

use serde::Serialize;
use std::{fmt, io};
use tracing::{Event, Subscriber, error};
use tracing_appender::non_blocking::{NonBlocking, NonBlockingBuilder, WorkerGuard};
use tracing_logfmt::FieldsFormatter;
use tracing_serde::fields::AsMap;
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::time::{FormatTime, SystemTime};
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields, MakeWriter};
use tracing_subscriber::registry::Registry;

/// Lines beyond this are dropped: a log that nobody reads must not block a tick.
const MAX_QUEUED_LINES: usize = 1024;

#[derive(Clone, Copy, Debug, Default, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    #[default]
    Text,
    Json,
}

/// Logs events and panics to standard error, from a thread of its own. Dropping the guard flushes the last lines.
pub fn start(format: Format) -> anyhow::Result<WorkerGuard> {
    let (writer, guard) = non_blocking(io::stderr());
    tracing::subscriber::set_global_default(subscriber(format, writer))?;
    std::panic::set_hook(Box::new(|panic| {
        // Only a fixed message is logged: a formatted one may quote a visitor.
        let cause = panic.payload().downcast_ref::<&'static str>().copied();
        error!(at = panic.location().map(tracing::field::display), cause, "panic");
    }));
    Ok(guard)
}

fn non_blocking(writer: impl io::Write + Send + 'static) -> (NonBlocking, WorkerGuard) {
    NonBlockingBuilder::default().buffered_lines_limit(MAX_QUEUED_LINES).lossy(true).thread_name("log").finish(writer)
}

pub fn subscriber(format: Format, writer: impl for<'a> MakeWriter<'a> + Send + Sync + 'static) -> impl Subscriber {
    tracing_subscriber::fmt().fmt_fields(FieldsFormatter::default()).event_format(format).with_writer(writer).finish()
}

#[derive(Serialize)]
struct JsonLine<Fields> {
    time: String,
    level: &'static str,
    #[serde(flatten)]
    fields: Fields,
}

/// Puts the documented `time` and `level` before the fields. The libraries' own lines name them differently.
impl FormatEvent<Registry, FieldsFormatter> for Format {
    fn format_event(
        &self,
        context: &FmtContext<Registry, FieldsFormatter>,
        mut out: Writer,
        event: &Event,
    ) -> fmt::Result {
        let (mut time, level) = (String::new(), event.metadata().level().as_str());
        SystemTime.format_time(&mut Writer::new(&mut time))?;
        match self {
            Self::Text => {
                write!(out, "time={time} level={level} ")?;
                context.format_fields(out.by_ref(), event)?;
            }
            Self::Json => {
                let line = JsonLine { time, level, fields: event.field_map() };
                out.write_str(&serde_json::to_string(&line).map_err(|_| fmt::Error)?)?;
            }
        }
        writeln!(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use tracing::subscriber::with_default;
    use tracing::{debug, warn};

    /// What is logged, with `TIME` for the time.
    fn logged(format: Format) -> String {
        let file = tempfile::NamedTempFile::new().unwrap();
        with_default(subscriber(format, file.reopen().unwrap()), || {
            debug!("too detailed to log");
            warn!(count = 3, seed = %u64::MAX, error = "a \"b\"\nc", "two words");
        });
        let mut line = std::fs::read_to_string(file.path()).unwrap();
        line.replace_range(line.find('2').unwrap()..=line.find('Z').unwrap(), "TIME");
        line
    }

    #[test]
    fn an_event_is_one_line_in_either_format() {
        let text = r#"time=TIME level=WARN message="two words" count=3 seed=18446744073709551615 error="a \"b\"\nc""#;
        assert_eq!(logged(Format::Text), format!("{text}\n"));
        let fields = r#""message":"two words","count":3,"seed":"18446744073709551615","error":"a \"b\"\nc""#;
        assert_eq!(logged(Format::Json), format!("{{\"time\":\"TIME\",\"level\":\"WARN\",{fields}}}\n"));
    }

    #[test]
    fn a_log_that_nobody_reads_drops_lines_and_does_not_block() {
        let (unread, pipe) = io::pipe().unwrap();
        let (writer, _guard) = non_blocking(pipe);
        let dropped_lines = writer.error_counter();
        with_default(subscriber(Format::Text, writer), || (0..10_000).for_each(|line| warn!(line)));
        assert!(dropped_lines.dropped_lines() > 0);
        drop(unread);
    }
}
