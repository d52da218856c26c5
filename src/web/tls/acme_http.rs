//! instant-acme's HTTP client, over the ureq that the binary already has.

use http_body_util::BodyExt;
use hyper::Request;
use hyper::body::Bytes;
use hyper::header::RETRY_AFTER;
use instant_acme::{BodyWrapper, BytesResponse, Error, HttpClient};
use std::pin::Pin;
use std::time::{Duration, SystemTime};
use ureq::http::StatusCode;

const MAX_RESPONSE_BYTES: u64 = 256 * 1024;

/// An answer of 429 or 5xx. instant-acme would drop its `Retry-After`, and fail to parse a gateway's error page.
#[derive(Debug, thiserror::Error)]
#[error("the authority answered {status}{}", detail.as_ref().map(|detail| format!(": {detail}")).unwrap_or_default())]
pub struct TryLater {
    pub status: StatusCode,
    pub retry_after: Option<Duration>,
    detail: Option<String>,
}

pub struct AcmeHttp(pub ureq::Agent);

impl HttpClient for AcmeHttp {
    fn request(
        &self,
        request: Request<BodyWrapper<Bytes>>,
    ) -> Pin<Box<dyn Future<Output = Result<BytesResponse, Error>> + Send>> {
        let agent = self.0.clone();
        Box::pin(async move {
            let (head, body) = request.into_parts();
            let Ok(body) = body.collect().await;
            let request = Request::from_parts(head, body.to_bytes());
            let sent = tokio::task::spawn_blocking(move || send(&agent, request)).await;
            sent.map_err(|panic| Error::Other(panic.into()))?.map_err(Error::Other)
        })
    }
}

fn send(
    agent: &ureq::Agent,
    request: Request<Bytes>,
) -> Result<BytesResponse, Box<dyn std::error::Error + Send + Sync>> {
    let (head, body) = request.into_parts();
    // ureq refuses a GET or HEAD that has a body, even an empty one.
    let response = match body.is_empty() {
        true => agent.run(Request::from_parts(head, ()))?,
        false => agent.run(Request::from_parts(head, &body[..]))?,
    };
    let (parts, mut body) = response.into_parts();
    let body = body.with_config().limit(MAX_RESPONSE_BYTES).read_to_vec()?;
    if parts.status == StatusCode::TOO_MANY_REQUESTS || parts.status.is_server_error() {
        let retry_after = parts.headers.get(RETRY_AFTER).and_then(|value| parse_retry_after(value.to_str().ok()?));
        let detail = serde_json::from_slice::<instant_acme::Problem>(&body).ok().and_then(|problem| problem.detail);
        return Err(TryLater { status: parts.status, retry_after, detail }.into());
    }
    Ok(BytesResponse { parts, body: Box::new(Bytes::from(body)) })
}

/// It is a number of seconds, or a date.
fn parse_retry_after(value: &str) -> Option<Duration> {
    let until_date = || httpdate::parse_http_date(value).ok()?.duration_since(SystemTime::now()).ok();
    value.parse().ok().map(Duration::from_secs).or_else(until_date)
}
