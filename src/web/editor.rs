//! The map editor's page. It carries the map format, for its palette, and the game's rules, for walking in its preview.

use super::assets::{self, Script};
use super::reply::{self, Reply};
use super::request_context::RequestContext;
use super::session;
use crate::shooter::map;
use crate::shooter::protocol::Rules;
use crate::shooter::rules::round::MatchLength;
use askama::Template;
use serde_json::{Value, json};

#[derive(Template)]
#[template(path = "shooter/editor/page.html", config = "src/web/askama.toml")]
struct EditorPage<'a> {
    script: &'a Script,
    nonce: String,
    csrf_token: String,
    format: Value,
    rules: Value,
}

pub(super) fn page(context: &RequestContext) -> Reply {
    let session = context.session_or_new();
    let page = reply::html(|nonce| EditorPage {
        script: &assets::EDITOR,
        nonce,
        csrf_token: session::csrf_token(session),
        format: json!(map::format()),
        rules: json!(Rules::new(MatchLength::Full)),
    });
    context.with_session_cookie(session, page)
}
