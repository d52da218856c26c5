//! The build script, run on small pages. The browser tests run what it makes of the real one.

use super::harness::Pairs;
use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

/// The page's own script, or what the build would fail with.
fn bundle(files: Pairs) -> Result<String, String> {
    Ok(scripts(files)?.into_iter().find(|(name, _)| name.starts_with("shooter.")).unwrap().1)
}

/// Each of the page's scripts, by name.
fn scripts(files: Pairs) -> Result<BTreeMap<String, String>, String> {
    let root = tempfile::tempdir().unwrap();
    let required = ["replay/main.js", "../wars/main.js", "draw/worker.js", "../shared/a.css", "../history/a.css"];
    let required = required
        .into_iter()
        .chain(["replay/live/main.js", "editor/main.js", "../play/main.js", "../me/main.js", "../maps/a.css"])
        .map(|name| (name, ""));
    for (name, text) in required.chain(files.iter().copied()) {
        let path = root.path().join("static/shooter").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let mut bundler = Command::new(env!("VAL_BUNDLER"));
    let output = bundler.current_dir(&root).env("OUT_DIR", root.path()).env("PROFILE", "debug").output().unwrap();
    if !output.status.success() {
        return Err(String::from_utf8(output.stderr).unwrap());
    }
    let made = fs::read_dir(root.path().join("assets")).unwrap().map(|entry| entry.unwrap());
    let named = made.map(|entry| (entry.file_name().into_string().unwrap(), entry.path()));
    let scripts = named.filter(|(name, _)| name.starts_with("shooter") && name.ends_with(".js"));
    Ok(scripts.map(|(name, path)| (name, fs::read_to_string(path).unwrap())).collect())
}

const LAZY_PAGE: Pairs = &[
    (
        "main.js",
        "import { count, add } from './counter.js';
         globalThis.CSSStyleSheet = class { replaceSync(css) { console.log(css); } };
         async function start() {
           add();
           const { first } = await import('./first/index.js');
           console.log(first(), count);
           const second = await import('./second.js');
           console.log(second.renamed(), await second.later(), (await import('./counter.js')).count);
         }
         start();",
    ),
    ("counter.js", "console.log('counter runs'); export let count = 0; export function add() { return ++count; }"),
    ("both.js", "import './effect.js'; let calls = 0; export const call = () => `call ${++calls}`;"),
    ("effect.js", "console.log('effect runs');"),
    (
        "first/index.js",
        "import { add } from '../counter.js'; import { call } from '../both.js';
         import sheet from './a.css' with { type: 'css' };
         export const first = () => `only in first: ${add()}, ${call()}`;",
    ),
    ("first/a.css", "a { top: 0 }"),
    (
        "second.js",
        "export { call as renamed } from './both.js';
         export const later = () => import('./third.js').then(({ third }) => third());",
    ),
    ("third.js", "import { add } from './counter.js'; export const third = () => `third ${add()}`;"),
];

#[test]
fn a_chunk_takes_what_the_page_has_from_the_page_and_exports_its_own_names() {
    let scripts = scripts(LAZY_PAGE).unwrap();
    let file = |stem: &str| scripts.iter().find(|(name, _)| name.split('.').next() == Some(stem)).unwrap();
    let (page_name, page) = file("shooter");
    for (stem, export) in [("shooter-first", "first"), ("shooter-second", "renamed"), ("shooter-counter", "count")] {
        let (name, chunk) = file(stem);
        assert!(page.contains(&format!("/assets/{name}")), "{page}");
        assert!(chunk.contains(&format!(" as {export}")), "{chunk}");
    }
    assert!(file("shooter-first").1.contains(&format!("from\"/assets/{page_name}\"")));
    assert!(file("shooter-second").1.contains(&format!("from\"/assets/{}\"", file("shooter-shared").0)));
    assert!(file("shooter-second").1.contains(file("shooter-third").0));
}

#[test]
fn each_module_is_in_one_file_and_the_page_holds_only_what_it_imports_statically() {
    let scripts = scripts(LAZY_PAGE).unwrap();
    let homes = [
        ("counter runs", "shooter"),
        ("only in first", "shooter-first"),
        ("top: 0", "shooter-first"),
        ("effect runs", "shooter-shared"),
        ("third ", "shooter-third"),
    ];
    for (text, home) in homes {
        let holders = scripts.iter().filter(|(_, script)| script.contains(text));
        assert_eq!(holders.map(|(name, _)| name.split('.').next().unwrap()).collect::<Vec<_>>(), [home], "{text}");
    }
}

#[test]
fn no_name_is_used_for_two_contents_whichever_file_changes() {
    let before = scripts(LAZY_PAGE).unwrap();
    assert_eq!(before, scripts(LAZY_PAGE).unwrap());
    for changed in [("effect.js", "console.log('changed');"), ("counter.js", "export let count, add = () => count++;")]
    {
        let after = scripts(&[LAZY_PAGE, &[changed]].concat()).unwrap();
        assert!(after.keys().all(|name| !before.contains_key(name)), "{changed:?}");
    }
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
        ("import(path);", "takes a script's path"),
        ("import('./a.css');", "takes a script's path"),
        ("import('./missing.js');", "cannot read static/shooter/missing.js"),
        ("use(import.meta.url);", "import.meta is not supported"),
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
