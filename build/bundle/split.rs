//! Code splitting: shares a page's modules out among files, so that each module is in exactly one, and an `import()`
//! fetches only what its target needs and the page lacks. The files import from each other as ordinary ES modules, so
//! they share state.

use super::link::{Binding, Graph, Module, placeholder};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

/// The entries that reach a module by static imports, by their place in `Graph::entries`.
type EntrySet = BTreeSet<usize>;

/// One file of a page.
pub struct Chunk {
    /// What it is named for: the target of its `import()`, or `shared`.
    pub label: String,
    pub code: String,
}

/// The page's own file comes first, then one for each other entry, then those that entries share.
pub fn split(graph: &Graph) -> Vec<Chunk> {
    let (files, file_count) = assign_files(graph);
    let file_of = |path: &Path| files[path];
    let entry_exports = |file: usize| {
        let entry = graph.modules.iter().find(|module| file > 0 && graph.entries.get(file) == Some(&module.path));
        entry.into_iter().flat_map(|module| &module.exports)
    };
    let modules_in = |file: usize| graph.modules.iter().filter(move |module| file_of(&module.path) == file);
    let foreign_bindings = |file: usize| -> BTreeSet<&Binding> {
        let used = modules_in(file).flat_map(|module| &module.imports).chain(entry_exports(file));
        used.map(|(_, binding)| binding).filter(|binding| file_of(&binding.module) != file).collect()
    };
    // A name that crosses files is exported as a number, because the minifier cannot shorten an export.
    let crossing: BTreeSet<&Binding> = (0..file_count).flat_map(foreign_bindings).collect();
    let numbers: BTreeMap<&Binding, usize> = crossing.into_iter().zip(0..).collect();

    let chunk = |file: usize| {
        let mut code = String::new();
        // A file is imported even if no name is taken from it, since its modules may do something when they run.
        let needed = modules_in(file).flat_map(|module| &module.dependencies).chain(graph.entries.get(file));
        for other in needed.map(|path| file_of(path)).filter(|&other| other != file).collect::<BTreeSet<_>>() {
            code += &format!("import '{}';\n", placeholder(other));
        }
        for binding in foreign_bindings(file) {
            let from = placeholder(file_of(&binding.module));
            code += &format!("import {{ ${} as {} }} from '{from}';\n", numbers[binding], binding.name);
        }
        code.extend(modules_in(file).map(|module| module.code.as_str()));
        for (binding, number) in numbers.iter().filter(|(binding, _)| file_of(&binding.module) == file) {
            code += &format!("export {{ {} as ${number} }};\n", binding.name);
        }
        for (name, binding) in entry_exports(file) {
            code += &format!("export {{ {} as {name} }};\n", binding.name);
        }
        Chunk { label: graph.entries.get(file).map_or_else(|| "shared".to_owned(), |path| label(path)), code }
    };
    (0..file_count).map(chunk).collect()
}

/// Each module's file, and how many files there are. What the page reaches is in the page's file. Other modules share
/// a file if the same entries reach them, so imports between files never form a cycle.
fn assign_files(graph: &Graph) -> (HashMap<&Path, usize>, usize) {
    let mut reached_by: HashMap<&Path, EntrySet> =
        graph.entries.iter().zip(0..).map(|(path, entry)| (path.as_path(), EntrySet::from([entry]))).collect();
    for Module { path, dependencies, .. } in graph.modules.iter().rev() {
        let entries = reached_by[path.as_path()].clone();
        for dependency in dependencies {
            reached_by.entry(dependency.as_path()).or_default().extend(&entries);
        }
    }
    let mut sets: Vec<EntrySet> = (0..graph.entries.len()).map(|entry| EntrySet::from([entry])).collect();
    let mut files = HashMap::new();
    for module in &graph.modules {
        let entries = &reached_by[module.path.as_path()];
        let file =
            if entries.contains(&0) { 0 } else { sets.iter().position(|set| set == entries).unwrap_or(sets.len()) };
        if file == sets.len() {
            sets.push(entries.clone());
        }
        files.insert(module.path.as_path(), file);
    }
    (files, sets.len())
}

/// A module's name, or its folder's if it is an `index.js`.
fn label(path: &Path) -> String {
    let named = path.parent().filter(|_| path.ends_with("index.js")).unwrap_or(path);
    named.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
