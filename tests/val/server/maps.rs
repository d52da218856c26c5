//! Checking and publishing maps, and their pages.

use super::harness::{Pairs, Server};
use super::http_client::{HttpClient, HttpResponse};
use serde_json::{Value, json};
use val::shooter::map::{MAX_FILE_BYTES, Map};

/// It fits in a name, and breaks out of an element, an attribute or a header if anything lets it.
pub const MARKUP: &str = "\"'><img src=x>&amp;é";

/// A built-in map's text, under another name.
pub fn renamed(built_in: &str, name: &str) -> String {
    Map::named(built_in).unwrap().text.replacen(built_in, name, 1)
}

pub fn publish(server: &HttpClient, headers: Pairs, text: &str) -> String {
    server.post("/api/maps", headers, text).json()["id"].as_str().unwrap().to_owned()
}

#[track_caller]
pub fn assert_refused(response: &HttpResponse, status: u16, words: &str) {
    assert!(response.status == status && response.text().contains(words), "{}: {}", response.status, response.text());
}

#[test]
fn a_faulty_map_is_checked_and_drawn_but_not_published_or_played() {
    let server = Server::start(&[]);
    let faulty = renamed("Harbour", "Quay").replacen("pp", "p!", 1);
    let (line, text) = (1..).zip(faulty.lines()).find(|(_, text)| text.contains('!')).unwrap();
    let checked = server.post("/api/maps/check", &[], &faulty).json();
    let error = &checked["problems"][0];
    assert_eq!((&error["line"], &error["column"]), (&json!(line), &json!(text.find('!').unwrap() + 1)));
    assert!(checked["draft"]["name"] == "Quay" && checked["preview"]["rows"].is_array());

    for path in ["/api/maps", "/api/maps/playtest", "/api/maps/reports"] {
        let refused = server.post(path, &[], &faulty);
        assert_eq!(refused.status, 400, "{path}");
        assert_eq!(serde_json::from_slice::<Value>(&refused.body).unwrap()["problems"], checked["problems"]);
        assert_refused(&server.post(path, &[], ""), 400, "\"line\":1");
        assert_refused(&server.post(path, &[], &b"Caf\xe9"[..]), 400, "not UTF-8");
    }
    assert_refused(&server.post("/api/maps", &[], "#".repeat(MAX_FILE_BYTES + 1)), 413, "at most 65536 bytes");
}

#[test]
fn publishing_twice_gives_one_map_and_another_author_gets_their_own() {
    let server = Server::start(&[]);
    let (author, other, text) = (server.cookie(), server.cookie(), renamed("Harbour", "Quay"));
    let click = || publish(&server, &[("cookie", &author)], &text);
    let (id, again) = std::thread::scope(|scope| {
        let first = scope.spawn(click);
        (click(), first.join().unwrap())
    });
    assert_eq!(id, again);
    assert_ne!(id, publish(&server, &[("cookie", &other)], &text));
    let edited = publish(&server, &[("cookie", &author)], &renamed("Harbour", "Quay II"));

    let expected = json!({ "id": id, "name": "Quay", "mode": "spike", "text": text });
    assert_eq!(server.get(&format!("/api/maps/{}", id.to_uppercase())).json(), expected);
    assert_eq!(server.get(&format!("/maps/{id}/map.txt")).text(), text);
    let own = server.request("GET", "/api/maps", &[("cookie", &author)]).json();
    assert_eq!([&own["published"][0]["id"], &own["published"][1]["id"]], [&edited, &id]);
    assert!(!server.get("/api/maps").text().contains("Quay"), "there is no gallery");
}

#[test]
fn a_file_from_powershell_is_the_same_map() {
    let (server, text) = (Server::start(&[]), renamed("Harbour", "Café"));
    let utf_16: Vec<u8> =
        format!("\u{feff}{text}").replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let id = server.post("/api/maps", &[], &utf_16[..]).json()["id"].clone();
    let stored = server.get(&format!("/api/maps/{}", id.as_str().unwrap())).json();
    let preview = |text: &str| server.post("/api/maps/check", &[], text).json()["preview"].clone();
    assert_eq!(preview(stored["text"].as_str().unwrap()), preview(&text));
}

