//! The scripts that the build script made, each named for its content and so cached for ever.

use super::headers::items;
use super::reply::{self, Reply, WithHeader};
use hyper::body::Bytes;
use hyper::{HeaderMap, header};
use std::borrow::Cow;
use std::sync::LazyLock;

pub const PREFIX: &str = "/assets/";
/// Each content encoding and its file extension, smallest first.
const ENCODINGS: [(&str, &str); 2] = [("br", "br"), ("gzip", "gz")];

pub static SHOOTER: LazyLock<Script> = LazyLock::new(|| Script::of("shooter"));
pub static WARS: LazyLock<Script> = LazyLock::new(|| Script::of("wars"));
pub static REPLAY: LazyLock<Script> = LazyLock::new(|| Script::of("replay"));
pub static EDITOR: LazyLock<Script> = LazyLock::new(|| Script::of("editor"));
pub static LIVE: LazyLock<Script> = LazyLock::new(|| Script::of("live"));
pub static PLAY: LazyLock<Script> = LazyLock::new(|| Script::of("play"));
pub static ME: LazyLock<Script> = LazyLock::new(|| Script::of("me"));

/// A style sheet under `static`, as the build script compiled it, for a template's `<style>`.
macro_rules! stylesheet {
    ($path:literal) => {
        include_str!(concat!(env!("OUT_DIR"), "/styles/", $path))
    };
}
pub(crate) use stylesheet;

#[derive(rust_embed::Embed)]
#[folder = "$OUT_DIR/assets"]
struct Files;

pub struct Script {
    pub path: String,
    /// The hash in its name.
    pub build: String,
}

impl Script {
    fn of(page: &str) -> Self {
        let script = Files::iter().find_map(|name| {
            let build = name.strip_prefix(page)?.strip_prefix('.')?.strip_suffix(".js")?;
            Some(Self { path: format!("{PREFIX}{name}"), build: build.to_owned() })
        });
        script.expect("the build script makes a script for every page")
    }
}

pub fn serve(name: &str, headers: &HeaderMap) -> Reply {
    let encoding = ENCODINGS.into_iter().find(|(encoding, _)| accepts(headers, encoding));
    let stored = encoding.map_or(name.to_owned(), |(_, extension)| format!("{name}.{extension}"));
    let Some(file) = Files::get(&stored).filter(|_| name.ends_with(".js")) else { return reply::not_found() };
    let body = match file.data {
        Cow::Borrowed(bytes) => Bytes::from_static(bytes),
        Cow::Owned(bytes) => bytes.into(),
    };
    let reply = reply::content("text/javascript; charset=utf-8", body)
        .with(header::CACHE_CONTROL, "public, max-age=31536000, immutable")
        .with(header::VARY, "Accept-Encoding");
    match encoding {
        Some((encoding, _)) => reply.with(header::CONTENT_ENCODING, encoding),
        None => reply,
    }
}

/// Pages inline their icon. A browser asks for this one when it shows anything else, such as JSON.
pub fn icon() -> Reply {
    reply::content("image/svg+xml", include_str!("../../static/shared/icon.svg"))
        .with(header::CACHE_CONTROL, "public, max-age=86400")
}

/// An encoding is accepted by name, or failing that by `*`, unless its weight is zero.
pub fn accepts(headers: &HeaderMap, encoding: &str) -> bool {
    let weight_of = |wanted: &str| {
        items(headers, "accept-encoding").find_map(|item| {
            let (name, parameter) = item.split_once(';').unwrap_or((item, ""));
            let weight = parameter.split_once('=').and_then(|(_, weight)| weight.trim().parse().ok());
            name.trim().eq_ignore_ascii_case(wanted).then_some(weight.unwrap_or(1.0_f32))
        })
    };
    weight_of(encoding).or_else(|| weight_of("*")).is_some_and(|weight| weight > 0.0)
}
