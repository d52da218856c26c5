//! What the menu offers: maps, engines and units.

use crate::wars::ai::Engine;
use crate::wars::maps::Map;
use crate::wars::rules::{RuleSet, RulesInfo, UnitInfo, unit_table};
use crate::wars::session::{EngineInfo, GameOptions};
use crate::web::reply::{self, Reply, WithHeader};
use flate2::Compression;
use flate2::write::GzEncoder;
use hyper::header;
use serde::Serialize;
use serde_json::{Value, json};
use std::io::Write;
use std::sync::LazyLock;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Catalogue {
    #[cfg_attr(test, ts(as = "Vec<crate::wars::maps::Preview>"))]
    maps: Vec<Value>,
    /// The same maps, in the same order, as they open under the advanced rules.
    #[cfg_attr(test, ts(as = "Vec<crate::wars::maps::Preview>"))]
    advanced_maps: Vec<Value>,
    advanced_rules: RulesInfo,
    engines: Vec<EngineInfo>,
    units: Vec<UnitInfo>,
    defaults: GameOptions,
}

static CATALOGUE: LazyLock<String> = LazyLock::new(|| {
    let catalogue = Catalogue {
        maps: Map::ALL.iter().map(|&map| preview(map, RuleSet::CLASSIC, None)).collect(),
        advanced_maps: Map::ALL.iter().map(|&map| preview(map, RuleSet::ADVANCED, None)).collect(),
        advanced_rules: RuleSet::ADVANCED.into(),
        engines: Engine::all().map(EngineInfo::from).collect(),
        units: unit_table(RuleSet::CLASSIC),
        defaults: GameOptions::default(),
    };
    json!(catalogue).to_string()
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
pub fn preview(map: Map, rules: RuleSet, seed: Option<u32>) -> Value {
    let mut preview = json!(map.preview(rules, seed.map(u64::from)));
    preview["position"]["heights"].take();
    preview
}

#[cfg(test)]
mod tests {
    use crate::typescript::Declarations;
    use crate::wars::session::{Notice, Request};

    #[test]
    fn the_committed_types_of_the_hex_games_page_are_current() {
        let declarations = Declarations::default().with::<super::Catalogue>().with::<Notice>().with::<Request>();
        let declarations = declarations.with::<crate::web::wars::campaign::Campaign>();
        let declarations = declarations.with::<crate::web::wars::puzzle::DailyPuzzle>();
        declarations.assert_committed("static/wars/net/generated.d.ts");
    }
}
