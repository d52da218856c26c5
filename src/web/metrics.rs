//! What `/metrics` reports. Every label is the server's own word, so no address, name or room code can appear.

use super::reply::{self, Reply};
use super::{AppState, VERSION};
use prometheus::core::Collector;
use prometheus::{Gauge, Histogram, HistogramOpts, IntCounter, IntCounterVec, IntGauge, Opts, Registry, TextEncoder};
use std::sync::Arc;
use strum::IntoEnumIterator;

/// Histogram buckets. They are finest around 4 ms, the target for the 99th percentile.
const TICK_BUCKET_MILLISECONDS: [f64; 16] =
    [0.1, 0.25, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 3.5, 4.0, 5.0, 8.0, 16.0, 32.0, 125.0, 1000.0];

/// Which limit a connection, request or socket was refused for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum RefusalKind {
    ServerFull,
    AddressFull,
    RequestRate,
    TlsHandshake,
    BadRequest,
    SlowRequest,
    SlowResponse,
    ForeignOrigin,
    NoRoomLeft,
    Overloaded,
    UnknownRoom,
    UnknownTicket,
    MessageSize,
    MessageRate,
    BadMessage,
    Stalled,
}

pub struct Metrics {
    registry: Registry,
    connections: IntGauge,
    rooms: IntGauge,
    matches_pending: IntGauge,
    matches_stored: IntCounter,
    searches: IntGauge,
    tick_load: Gauge,
    /// In the order of a [`RoomGauges`].
    room_gauges: [IntGauge; 4],
    pub certificate_expiry: IntGauge,
    pub ticks: IntCounter,
    pub tick_lateness: Histogram,
    pub tick_duration: Histogram,
    pub sent_frames: IntCounter,
    pub sent_bytes: IntCounter,
    pub second_sockets: IntCounter,
    pub panics: IntCounter,
    refusals: IntCounterVec,
}

impl Metrics {
    pub fn new() -> Arc<Self> {
        let registry = Registry::new();
        let gauge = |name, help| register(&registry, IntGauge::new(name, help));
        let counter = |name, help| register(&registry, IntCounter::new(name, help));
        let histogram = |name, help| {
            let buckets = TICK_BUCKET_MILLISECONDS.map(|bound| bound / 1000.0).into();
            register(&registry, Histogram::with_opts(HistogramOpts::new(name, help).buckets(buckets)))
        };
        let version = Opts::new("val_build_info", "Always 1.").const_label("version", VERSION);
        register(&registry, IntGauge::with_opts(version)).set(1);
        let refusals = Opts::new("val_refusals_total", "Connections, requests and sockets refused.");
        let refusals = register(&registry, IntCounterVec::new(refusals, &["kind"]));
        // A series that starts at zero shows its first increase.
        RefusalKind::iter().for_each(|kind| refusals.with_label_values(&[<&str>::from(kind)]).reset());
        Arc::new(Self {
            connections: gauge("val_connections", "Open connections, sockets included."),
            rooms: gauge("val_rooms", "Private rooms open, empty ones included."),
            matches_pending: gauge("val_matches_pending", "Finished matches that are waiting for the database."),
            matches_stored: counter("val_matches_stored_total", "Finished matches that this process has stored."),
            searches: gauge("val_wars_searches", "Turns of VibeWars that the computer is searching or has queued."),
            tick_load: register(
                &registry,
                Gauge::new("val_tick_load", "The share of the busiest core's time that its matches need."),
            ),
            room_gauges: [
                gauge("val_matches_running", "Matches that are ticking, the public one included."),
                gauge("val_sockets", "WebSockets in a match."),
                gauge("val_seats", "Connected people with a seat."),
                gauge("val_spectators", "Connected people without one."),
            ],
            certificate_expiry: gauge("val_certificate_expiry_timestamp_seconds", "When it expires; 0 with none."),
            ticks: counter("val_ticks_total", "Ticks run, over all matches."),
            tick_lateness: histogram("val_tick_lateness_seconds", "From when a tick was due until it began."),
            tick_duration: histogram("val_tick_duration_seconds", "How long a tick took, with its sockets."),
            sent_frames: counter("val_sent_frames_total", "WebSocket messages sent."),
            sent_bytes: counter("val_sent_bytes_total", "Their payload."),
            second_sockets: counter("val_second_sockets_total", "Second sockets opened by players on lossy links."),
            panics: counter("val_panics_total", "Matches that failed and started again."),
            refusals,
            registry,
        })
    }

    pub fn refuse(&self, kind: RefusalKind) {
        self.refusals.with_label_values(&[<&str>::from(kind)]).inc();
    }
}

fn register<M: Collector + Clone + 'static>(registry: &Registry, metric: prometheus::Result<M>) -> M {
    let registered = metric.and_then(|metric| registry.register(Box::new(metric.clone())).map(|()| metric));
    registered.expect("metrics have valid and distinct names")
}

/// One match's share of the gauges. They are written only when it changes.
#[derive(Default)]
pub struct RoomGauges([usize; 4]);

impl RoomGauges {
    pub fn report(&mut self, metrics: &Metrics, sockets: usize, seats: usize, spectators: usize) {
        let counts = [usize::from(sockets > 0), sockets, seats, spectators];
        for ((gauge, now), before) in metrics.room_gauges.iter().zip(counts).zip(std::mem::replace(&mut self.0, counts))
        {
            if now != before {
                gauge.add(now as i64 - before as i64);
            }
        }
    }
}

pub(super) fn serve(app: &AppState) -> Reply {
    let metrics = &app.metrics;
    metrics.connections.set(app.limiter.connections() as i64);
    metrics.rooms.set(app.rooms.private_room_count() as i64);
    metrics.matches_pending.set(app.store.pending() as i64);
    metrics.matches_stored.inc_by(app.store.take_newly_stored());
    metrics.searches.set(app.wars.searches.count() as i64);
    metrics.tick_load.set(app.rooms.highest_load());
    let text = TextEncoder::new().encode_to_string(&metrics.registry.gather());
    reply::content(prometheus::TEXT_FORMAT, text.expect("every metric has a name and a value"))
}