#[test]
fn only_its_author_can_delete_a_map_and_no_other_site_can_act_for_them() {
    let server = Server::start(&[]);
    let (author, other, text) = (server.cookie(), server.cookie(), renamed("Harbour", "Quay"));
    let (id, unowned) = (publish(&server, &[("cookie", &author)], &text), publish(&server, &[], &text));
    let (page, api, form) = (format!("/maps/{id}"), format!("/api/maps/{id}"), format!("/maps/{id}/delete"));
    let offers_delete = |cookie| server.request("GET", &page, &[("cookie", cookie)]).text().contains(&form);
    assert!(offers_delete(&author) && !offers_delete(&other));

    for headers in [&[("cookie", other.as_str())][..], &[]] {
        for path in [&api, &format!("/api/maps/{unowned}"), "/api/maps/Harbour"] {
            assert_refused(&server.request("DELETE", path, headers), 403, "Only the browser that published");
        }
    }
    let foreign = [("cookie", author.as_str()), ("origin", "https://other.example")];
    assert_eq!(server.request("DELETE", &api, &foreign).status, 403);
    for path in [&form, &format!("{page}/play"), "/api/maps", "/api/maps/playtest", "/api/maps/reports"] {
        assert_eq!(server.post(path, &foreign, "").status, 403, "{path}");
    }
    assert_eq!(server.get(&page).status, 200);

    for _click in 0..2 {
        assert_eq!(server.post(&form, &[("cookie", &author)], "").header("location"), "/me");
    }
    for path in [&page, &api, &format!("{page}/map.txt"), &format!("{page}/picture.png")] {
        assert_refused(&server.get(path), 404, "may have deleted it");
    }
}

#[test]
fn a_maps_page_has_a_link_preview_and_its_names_stay_text() {
    let server = Server::start(&[]);
    let id = publish(&server, &[], &renamed("Harbour", MARKUP).replace("A Long", MARKUP).replace("B Site", "<s>"));
    let page = server.get(&format!("/maps/{id}"));
    assert!(!page.text().contains("<img") && !page.text().contains("<s>"));
    let escaped = "&#34;&#39;&#62;&#60;img src=x&#62;&#38;amp;é";
    assert_eq!(page.between("og:title\" content=\"", "\""), escaped);
    assert!(page.text().contains(&format!(">{escaped}</text>")));
    assert_eq!(page.header("x-robots-tag"), "noindex, nofollow");

    let link = page.between("og:image\" content=\"", "\"");
    let picture = server.get(link.strip_prefix(&format!("http://{}", server.address)).unwrap());
    let mut reader = png::Decoder::new(std::io::Cursor::new(picture.body)).read_info().unwrap();
    assert_eq!(reader.info().size(), (1200, 630));
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    assert!(pixels.chunks(3).collect::<std::collections::HashSet<_>>().len() > 10);

    let download = server.get(&format!("/maps/{id}/map.txt"));
    assert_eq!(download.header("content-disposition"), "attachment; filename=\"img-src-x-amp.txt\"");
    assert_eq!(download.header("x-content-type-options"), "nosniff");
}

#[test]
fn an_address_can_publish_only_so_fast() {
    super::clock::with_server(tempfile::tempdir().unwrap().path(), |http, _| {
        let upload = |address, number: u32| {
            http.post("/api/maps", &[("x-forwarded-for", address)], renamed("Crossroads", &format!("Map {number}")))
        };
        assert!((0..60).all(|number| upload("192.0.2.1", number).status == 200));
        assert_refused(&upload("192.0.2.1", 60), 429, "published many maps");
        assert_eq!(upload("192.0.2.2", 60).status, 200);
    });
}
