//! `val serve`: the process around the server, with its log, its runtime and its signals.

use super::invitation;
use crate::config::Config;
use crate::log;
use crate::web::Server;
use anyhow::Result;
use std::io::{Write, stdout};

pub fn run() -> Result<()> {
    let config = Config::read(|name| std::env::var_os(name))?;
    let _log = log::start(config.log)?;
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(serve(config));
    runtime.shutdown_background();
    outcome
}

async fn serve(config: Config) -> Result<()> {
    let stop = stop_signal()?;
    let server = Server::open(config).await?;
    let address = server.address();
    let host_and_port =
        if address.ip().is_unspecified() { format!("localhost:{}", address.port()) } else { address.to_string() };
    // Serving does not depend on anyone reading this.
    let _ = writeln!(stdout(), "val is ready: open http://{host_and_port}");
    match server.https_url() {
        Some(url) => drop(tokio::spawn(async { invitation::print_for_domain(&url.await) })),
        None => invitation::print_for_lan(address),
    }
    server.run(stop).await
}

/// Installs the signal handlers at once, and not when the future is first polled.
#[cfg(unix)]
pub(super) fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
pub(super) fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_c, ctrl_close};
    let (mut interrupt, mut window_closed) = (ctrl_c()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = window_closed.recv() => {}
        }
    })
}
