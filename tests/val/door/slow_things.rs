//! What takes minutes. The server runs inside the test, over real sockets, on a clock that the test moves.

use super::client::Client;
use super::history::{BREAK, MEND, meddle};
use super::server::PATIENCE;
use super::site::Site;
use serde_json::json;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::time::Duration;
use tempfile::tempdir;
use tokio::runtime::Builder;
use tokio::sync::mpsc;
use tungstenite::Message;
use val::config::Config;
use val::shooter::rules::round::Reason;
use val::store::Store;
use val::web::Server;

/// Time on the server stands still until it is told to pass.
struct Clock {
    orders: mpsc::Sender<Duration>,
    passed: std::sync::mpsc::Receiver<()>,
}

impl Clock {
    fn pass(&self, seconds: f64) {
        self.orders.blocking_send(Duration::from_secs_f64(seconds)).unwrap();
        self.passed.recv().unwrap();
    }

    /// The hello comes with a tick, so joining takes a little time.
    fn join(&self, site: &Site, cookie: &str) -> Client {
        std::thread::scope(|scope| {
            let joining = scope.spawn(|| Client::join(site, &[("cookie", cookie)]));
            while !joining.is_finished() {
                self.pass(0.02);
                std::thread::sleep(Duration::from_millis(5));
            }
            joining.join().unwrap()
        })
    }
}

fn block_on<T>(work: impl Future<Output = T>) -> T {
    Builder::new_current_thread().enable_all().build().unwrap().block_on(work)
}

/// Runs `script` against a server, and then stops the server.
fn with_server(data: &Path, script: impl FnOnce(&Site, &Clock) + Send + 'static) {
    let config = Config::read(|name| match name {
        "HOST" => Some("127.0.0.1".into()),
        "PORT" => Some("0".into()),
        "FORGE_APP_DATA" => Some(data.into()),
        _ => None,
    });
    block_on(async {
        let server = Server::open(config.unwrap()).await.unwrap();
        let site = Site { address: server.address() };
        let (orders, mut ordered) = mpsc::channel(1);
        let (answer, passed) = std::sync::mpsc::channel();
        tokio::time::pause();
        // While a blocking task runs, tokio does not move a paused clock by itself.
        let script = tokio::task::spawn_blocking(move || script(&site, &Clock { orders, passed }));
        let obey = async {
            while let Some(span) = ordered.recv().await {
                for _ in 0..span.as_millis() / 8 {
                    tokio::time::advance(Duration::from_millis(8)).await;
                    tokio::task::yield_now().await;
                }
                answer.send(()).unwrap();
            }
            tokio::time::resume();
        };
        server.run(obey).await;
        script.await.unwrap();
    });
}

/// Reads what has come, which also answers pings, and says how many of those there were.
fn catch_up(client: &mut Client) -> usize {
    client.socket.get_ref().set_nonblocking(true).unwrap();
    let pings = std::iter::from_fn(|| client.socket.read().ok()).filter(Message::is_ping).count();
    client.socket.get_ref().set_nonblocking(false).unwrap();
    pings
}

#[test]
fn a_match_shows_in_the_first_paint_and_a_result_still_pending_is_stored_on_stopping() {
    let data = tempdir().unwrap();
    let folder = data.path().to_owned();
    with_server(data.path(), move |site, clock| {
        block_on(meddle(&folder, BREAK));
        let cookie = site.cookie();
        let mut visitor = clock.join(site, &cookie);
        let team = visitor.seat().unwrap() as usize / 5;
        let mut play_until = |phase: &str| {
            for _ in 0..2 * 60 * 60 {
                if site.status()["phase"] == phase {
                    return site.status();
                }
                catch_up(&mut visitor);
                clock.pass(2.0);
            }
            panic!("the match never reached {phase}");
        };
        let page = || site.ask("GET", "/", &[("cookie", &cookie)]);
        assert_eq!(page().between("<p id=\"first-prompt\">", "<"), "Joining round 1…");

        let won = play_until("over")["score"][team] == 1;
        let (heading, title) =
            if won { ("<h1 class=\"friend\">", "Round won") } else { ("<h1 class=\"foe\">", "Round lost") };
        assert_eq!(page().between(heading, "<"), title);
        let prompt = page().between("<p id=\"first-prompt\">", "<").to_owned();
        assert!(Reason::ALL.iter().any(|reason| prompt == format!("{title} · {}", reason.wording())), "{prompt}");
        assert!(site.get("/").text().contains(" won the round</h1>"));

        let won = play_until("result")["score"][team] == 13;
        assert!(page().text().contains(if won { ">Victory</h1>" } else { ">Defeat</h1>" }));
        play_until("buy");
        block_on(meddle(&folder, MEND));
    });
    let stored = async { Store::open(data.path()).await.unwrap().page(None, 10).await.unwrap().matches };
    let stored = block_on(stored);
    assert_eq!(stored.iter().map(|stored| stored.score[usize::from(stored.winner)]).collect::<Vec<_>>(), [13]);
}

#[test]
fn a_silent_socket_is_dropped_but_one_that_answers_pings_stays() {
    with_server(tempdir().unwrap().path(), |site, clock| {
        let _silent = clock.join(site, &site.cookie());
        let mut hidden_tab = clock.join(site, &site.cookie());
        let mut wait =
            |seconds| (0..seconds).map(|_| clock.pass(1.0)).map(|()| catch_up(&mut hidden_tab)).sum::<usize>();
        assert!(wait(60) >= 2);
        assert_eq!(site.status()["players"], json!(2));
        wait(120);
        assert_eq!(site.status()["players"], json!(1));
    });
}

#[test]
fn a_request_that_never_ends_is_dropped() {
    with_server(tempdir().unwrap().path(), |site, clock| {
        let mut dawdler = TcpStream::connect(site.address).unwrap();
        dawdler.set_read_timeout(Some(PATIENCE)).unwrap();
        dawdler.write_all(b"GET / HTTP/1.1\r\n").unwrap();
        // Connections are accepted in order, so the dawdler's time is now running.
        assert_eq!(site.get("/healthz").status, 200);
        clock.pass(16.0);
        assert_eq!(dawdler.read(&mut [0]).unwrap(), 0);
    });
}
