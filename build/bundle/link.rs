//! Joins ES modules into one scope. Each top-level name gets its module's number as a suffix, and each import takes
//! the name of what it imports, so bindings stay live and the minifier sees across modules.

use super::css;
use anyhow::{Context, Error, Result, anyhow};
use oxc_allocator::Allocator;
use oxc_ast::ast::{ImportDeclaration, ImportDeclarationSpecifier, ModuleExportName, Statement, StringLiteral};
use oxc_codegen::Codegen;
use oxc_parser::Parser;
use oxc_semantic::SemanticBuilder;
use oxc_span::{GetSpan, SourceType};
use std::collections::HashMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

/// From a name in one module to its name in the joined scope.
type Names = HashMap<String, String>;

/// The modules in the order that a browser would run them.
pub fn link(entry: &Path) -> Result<String> {
    let mut linker = Linker::default();
    linker.add(&Source::read(entry.to_owned())?)?;
    Ok(linker.script)
}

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

    fn resolve(&self, request: &StringLiteral) -> Result<PathBuf> {
        if !request.value.starts_with("./") && !request.value.starts_with("../") {
            return Err(self.error(request.span.start, "an import's path must start with ./ or ../"));
        }
        let mut path = PathBuf::new();
        for part in self.path.with_file_name(request.value.as_str()).components() {
            if part != Component::ParentDir || !path.pop() {
                path.push(part);
            }
        }
        Ok(path)
    }
}

#[derive(Default)]
struct Linker {
    script: String,
    exports: HashMap<PathBuf, Names>,
    /// The chain of imports that is being followed.
    importers: Vec<PathBuf>,
    module_count: usize,
}

impl Linker {
    fn add(&mut self, source: &Source) -> Result<()> {
        self.module_count += 1;
        let suffix = format!("$${}", self.module_count);
        self.importers.push(source.path.clone());
        let exports = if source.path.extension().is_some_and(|extension| extension == "css") {
            let sheet = format!("sheet{suffix}");
            self.script += &css::declare(&sheet, &source.text);
            Names::from([("default".to_owned(), sheet)])
        } else {
            self.add_script(source, &suffix)?
        };
        self.importers.pop();
        self.exports.insert(source.path.clone(), exports);
        Ok(())
    }

    fn add_script(&mut self, source: &Source, suffix: &str) -> Result<Names> {
        let allocator = Allocator::default();
        let mut parsed = Parser::new(&allocator, &source.text, SourceType::mjs()).parse();
        let checked = SemanticBuilder::new().with_check_syntax_error(true).build(&parsed.program);
        if let Some(error) = parsed.diagnostics.first().or(checked.diagnostics.first()) {
            return Err(source.error(error.labels.last().map_or(0, |label| label.offset()), error));
        }
        let mut scoping = checked.semantic.into_scoping();
        let record = &parsed.module_record;
        if let Some(span) = record.dynamic_imports.iter().map(|call| &call.span).chain(&record.import_metas).next() {
            return Err(source.error(span.start, "import() and import.meta are not supported: a page is one file"));
        }

        let mut imports = Names::new();
        let mut exports = Names::new();
        let mut aliases = HashMap::new();
        for statement in parsed.program.body.drain(..).collect::<Vec<_>>() {
            match statement {
                Statement::ImportDeclaration(import) => imports.extend(self.import(source, &import)?),
                Statement::ExportDeclaration(export) => parsed.program.body.push(export.unbox().declaration.into()),
                Statement::ExportNamedDeclaration(export) => {
                    aliases.extend(export.specifiers.iter().map(|item| (item.exported.name(), item.local.name())));
                }
                Statement::ExportFromDeclaration(export) => {
                    for item in &export.specifiers {
                        let name = self.find(source, &export.source, &item.local)?;
                        exports.insert(item.exported.to_string(), name);
                    }
                }
                Statement::ExportAllDeclaration(_) | Statement::ExportDefaultDeclaration(_) => {
                    let message = "`export default` and `export *` are not supported: name each export";
                    return Err(source.error(statement.span().start, message));
                }
                _ => parsed.program.body.push(statement),
            }
        }

        let joined = |name: &str| imports.get(name).cloned().unwrap_or_else(|| format!("{name}{suffix}"));
        for name in record.exported_bindings.keys() {
            exports.entry(name.to_string()).or_insert_with(|| joined(aliases.get(name).unwrap_or(name)));
        }
        for symbol in scoping.iter_bindings_in(scoping.root_scope_id()).collect::<Vec<_>>() {
            let name = joined(scoping.symbol_name(symbol));
            scoping.set_symbol_name(symbol, name.as_str().into());
        }
        self.script += &Codegen::new().with_scoping(Some(scoping)).build(&parsed.program).code;
        Ok(exports)
    }

    fn import(&mut self, source: &Source, import: &ImportDeclaration) -> Result<Names> {
        let sheet = self.require(source, &import.source)?.get("default").cloned();
        let mut names = Names::new();
        for item in import.specifiers.iter().flatten() {
            let name = match (item, &sheet) {
                (ImportDeclarationSpecifier::ImportSpecifier(item), _) => {
                    self.find(source, &import.source, &item.imported)?
                }
                (ImportDeclarationSpecifier::ImportDefaultSpecifier(_), Some(sheet)) => sheet.clone(),
                _ => return Err(source.error(item.span().start, "import by name: `import { name } from`")),
            };
            names.insert(item.local().name.to_string(), name);
        }
        Ok(names)
    }

    fn find(&mut self, source: &Source, request: &StringLiteral, name: &ModuleExportName) -> Result<String> {
        let found = self.require(source, request)?.get(name.name().as_str()).cloned();
        found.ok_or_else(|| source.error(name.span().start, format!("{} does not export {name}", request.value)))
    }

    /// A module's exports, adding it to the script if this is its first import.
    fn require(&mut self, source: &Source, request: &StringLiteral) -> Result<&Names> {
        let path = source.resolve(request)?;
        let error = |message| source.error(request.span.start, message);
        if let Some(first) = self.importers.iter().position(|importer| *importer == path) {
            let chain: Vec<_> = self.importers[first..].iter().chain([&path]).map(|at| at.to_string_lossy()).collect();
            return Err(error(format!("imports form a cycle: {}", chain.join(" -> "))));
        }
        if !self.exports.contains_key(&path) {
            self.add(&Source::read(path.clone()).map_err(|cause| error(format!("{cause:#}")))?)?;
        }
        Ok(&self.exports[&path])
    }
}
