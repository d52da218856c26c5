//! The terminal client has no import cycles.

use std::path::Path;

/// Each module may import only those before it.
const ORDER: &str =
    "wording palette camera scene chat match_state controls keymap app commands input draw reconnect screen";

#[test]
fn the_terminals_imports_run_one_way() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/shooter/clients/terminal");
    let order: Vec<_> = ORDER.split(' ').collect();
    for entry in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| !path.ends_with("mod.rs"))
    {
        let module = entry.file_stem().unwrap().to_str().unwrap();
        let rank = order.iter().position(|&name| name == module).unwrap_or_else(|| panic!("add {module} to ORDER"));
        let files = entry.read_dir().map_or(vec![entry.clone()], |files| files.map(|it| it.unwrap().path()).collect());
        for file in files {
            let source = std::fs::read_to_string(&file).unwrap();
            for later in &order[rank + 1..] {
                let imports =
                    ["super", "terminal"].iter().any(|parent| source.contains(&format!("{parent}::{later}::")));
                assert!(!imports, "{} imports {later}", file.display());
            }
        }
    }
}
