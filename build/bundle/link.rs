//! Joins ES modules into one scope. Each top-level name gets its module's number as a suffix, and each import takes
//! the name of what it imports, so bindings stay live and the minifier sees across modules. `split.rs` then shares
//! the modules out among files.

use super::css;
use anyhow::{Context, Error, Result, anyhow};
use oxc_allocator::Allocator;
use oxc_ast::ast::{ImportDeclaration, ImportDeclarationSpecifier, ModuleExportName, Statement, StringLiteral};
use oxc_codegen::Codegen;
use oxc_parser::Parser;
use oxc_semantic::SemanticBuilder;
use oxc_span::{GetSpan, SourceType};
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Component, Path, PathBuf};

/// From a name in one module to its name in the joined scope.
type Names = BTreeMap<String, Binding>;

/// A top-level name, and the module that declares it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Binding {
    pub module: PathBuf,
    pub name: String,
}

#[derive(Default)]
pub struct Module {
    pub path: PathBuf,
    pub code: String,
    /// The modules that it imports statically.
    pub dependencies: Vec<PathBuf>,
    pub imports: Names,
    pub exports: Names,
}

pub struct Graph {
    /// Each comes after those that it imports, which is the order that a browser would run them in.
    pub modules: Vec<Module>,
    /// The page's own module, and then each target of an `import()`.
    pub entries: Vec<PathBuf>,
}

pub fn link(entry: &Path) -> Result<Graph> {
    let mut linker = Linker { entries: vec![Source::read(entry.to_owned())?], ..Linker::default() };
    // Linking one entry may find more.
    let mut linked = 0;
    while let Some(source) = linker.entries.get(linked).cloned() {
        if !linker.indices.contains_key(&source.path) {
            linker.add(&source)?;
        }
        linked += 1;
    }
    Ok(Graph { modules: linker.modules, entries: linker.entries.into_iter().map(|source| source.path).collect() })
}

/// Stands for a file's address until its hash is known. The first files are the entries', in order.
pub fn placeholder(file: usize) -> String {
    format!("/assets/chunk-{file}.js")
}

#[derive(Clone)]
struct Source {
    path: PathBuf,
    text: String,
}

impl Source {
    fn read(path: PathBuf) -> Result<Self> {
        let text = fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { path, text })
    }

    fn error(&self, offset: u32, message: impl std::fmt::Display) -> Error {
        let line = 1 + self.text.bytes().take(offset as usize).filter(|&byte| byte == b'\n').count();
        anyhow!("{}:{line}: {message}", self.path.display())
    }

    fn resolve(&self, request: &str, offset: u32) -> Result<PathBuf> {
        if !request.starts_with("./") && !request.starts_with("../") {
            return Err(self.error(offset, "an import's path must start with ./ or ../"));
        }
        let mut path = PathBuf::new();
        for part in self.path.with_file_name(request).components() {
            if part != Component::ParentDir || !path.pop() {
                path.push(part);
            }
        }
        Ok(path)
    }

    fn read_import(&self, path: PathBuf, offset: u32) -> Result<Self> {
        Self::read(path).map_err(|cause| self.error(offset, format!("{cause:#}")))
    }
}

#[derive(Default)]
struct Linker {
    modules: Vec<Module>,
    /// Each module's place in `modules`.
    indices: HashMap<PathBuf, usize>,
    entries: Vec<Source>,
    /// The chain of imports that is being followed.
    importers: Vec<PathBuf>,
    module_count: usize,
}

impl Linker {
    fn add(&mut self, source: &Source) -> Result<()> {
        self.module_count += 1;
        let suffix = format!("$${}", self.module_count);
        self.importers.push(source.path.clone());
        let module = if source.path.extension().is_some_and(|extension| extension == "css") {
            let sheet = Binding { module: source.path.clone(), name: format!("sheet{suffix}") };
            Module {
                path: source.path.clone(),
                code: css::declare(&sheet.name, &source.text),
                exports: Names::from([("default".to_owned(), sheet)]),
                ..Module::default()
            }
        } else {
            let source = self.link_dynamic_imports(source)?;
            self.link_script(&source, &suffix)?
        };
        self.importers.pop();
        self.indices.insert(source.path.clone(), self.modules.len());
        self.modules.push(module);
        Ok(())
    }

    /// Makes an entry of each `import()`'s target, and puts that entry's placeholder in place of the path.
    fn link_dynamic_imports(&mut self, source: &Source) -> Result<Source> {
        let allocator = Allocator::default();
        let parsed = Parser::new(&allocator, &source.text, SourceType::mjs()).parse();
        let mut requests: Vec<_> =
            parsed.module_record.dynamic_imports.iter().map(|call| call.module_request).collect();
        // From the end, so that the earlier offsets stay true.
        requests.sort_by_key(|span| std::cmp::Reverse(span.start));
        let mut rewritten = source.clone();
        for span in requests {
            let literal = span.source_text(&source.text);
            let request = ['\'', '"'].into_iter().find_map(|quote| literal.strip_prefix(quote)?.strip_suffix(quote));
            let Some(request) = request.filter(|request| request.ends_with(".js")) else {
                return Err(source.error(span.start, "import() takes a script's path, in quotes"));
            };
            let path = source.resolve(request, span.start)?;
            let entry = self.entries.iter().position(|entry| entry.path == path).unwrap_or(self.entries.len());
            if entry == self.entries.len() {
                self.entries.push(source.read_import(path, span.start)?);
            }
            rewritten.text.replace_range(span.start as usize..span.end as usize, &format!("'{}'", placeholder(entry)));
        }
        Ok(rewritten)
    }

