//! The build script, run on small pages. The browser tests run what it makes of the real one.

use super::harness::Pairs;
use std::fs;
use std::process::Command;

/// The script, or what the build would fail with.
fn bundle(files: Pairs) -> Result<String, String> {
    let root = tempfile::tempdir().unwrap();
    let required = ["replay/main.js", "../wars/main.js", "draw/worker.js", "../shared/a.css", "../history/a.css"];
    for (name, text) in required.map(|name| (name, "")).iter().chain(files) {
        let path = root.path().join("static/shooter").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let mut bundler = Command::new(env!("VAL_BUNDLER"));
    let output = bundler.current_dir(&root).env("OUT_DIR", root.path()).env("PROFILE", "debug").output().unwrap();
    if !output.status.success() {
        return Err(String::from_utf8(output.stderr).unwrap());
    }
    let mut made = fs::read_dir(root.path().join("assets")).unwrap().map(|entry| entry.unwrap().path());
    let is_script = |name: &str| name.starts_with("shooter.") && name.ends_with(".js");
    Ok(fs::read_to_string(made.find(|path| is_script(path.file_name().unwrap().to_str().unwrap())).unwrap()).unwrap())
}

#[test]
fn modules_keep_their_own_names_and_run_once_in_order() {
    let main = "import { size as theirs } from './a/a.js'; import { again, renamed } from './b.js';
                const size = 1; report({ size, theirs, again, renamed }, name);";
    let a = "import '../b.js'; report('a'); export const size = 2; const name = 'hides a global';";
    let b = "export { size as again } from './c.js'; const size = 4; export { size as renamed }; report('b');";
    let c = "export const size = 3; export function unused() { return 'never called'; }";
    let script = bundle(&[("main.js", main), ("a/a.js", a), ("b.js", b), ("c.js", c)]).unwrap();
    assert_eq!(script, "report(`b`),report(`a`),report({size:1,theirs:2,again:3,renamed:4},name);");
}

#[test]
fn a_style_sheet_loses_only_its_comments_and_spare_space() {
    let main = "import sheet from './a.css' with { type: 'css' }; adopt(sheet);";
    let css = "/* it's a note */\na  :hover {\n  content: '/*  kept */';\n  top: calc(1px  + 2px);\n}\n";
    let script = bundle(&[("main.js", main), ("a.css", css)]).unwrap();
    assert!(script.contains("replaceSync(`a :hover{content: '/*  kept */';top: calc(1px + 2px);}`)"), "{script}");
}

#[test]
fn a_style_sheet_is_flattened_and_prefixed_for_older_browsers() {
    let cases = [
        ("a { top: 0; &:hover, > b { top: 1px } left: 0 }", "a{top: 0;}a:hover,a > b{top: 1px}a{left: 0}"),
        ("a, b { i:not(.c, .d) { top: 0 } }", ":is(a,b) i:not(.c,.d){top: 0}"),
        ("a b { .c & { content: '};{' } }", ".c :is(a b){content: '};{'}"),
        ("a { @media (hover) { top: 0; b { top: 1px } } }", "@media (hover){a{top: 0;}a b{top: 1px}}"),
        ("@keyframes k { to { top: 0 } }", "@keyframes k{to{top: 0}}"),
        ("a { user-select: none }", "a{-webkit-user-select: none;user-select: none}"),
    ];
    let main = "import sheet from './a.css' with { type: 'css' }; adopt(sheet);";
    for (nested, flat) in cases {
        let script = bundle(&[("main.js", main), ("a.css", nested)]).unwrap();
        assert!(script.contains(&format!("replaceSync(`{flat}`)")), "{script}");
    }
}

#[test]
fn a_page_names_the_worker_by_its_content() {
    let page =
        |worker| bundle(&[("main.js", "new Worker('/assets/renderer.js');"), ("draw/worker.js", worker)]).unwrap();
    assert_eq!(page("draw(1);"), page("draw(1); // The same."));
    assert_ne!(page("draw(1);"), page("draw(2);"));
}

#[test]
fn what_cannot_be_linked_fails_the_build_with_its_file_and_line() {
    let cases = [
        ("import { b } from './a.js';", "./a.js does not export b"),
        ("import './missing.js';", "cannot read static/shooter/missing.js"),
        ("import 'library';", "must start with ./ or ../"),
        ("import * as all from './a.js';", "import by name"),
        ("import a from './a.js';", "import by name"),
        ("export default 1;", "name each export"),
        ("export * from './a.js';", "name each export"),
        ("import('./a.js');", "a page is one file"),
        ("use(import.meta.url);", "a page is one file"),
        ("import './main.js';", "cycle: static/shooter/main.js -> static/shooter/b.js -> static/shooter/main.js"),
        ("const = 1;", "Unexpected token"),
        ("let twice; let twice;", "already been declared"),
    ];
    for (line, message) in cases {
        let files = [("main.js", "import './b.js';"), ("a.js", "export const a = 1;"), ("b.js", &format!("\n{line}"))];
        let error = bundle(&files).unwrap_err();
        assert!(error.contains("static/shooter/b.js:2: ") && error.contains(message), "{line}: {error}");
    }
}
