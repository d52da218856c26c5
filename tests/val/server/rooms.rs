//! Private rooms over HTTP: creating them, their links and their limits.

use super::client::Client;
use super::harness::Server;
use serde_json::json;

const FROM_ONE_ADDRESS: [(&str, &str); 1] = [("x-forwarded-for", "192.0.2.1")];

pub fn socket_of(server: &Server, options: &str) -> String {
    format!("/r/{}/ws?format=json", server.post("/api/rooms", &[], options).json()["code"].as_str().unwrap())
}

#[test]
fn a_room_is_a_match_of_its_own_with_its_options_and_no_limit_for_an_address() {
    let server = Server::start(&[]);
    let socket = socket_of(&server, r#"{"length": "short", "bots": "easy", "map": "harbour"}"#);
    let mut friends = [0, 1].map(|_| Client::connect(&server, &socket, &FROM_ONE_ADDRESS).unwrap());
    assert_eq!(
        friends.each_ref().map(|friend| (friend.seat(), friend.hello["room"]["maker"] == true)),
        [(Some(0), true), (Some(5), false)]
    );
    assert_eq!(
        (&friends[0].hello["rules"]["rounds_to_win"], &friends[0].hello["room"]["bots"]),
        (&json!(5), &json!("easy"))
    );
    friends[0].view_where(|view| view["round"]["tick"].as_u64() > Some(10));
    assert_eq!(server.status()["tick"], 0);
}

#[test]
fn one_click_makes_a_room_whose_link_works_as_people_type_it() {
    let server = Server::start(&[]);
    let made = server.post("/r", &[], "");
    let (link, cookie) = (made.header("location"), made.header("set-cookie").split(';').next().unwrap());
    assert_eq!((made.status, link.len()), (303, "/r/".len() + 16));
    let upper_case = format!("/r/{}/", link[3..].to_uppercase());
    assert_eq!([link, &upper_case].map(|path| server.get(path).status), [200; 2]);
    assert_eq!(server.get(&format!("{link}/qr.svg")).header("content-type"), "image/svg+xml");

    let socket = format!("{link}/ws?format=json");
    let visitors =
        [vec![], vec![("cookie", cookie)]].map(|headers| Client::connect(&server, &socket, &headers).unwrap());
    assert_eq!(visitors.map(|visitor| visitor.hello["room"]["maker"] == true), [false, true]);
}

#[test]
fn an_unknown_link_explains_itself_and_offers_a_new_room() {
    let server = Server::start(&[]);
    let page = server.get("/r/nothing");
    assert_eq!((page.status, page.between("<h1>", "<")), (404, "This room is not open"));
    assert_eq!(page.between("<form ", "?"), r#"method="post" action="/r"#);
    let (mut socket, _) = tungstenite::connect(format!("ws://{}/r/nothing/ws", server.address)).unwrap();
    assert!(
        matches!(socket.read().unwrap(), tungstenite::Message::Close(Some(frame)) if u16::from(frame.code) == 4002)
    );
}

#[test]
fn rooms_are_limited_in_all_and_for_an_address() {
    let server = Server::start(&[("VAL_ROOMS", "3"), ("VAL_ROOMS_PER_ADDRESS", "2")]);
    let statuses = [&FROM_ONE_ADDRESS[..], &FROM_ONE_ADDRESS, &FROM_ONE_ADDRESS, &[], &[]]
        .map(|from| server.post("/api/rooms", from, "{}").status);
    assert_eq!(statuses, [200, 200, 429, 200, 503]);
    assert!(server.post("/r", &FROM_ONE_ADDRESS, "").text().contains("Your address has 2 rooms open"));
}

#[test]
fn bad_options_are_refused_with_the_cause() {
    let server = Server::start(&[]);
    let huge = " ".repeat(2000);
    for (body, status, cause) in [
        (r#"{"map": "moon"}"#, 400, "Harbour"),
        (r#"{"bots": "godlike"}"#, 400, "`hard`"),
        (r#"{"lenght": "short"}"#, 400, "lenght"),
        (&huge, 413, "1024 bytes"),
    ] {
        let answer = server.post("/api/rooms", &[], body);
        assert!(answer.status == status && answer.text().contains(cause), "{}", answer.text());
    }
    assert_eq!(server.post("/api/rooms", &[("origin", "https://elsewhere.example")], "{}").status, 403);
    assert_eq!(server.request("PUT", "/api/rooms", &[]).header("allow"), "GET, HEAD, POST");
}

#[test]
fn options_may_start_with_a_byte_order_mark() {
    let server = Server::start(&[]);
    let text = "\u{feff}{\"length\": \"short\"}\r\n";
    let utf16 = |unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
    for body in [text.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        let created = server.post("/api/rooms", &[], body).json();
        let socket = format!("/r/{}/ws?format=json", created["code"].as_str().unwrap());
        assert_eq!(Client::connect(&server, &socket, &[]).unwrap().hello["room"]["length"], "short");
    }
    assert_eq!(server.post("/api/rooms", &[], "\u{feff}").status, 200);
    assert!(server.post("/api/rooms", &[], &b"\xff\xfe{"[..]).text().contains("not UTF-8"));
}
