//! Reads a request's body, within limits on its size and time.

use super::reply::HttpError;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::StatusCode;
use hyper::body::{Bytes, Incoming};
use serde::de::DeserializeOwned;
use std::time::Duration;
use tokio::time::timeout;

const MAX_JSON_BYTES: usize = 1024;
const BODY_TIMEOUT: Duration = Duration::from_secs(10);

/// `Content-Type` is ignored, because `curl -d` labels everything as a form.
pub async fn read_bytes(body: Incoming, max_bytes: usize) -> Result<Bytes, HttpError> {
    Ok(match timeout(BODY_TIMEOUT, Limited::new(body, max_bytes).collect()).await {
        Ok(Ok(body)) => body.to_bytes(),
        Ok(Err(error)) if error.is::<LengthLimitError>() => {
            let message = format!("The request's body may be at most {max_bytes} bytes.");
            return Err(HttpError::new(StatusCode::PAYLOAD_TOO_LARGE, message));
        }
        Ok(Err(_)) => return Err(HttpError::new(StatusCode::BAD_REQUEST, "The request's body did not arrive whole.")),
        Err(_) => {
            return Err(HttpError::new(StatusCode::REQUEST_TIMEOUT, "The request's body took too long to arrive."));
        }
    })
}

/// `None` for a blank body.
pub async fn read_json<T: DeserializeOwned>(body: Incoming) -> Result<Option<T>, HttpError> {
    read_json_within(body, MAX_JSON_BYTES).await
}

pub async fn read_json_within<T: DeserializeOwned>(body: Incoming, max_bytes: usize) -> Result<Option<T>, HttpError> {
    let bytes = read_bytes(body, max_bytes).await?;
    // This obeys a byte-order mark: Notepad writes one before UTF-8, and PowerShell's `>` before UTF-16.
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        return Err(HttpError::new(StatusCode::BAD_REQUEST, "The request's body is not UTF-8 text."));
    }
    if text.trim().is_empty() {
        return Ok(None);
    }
    serde_json::from_str(&text)
        .map(Some)
        .map_err(|error| HttpError::new(StatusCode::BAD_REQUEST, format!("The options are not right: {error}.")))
}
