//! An HTTP client for tests.

use super::harness::{Pairs, TIMEOUT};
use serde_json::Value;
use std::net::SocketAddr;
use ureq::http::{HeaderMap, Request};

#[derive(Clone, Copy)]
pub struct HttpClient {
    pub address: SocketAddr,
}

impl HttpClient {
    pub fn request(&self, method: &str, path: &str, headers: Pairs) -> HttpResponse {
        self.send(method, path, headers, ())
    }

    pub fn post(&self, path: &str, headers: Pairs, body: impl ureq::AsSendBody) -> HttpResponse {
        self.send("POST", path, headers, body)
    }

    fn send(&self, method: &str, path: &str, headers: Pairs, body: impl ureq::AsSendBody) -> HttpResponse {
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).max_redirects(0);
        let agent = agent.timeout_global(Some(TIMEOUT)).build().new_agent();
        let request = Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        let (head, mut body) = agent.run(request.body(body).unwrap()).unwrap().into_parts();
        HttpResponse { status: head.status.as_u16(), headers: head.headers, body: body.read_to_vec().unwrap() }
    }

    pub fn get(&self, path: &str) -> HttpResponse {
        self.request("GET", path, &[])
    }

    pub fn status(&self) -> Value {
        self.get("/api/status").json()
    }

    /// One series, or the sum of all that have this name.
    pub fn metric(&self, name: &str) -> f64 {
        let answer = self.get("/metrics");
        let series = answer.text().lines().filter_map(|line| line.strip_prefix(name));
        let values = series.filter(|rest| rest.starts_with([' ', '{'])).filter_map(|rest| rest.rsplit(' ').next());
        values.map(|value| value.parse().unwrap()).reduce(|sum: f64, value| sum + value).expect(name)
    }

    pub fn refusals(&self, kind: &str) -> f64 {
        self.metric(&format!("val_refusals_total{{kind=\"{kind}\"}}"))
    }

    /// A new visitor's `Cookie` header.
    pub fn cookie(&self) -> String {
        self.get("/").header("set-cookie").split(';').next().unwrap().to_owned()
    }
}

pub struct HttpResponse {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl HttpResponse {
    /// Empty when it is missing.
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.body).unwrap()
    }

    pub fn json(&self) -> Value {
        assert_eq!((self.status, self.header("content-type")), (200, "application/json"));
        serde_json::from_slice(&self.body).unwrap()
    }

    /// The first text that lies between the two.
    pub fn between(&self, before: &str, after: &str) -> &str {
        let found = self.text().split_once(before).and_then(|(_, rest)| rest.split_once(after));
        found.unwrap_or_else(|| panic!("no {before} in {}", self.text())).0
    }
}
