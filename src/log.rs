//! The log: one line for each event, as `key=value` pairs or as JSON. No event holds a visitor's text or address.

use serde::Serialize;
use std::{fmt, io};
use tracing::{Event, Subscriber, error};
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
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
    let queue = NonBlockingBuilder::default().buffered_lines_limit(MAX_QUEUED_LINES).lossy(true).thread_name("log");
    let (writer, guard) = queue.finish(io::stderr());
    tracing::subscriber::set_global_default(subscriber(format, writer))?;
    std::panic::set_hook(Box::new(|panic| {
        // Only a fixed message is logged: a formatted one may quote a visitor.
        let cause = panic.payload().downcast_ref::<&'static str>().copied();
        error!(at = panic.location().map(tracing::field::display), cause, "panic");
    }));
    Ok(guard)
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
