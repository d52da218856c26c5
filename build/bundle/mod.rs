//! The page bundler. It runs at build time, and is not part of the binary.

pub mod css;
mod link;
mod split;

pub use link::placeholder;
pub use split::Chunk;

use anyhow::{Result, bail};
use oxc_allocator::Allocator;
use oxc_codegen::{Codegen, CodegenOptions};
use oxc_compat::EngineTargets;
use oxc_minifier::{CompressOptions, Minifier, MinifierOptions};
use oxc_parser::Parser;
use oxc_span::SourceType;
use std::path::Path;

/// The minifier introduces no syntax newer than this.
const TARGET: &str = "es2022";

/// Minified files that do what `entry` and all its imports do. The first is the page's own, and `import()` loads the
/// others. They name each other by `placeholder`.
pub fn bundle(entry: &Path) -> Result<Vec<Chunk>> {
    let chunks = split::split(&link::link(entry)?);
    chunks.into_iter().map(|Chunk { label, code }| Ok(Chunk { label, code: minify(&code)? })).collect()
}

fn minify(script: &str) -> Result<String> {
    let allocator = Allocator::default();
    let mut parsed = Parser::new(&allocator, script, SourceType::mjs()).parse();
    if let Some(fault) = parsed.diagnostics.first() {
        bail!("the linked page does not parse: {fault}");
    }
    let target = EngineTargets::from_target(TARGET).map_err(anyhow::Error::msg)?;
    let compress = Some(CompressOptions { target, ..CompressOptions::smallest() });
    let minifier = Minifier::new(MinifierOptions { compress, ..MinifierOptions::default() });
    let minified = minifier.minify(&allocator, &mut parsed.program);
    let printer = Codegen::new()
        .with_options(CodegenOptions::minify())
        .with_scoping(minified.scoping)
        .with_private_member_mappings(minified.class_private_mappings);
    Ok(printer.build(&parsed.program).code)
}
