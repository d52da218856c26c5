//! A room's observer sockets, and the page that an observer link opens.

use super::assets::{self, Script};
use super::metrics::Metrics;
use super::reply::{self, Reply};
use super::request_context::RequestContext;
use super::socket::{Socket, accept_and_close};
use super::transport::Transport;
use super::{page, room, session};
use crate::shooter::arena::{Arena, Observer, ObserverRefusal, ObserverToken};
use askama::Template;
use hyper::StatusCode;
use std::time::Duration;
use tokio::task::JoinSet;
use tungstenite::protocol::frame::coding::CloseCode;

/// An observer has nothing to say, so its messages use up the rate limit quickly.
const MESSAGE_WEIGHT: u32 = 100;

#[derive(Template)]
#[template(path = "shooter/replay/live/page.html", config = "src/web/askama.toml")]
struct ObserverPage<'a> {
    script: &'a Script,
    nonce: String,
    csrf_token: String,
}

pub(super) fn page(context: &RequestContext) -> Reply {
    let session = context.session_or_new();
    let csrf_token = session::csrf_token(session);
    context.with_session_cookie(session, reply::html(|nonce| ObserverPage { script: &assets::LIVE, nonce, csrf_token }))
}

pub(super) fn unknown_link(context: &RequestContext) -> Reply {
    let why = "Either it is mistyped, or the host has revoked it, or the room has ended. Ask the host for a new one.";
    page::error(context, StatusCode::NOT_FOUND, "This observer link does not work", why)
}

pub(super) async fn refuse(transport: Transport, refusal: ObserverRefusal) {
    let (code, reason) = refusal.close_frame();
    accept_and_close(transport, code.into(), reason).await;
}

#[derive(Default)]
pub struct ObserverSockets {
    open: Vec<(Observer, Socket)>,
    /// Sockets that are finishing their close handshake.
    closing: JoinSet<()>,
}

impl ObserverSockets {
    pub fn count(&self) -> usize {
        self.open.len()
    }

    pub fn join(&mut self, arena: &mut Arena, token: ObserverToken, transport: Transport, now: Duration) {
        match arena.admit_observer(token) {
            Ok(observer) => self.open.push((observer, Socket::new(transport, now))),
            Err(refusal) => drop(self.closing.spawn(refuse(transport, refusal))),
        }
    }

    pub fn serve(&mut self, arena: &mut Arena, metrics: &Metrics, now: Duration) {
        for (observer, socket) in &mut self.open {
            socket.fetch();
            socket.receive(now, |_| MESSAGE_WEIGHT);
            if arena.is_revoked(observer) {
                let (code, reason) = ObserverRefusal::Revoked.close_frame();
                socket.close(code.into(), reason);
            }
            socket.compose(now, |socket| {
                arena.transmit_to_observer(observer, now, |outgoing| {
                    if let Some(bytes) = room::write(socket, outgoing) {
                        metrics.sent_frames.inc();
                        metrics.sent_bytes.inc_by(bytes as u64);
                    }
                });
            });
            socket.send();
        }
        for (observer, socket) in self.open.extract_if(.., |(_, socket)| !socket.is_open()) {
            socket.refusal().into_iter().for_each(|refusal| metrics.refuse(refusal));
            arena.remove_observer(observer);
            self.closing.spawn(socket.shut_down());
        }
        while self.closing.try_join_next().is_some() {}
    }

    pub async fn close_all(mut self, code: CloseCode, reason: &str) {
        for (_, mut socket) in self.open {
            socket.close(code, reason);
            self.closing.spawn(socket.shut_down());
        }
        self.closing.join_all().await;
    }
}
