//! Builds HTTP responses.

use super::metrics::RefusalKind;
use super::random_bytes;
use askama::Template;
use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::{Response, StatusCode};
use serde::Serialize;

const RETRY_AFTER_SECONDS: &str = "5";

const CONTENT_SECURITY_POLICY_BASE: &str = "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' data:; \
                      base-uri 'none'; form-action 'self'; frame-ancestors 'self'";

pub type Reply = Response<Full<Bytes>>;

/// A request that is refused, with a message fit to show to a player.
pub struct HttpError {
    pub status: StatusCode,
    pub message: String,
}

impl HttpError {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into() }
    }
}

impl From<HttpError> for Reply {
    fn from(HttpError { status, message }: HttpError) -> Self {
        error(status, &message)
    }
}

pub trait WithHeader {
    /// The value is the server's own text, never a visitor's.
    fn with(self, name: HeaderName, value: &str) -> Self;
}

impl WithHeader for Reply {
    fn with(mut self, name: HeaderName, value: &str) -> Self {
        self.headers_mut().insert(name, HeaderValue::from_str(value).expect("the server writes valid headers"));
        self
    }
}

pub fn content(media_type: &str, body: impl Into<Bytes>) -> Reply {
    Response::new(Full::new(body.into()))
        .with(header::CONTENT_TYPE, media_type)
        .with(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .with(header::CACHE_CONTROL, "no-store")
}

pub fn json(value: &impl Serialize) -> Reply {
    content("application/json", serde_json::to_vec(value).expect("replies have only text for keys"))
}

/// The nonce allows this page's own `<style>` under its content security policy.
pub fn html<Page: Template>(with_nonce: impl FnOnce(String) -> Page) -> Reply {
    let nonce = format!("{:032x}", u128::from_le_bytes(random_bytes()));
    let policy = format!("{CONTENT_SECURITY_POLICY_BASE}; style-src 'self' 'nonce-{nonce}'");
    content("text/html; charset=utf-8", with_nonce(nonce).render().expect("a page has only text to write"))
        .with(header::CONTENT_SECURITY_POLICY, &policy)
        .with(header::REFERRER_POLICY, "same-origin")
}

/// A plain-text response that says what is wrong.
pub fn error(status: StatusCode, why: &str) -> Reply {
    let mut reply = content("text/plain; charset=utf-8", format!("{why}\n"));
    *reply.status_mut() = status;
    reply
}

/// The response for a request that exceeds a connection limit or the rate limit.
pub fn over_limit(limit: RefusalKind) -> Reply {
    let (status, why) = over_limit_message(limit);
    error(status, why).with(header::RETRY_AFTER, RETRY_AFTER_SECONDS).with(header::CONNECTION, "close")
}

/// The same as raw HTTP, for a connection that is rejected before hyper sees it.
pub fn over_limit_raw(limit: RefusalKind) -> String {
    let (reply, (status, why)) = (over_limit(limit), over_limit_message(limit));
    let lines =
        reply.headers().iter().filter_map(|(name, value)| Some(format!("{name}: {}\r\n", value.to_str().ok()?)));
    format!("HTTP/1.1 {status}\r\n{}content-length: {}\r\n\r\n{why}\n", lines.collect::<String>(), why.len() + 1)
}

const fn over_limit_message(limit: RefusalKind) -> (StatusCode, &'static str) {
    match limit {
        RefusalKind::ServerFull => (StatusCode::SERVICE_UNAVAILABLE, "This server is full. Try again in a moment."),
        RefusalKind::AddressFull => (StatusCode::TOO_MANY_REQUESTS, "Your address has too many connections open."),
        _ => (StatusCode::TOO_MANY_REQUESTS, "Your address is over the rate limit. Wait a moment."),
    }
}

pub fn not_found() -> Reply {
    error(StatusCode::NOT_FOUND, "There is nothing at this address. The game is at /.")
}

pub fn stopping() -> Reply {
    error(StatusCode::SERVICE_UNAVAILABLE, "The server is stopping. Try again in a moment.")
}
