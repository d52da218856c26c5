//! Imports run one way, and nothing in a game touches the outside world.

use std::path::{Path, PathBuf};

/// Each part, and the words that may not appear in its source.
const FORBIDDEN: &[(&str, &[&str])] = &[
    ("engine", &["shooter", "wars", "web", "store"]),
    ("shooter/rules", &["protocol", "world", "modes", "bots", "replay", "arena", "bot_runner"]),
    ("shooter/map", &["protocol", "world", "modes", "bots", "replay", "arena", "bot_runner"]),
    ("shooter/protocol", &["world", "modes", "bots", "replay", "arena", "bot_runner"]),
    ("shooter/world", &["modes", "economy", "bots", "replay", "arena", "bot_runner"]),
    ("shooter/modes", &["bots", "replay", "arena", "bot_runner"]),
    ("shooter/bots", &["world", "modes", "replay", "arena", "bot_runner"]),
    ("shooter/replay", &["world", "bots", "arena", "bot_runner"]),
    ("shooter", &["wars"]),
    ("wars", &["shooter"]),
    ("wars/rules", &["maps", "game", "Game", "ai", "session"]),
    ("wars/maps", &["game", "Game", "ai", "session"]),
    ("wars/ai", &["session", "coach"]),
    ("wars/coach", &["session"]),
];
const OUTSIDE_WORLD: [&str; 11] =
    ["web", "store", "tokio", "hyper", "sqlx", "now", "thread", "getrandom", "SysRng", "HashMap", "HashSet"];

fn sources(path: &Path) -> Vec<PathBuf> {
    match path.is_dir() {
        true if path.ends_with("tests") || path.ends_with("clients") => Vec::new(),
        true => path.read_dir().unwrap().flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        false => Vec::from_iter(path.extension().filter(|&extension| extension == "rs").map(|_| path.to_owned())),
    }
}

/// Each use of one of `words` as part of a path, outside comments.
fn offences(part: &str, words: &[&str]) -> Vec<String> {
    let files = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(part));
    assert!(!files.is_empty(), "src/{part} has no source");
    let in_file = |file: &PathBuf| {
        let text = std::fs::read_to_string(file).unwrap();
        let code = text.lines().map(|line| line.split("//").next().unwrap());
        let paths = code
            .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"_:{".contains(c)))
            .filter(|path| path.contains("::"));
        let offending = paths.filter(|path| path.split([':', '{']).any(|segment| words.contains(&segment)));
        offending.map(|path| format!("{}: {path}", file.display())).collect::<Vec<_>>()
    };
    files.iter().flat_map(in_file).collect()
}

#[test]
fn imports_run_one_way() {
    assert_eq!(FORBIDDEN.iter().flat_map(|(part, words)| offences(part, words)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_game_touches_no_socket_database_clock_or_system_randomness() {
    assert_eq!(
        ["engine", "shooter", "wars"].iter().flat_map(|part| offences(part, &OUTSIDE_WORLD)).collect::<Vec<_>>(),
        [""; 0]
    );
}