    fn link_script(&mut self, source: &Source, suffix: &str) -> Result<Module> {
        let allocator = Allocator::default();
        let mut parsed = Parser::new(&allocator, &source.text, SourceType::mjs()).parse();
        let checked = SemanticBuilder::new().with_check_syntax_error(true).build(&parsed.program);
        if let Some(error) = parsed.diagnostics.first().or(checked.diagnostics.first()) {
            return Err(source.error(error.labels.last().map_or(0, |label| label.offset()), error));
        }
        let mut scoping = checked.semantic.into_scoping();
        let record = &parsed.module_record;
        if let Some(span) = record.import_metas.first() {
            return Err(source.error(span.start, "import.meta is not supported: a module has no address of its own"));
        }

        let mut dependencies = Vec::new();
        let mut imports = Names::new();
        let mut exports = Names::new();
        let mut aliases = HashMap::new();
        for statement in parsed.program.body.drain(..).collect::<Vec<_>>() {
            match statement {
                Statement::ImportDeclaration(import) => {
                    let module = self.require(source, &import.source)?;
                    dependencies.push(module.path.clone());
                    imports.extend(imported_names(source, &import, module)?);
                }
                Statement::ExportDeclaration(export) => parsed.program.body.push(export.unbox().declaration.into()),
                Statement::ExportNamedDeclaration(export) => {
                    aliases.extend(export.specifiers.iter().map(|item| (item.exported.name(), item.local.name())));
                }
                Statement::ExportFromDeclaration(export) => {
                    let module = self.require(source, &export.source)?;
                    dependencies.push(module.path.clone());
                    for item in &export.specifiers {
                        exports.insert(item.exported.to_string(), find(source, &export.source, &item.local, module)?);
                    }
                }
                Statement::ExportAllDeclaration(_) | Statement::ExportDefaultDeclaration(_) => {
                    let message = "`export default` and `export *` are not supported: name each export";
                    return Err(source.error(statement.span().start, message));
                }
                _ => parsed.program.body.push(statement),
            }
        }

        let own = |name: &str| Binding { module: source.path.clone(), name: format!("{name}{suffix}") };
        let joined = |name: &str| imports.get(name).cloned().unwrap_or_else(|| own(name));
        for name in record.exported_bindings.keys() {
            exports.entry(name.to_string()).or_insert_with(|| joined(aliases.get(name).unwrap_or(name)));
        }
        for symbol in scoping.iter_bindings_in(scoping.root_scope_id()).collect::<Vec<_>>() {
            let name = joined(scoping.symbol_name(symbol)).name;
            scoping.set_symbol_name(symbol, name.as_str().into());
        }
        let code = Codegen::new().with_scoping(Some(scoping)).build(&parsed.program).code;
        Ok(Module { path: source.path.clone(), code, dependencies, imports, exports })
    }

    /// The module that `request` names, linking it if this is its first import.
    fn require(&mut self, source: &Source, request: &StringLiteral) -> Result<&Module> {
        let offset = request.span.start;
        let path = source.resolve(request.value.as_str(), offset)?;
        if let Some(first) = self.importers.iter().position(|importer| *importer == path) {
            let chain: Vec<_> = self.importers[first..].iter().chain([&path]).map(|at| at.to_string_lossy()).collect();
            return Err(source.error(offset, format!("imports form a cycle: {}", chain.join(" -> "))));
        }
        if !self.indices.contains_key(&path) {
            self.add(&source.read_import(path.clone(), offset)?)?;
        }
        Ok(&self.modules[self.indices[&path]])
    }
}

fn imported_names(source: &Source, import: &ImportDeclaration, module: &Module) -> Result<Names> {
    let mut names = Names::new();
    for item in import.specifiers.iter().flatten() {
        let binding = match (item, module.exports.get("default")) {
            (ImportDeclarationSpecifier::ImportSpecifier(item), _) => {
                find(source, &import.source, &item.imported, module)?
            }
            (ImportDeclarationSpecifier::ImportDefaultSpecifier(_), Some(sheet)) => sheet.clone(),
            _ => return Err(source.error(item.span().start, "import by name: `import { name } from`")),
        };
        names.insert(item.local().name.to_string(), binding);
    }
    Ok(names)
}

fn find(source: &Source, request: &StringLiteral, name: &ModuleExportName, module: &Module) -> Result<Binding> {
    let found = module.exports.get(name.name().as_str()).cloned();
    found.ok_or_else(|| source.error(name.span().start, format!("{} does not export {name}", request.value)))
}
