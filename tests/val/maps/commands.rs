//! `val map`, `val simulate --map FILE`, and folders of maps.

use super::{HARBOUR, harbour_with};
use serde_json::{Value, json};
use std::fs;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;
use val::shooter::map::{Map, load_folder};

/// The exit code, standard output and standard error.
fn val(folder: &Path, arguments: &str, input: &str) -> (i32, String, String) {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind()).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_val"));
    let output = command.args(arguments.split(' ')).current_dir(folder).stdin(stdin).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn every_exported_map_passes_the_check() {
    let here = Path::new(".");
    for map in Map::built_in() {
        let (_, text, _) = val(here, &format!("map export {}", map.name.to_uppercase()), "");
        let (code, output, _) = val(here, "map check -", &text);
        assert!(code == 0 && output.starts_with(&format!("{} can be played", map.name)), "{output}");
    }
    let (code, _, error) = val(here, "map export atlantis", "");
    assert!(code == 1 && error.contains("the maps are harbour, "), "{error}");
}

#[test]
fn check_and_simulate_list_the_same_problems_for_an_editor_to_jump_to() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine.txt"), harbour_with([(12, 0, 'r'), (2, 1, 'r')])).unwrap();
    let (code, listing, _) = val(folder.path(), "map check mine.txt", "");
    let starts: Vec<&str> = listing.lines().map(|line| line.split(" error: ").next().unwrap()).collect();
    assert_eq!((code, starts), (1, vec!["mine.txt:22:13:", "mine.txt:23:3:"]));

    let (code, _, error) = val(folder.path(), "simulate --map mine.txt", "");
    assert!(code != 0 && error.starts_with(&listing), "{error}");

    let (code, output, _) = val(folder.path(), "map check --json mine.txt", "");
    let report: Value = serde_json::from_str(&output).unwrap();
    assert_eq!((code, &report["playable"]), (1, &json!(false)));
    assert_eq!(report["problems"][1]["tile"], json!({ "column": 2, "row": 1 }));

    let (code, _, error) = val(folder.path(), "map check lost.txt", "");
    assert!(code == 1 && error.contains("cannot read lost.txt"), "{error}");
}

#[test]
fn advice_alone_does_not_fail_the_check() {
    let (code, output, _) = val(Path::new("."), "map check -", &HARBOUR.replacen("temple", "castle", 1));
    assert!(code == 0 && output.starts_with("<stdin>:5:15: advice: "), "{output}");
}

#[test]
fn a_folder_gives_its_maps_in_order_or_names_the_file_at_fault() {
    let folder = tempfile::tempdir().unwrap();
    let write =
        |file: &str, name: &str| fs::write(folder.path().join(file), HARBOUR.replacen("Harbour", name, 1)).unwrap();
    write("2.TXT", "Apple");
    write("1.map", "Pear");
    write("._1.map", "\0");
    write("notes.md", "");
    let names: Vec<String> = load_folder(folder.path()).unwrap().iter().map(|map| map.name.clone()).collect();
    assert_eq!(names, ["Pear", "Apple"]);

    for (name, reason) in [("PEAR", "3.txt is called PEAR"), ("bazaar", "so is another"), ("", "3.txt:1:1: error")] {
        write("3.txt", name);
        let error = load_folder(folder.path()).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}
