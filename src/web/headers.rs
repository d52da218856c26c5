//! Reads headers that hold lists.

use hyper::HeaderMap;
use hyper::header::AsHeaderName;

/// The items of a comma-separated header, over all its lines. An item that is not UTF-8 reads as empty.
pub fn items(headers: &HeaderMap, name: impl AsHeaderName) -> impl Iterator<Item = &str> {
    let items = headers.get_all(name).into_iter().flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
    items.map(|item| str::from_utf8(item).unwrap_or_default().trim())
}

/// One parameter of each hop in `Forwarded` (RFC 7239). It reads as empty for a hop that leaves it out.
pub fn forwarded_parameter<'a>(headers: &'a HeaderMap, wanted: &'static str) -> impl Iterator<Item = &'a str> {
    items(headers, "forwarded").map(move |hop| {
        let mut pairs = hop.split(';').filter_map(|pair| pair.split_once('='));
        pairs
            .find(|(name, _)| name.trim().eq_ignore_ascii_case(wanted))
            .map_or("", |(_, value)| value.trim_matches('"'))
    })
}
