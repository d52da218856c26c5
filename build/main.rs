//! The build script. It turns each page's modules and style sheets into a minified, content-hashed, compressed file for
//! the binary to embed, with one more for each `import()`.

mod bundle;

use anyhow::Result;
use bundle::Chunk;
use sha2::{Digest, Sha256};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

/// Each is a folder of `static` that holds a `main.js`. Its script is named for its last part.
const PAGES: &[&str] = &["shooter", "shooter/editor", "shooter/replay", "shooter/replay/live", "play", "me", "wars"];
/// The worker that draws the first-person view. A page contains its hashed name, so the page's own hash changes with it.
const WORKER: &str = "static/shooter/draw/worker.js";
const TEMPLATE_STYLE_FOLDERS: &[&str] = &["shared", "history", "maps", "me", "play"];

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=static");
    // rust-embed notices a changed file, but not a new one.
    println!("cargo::rerun-if-changed=migrations");
    match build() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn build() -> Result<()> {
    // The bundler's tests run this executable, so that oxc is not compiled a second time.
    println!("cargo::rustc-env=VAL_BUNDLER={}", env::current_exe()?.display());
    let assets = PathBuf::from(env::var("OUT_DIR")?).join("assets");
    if assets.exists() {
        fs::remove_dir_all(&assets)?;
    }
    fs::create_dir(&assets)?;
    let is_release = env::var("PROFILE")? == "release";
    let worker = write_chunks(&assets, "renderer", &bundle::bundle(Path::new(WORKER))?, is_release)?;
    for page in PAGES {
        let mut chunks = bundle::bundle(&Path::new("static").join(page).join("main.js"))?;
        for Chunk { code, .. } in &mut chunks {
            *code = code.replace("/assets/renderer.js", &format!("/assets/{worker}"));
        }
        write_chunks(&assets, page.rsplit('/').next().unwrap_or(page), &chunks, is_release)?;
    }
    compile_template_styles(&assets.with_file_name("styles"))
}

/// Compiles the style sheets that templates hold inline, through `stylesheet!`.
fn compile_template_styles(output: &Path) -> Result<()> {
    for folder in TEMPLATE_STYLE_FOLDERS {
        fs::create_dir_all(output.join(folder))?;
        for entry in fs::read_dir(Path::new("static").join(folder))? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == "css") {
                fs::write(
                    output.join(path.strip_prefix("static")?),
                    bundle::css::compile(&fs::read_to_string(&path)?),
                )?;
            }
        }
    }
    Ok(())
}

/// Writes a page's files, and returns the name of its own. That file and its chunks name each other, so they cannot
/// each be hashed alone: a chunk's hash covers the whole page, and the page's own covers its chunks' names.
fn write_chunks(assets: &Path, stem: &str, chunks: &[Chunk], is_release: bool) -> Result<String> {
    let whole_page: String = chunks.iter().map(|chunk| hash(&chunk.code)).collect();
    let name =
        |(file, chunk): (usize, &Chunk)| format!("{stem}-{}.{}.js", chunk.label, hash(&format!("{whole_page}{file}")));
    let mut names: Vec<String> = chunks.iter().enumerate().map(name).collect();
    names[0] = format!("{stem}.{}.js", hash(&fill_in_names(&chunks[0].code, &names)));
    for (chunk, name) in chunks.iter().zip(&names) {
        let script = fill_in_names(&chunk.code, &names);
        fs::write(assets.join(format!("{name}.br")), brotli(&script, is_release)?)?;
        fs::write(assets.join(format!("{name}.gz")), gzip(&script, is_release)?)?;
        fs::write(assets.join(name), script)?;
    }
    Ok(names.swap_remove(0))
}

fn fill_in_names(code: &str, names: &[String]) -> String {
    let fill_in = |code: String, (file, name)| code.replace(&bundle::placeholder(file), &format!("/assets/{name}"));
    names.iter().enumerate().fold(code.to_owned(), fill_in)
}

fn hash(text: &str) -> String {
    Sha256::digest(text)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn brotli(text: &str, is_release: bool) -> Result<Vec<u8>> {
    let settings = brotli::enc::BrotliEncoderParams { quality: if is_release { 11 } else { 2 }, ..Default::default() };
    let mut compressed = Vec::new();
    brotli::BrotliCompress(&mut text.as_bytes(), &mut compressed, &settings)?;
    Ok(compressed)
}

fn gzip(text: &str, is_release: bool) -> Result<Vec<u8>> {
    let level = if is_release { flate2::Compression::best() } else { flate2::Compression::fast() };
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), level);
    encoder.write_all(text.as_bytes())?;
    Ok(encoder.finish()?)
}
