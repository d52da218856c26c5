//! What the menu offers: maps, engines and units.

use crate::wars::ai::Engine;
use crate::wars::maps::Map;
use crate::wars::rules::unit_table;
use crate::wars::session::GameOptions;
use crate::web::reply::{self, Reply, WithHeader};
use flate2::Compression;
use flate2::write::GzEncoder;
use hyper::header;
use serde_json::{Value, json};
use std::io::Write;
use std::sync::LazyLock;

static CATALOGUE: LazyLock<String> = LazyLock::new(|| {
    let engines: Vec<_> =
        Engine::all().map(|engine| json!({ "name": engine.name(), "about": engine.about() })).collect();
    let maps: Vec<_> = Map::ALL.iter().map(|map| preview(*map, None)).collect();
    json!({ "maps": maps, "engines": engines, "units": unit_table(), "defaults": GameOptions::default() }).to_string()
});

static GZIPPED: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(CATALOGUE.as_bytes()).and_then(|()| encoder.finish()).expect("a vector takes any bytes")
});

pub fn serve(accepts_gzip: bool) -> Reply {
    let reply = match accepts_gzip {
        true => reply::content("application/json", GZIPPED.as_slice()).with(header::CONTENT_ENCODING, "gzip"),
        false => reply::content("application/json", CATALOGUE.as_str()),
    };
    reply.with(header::VARY, "Accept-Encoding")
}

/// A map's opening for the menu. It leaves out heights, which are most of a map's bytes.
pub fn preview(map: Map, seed: Option<u32>) -> Value {
    let mut preview = json!(map.preview(seed.map(u64::from)));
    preview["position"]["heights"].take();
    preview
}
