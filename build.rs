//! Turns each page's modules and style sheets into one minified, content-hashed, compressed file for the binary to embed.

#[path = "src/bundle/mod.rs"]
mod bundle;

use anyhow::Result;
use sha2::{Digest, Sha256};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

/// Each is a folder of `static` that holds a `main.js`. Its script is named for its last part.
const PAGES: &[&str] = &["shooter", "shooter/replay", "wars"];
/// It draws the first-person view. A page holds its hashed name, so the page's own hash changes with it.
const WORKER: &str = "static/shooter/draw/worker.js";
const TEMPLATE_STYLE_FOLDERS: &[&str] = &["shared", "history"];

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
    // Tests run this very program on pages of their own, which spares compiling oxc a second time.
    println!("cargo::rustc-env=VAL_BUNDLER={}", env::current_exe()?.display());
    let assets = PathBuf::from(env::var("OUT_DIR")?).join("assets");
    if assets.exists() {
        fs::remove_dir_all(&assets)?;
    }
    fs::create_dir(&assets)?;
    let thorough = env::var("PROFILE")? == "release";
    let worker = store(&assets, "renderer", &bundle::bundle(Path::new(WORKER))?, thorough)?;
    for page in PAGES {
        let script = bundle::bundle(&Path::new("static").join(page).join("main.js"))?;
        let script = script.replace("/assets/renderer.js", &format!("/assets/{worker}"));
        store(&assets, page.rsplit('/').next().unwrap_or(page), &script, thorough)?;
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

/// Writes a script in each coding, and gives its name.
fn store(assets: &Path, stem: &str, script: &str, thorough: bool) -> Result<String> {
    let hash: String = Sha256::digest(script)[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    let name = format!("{stem}.{hash}.js");
    fs::write(assets.join(format!("{name}.br")), brotli(script, thorough)?)?;
    fs::write(assets.join(format!("{name}.gz")), gzip(script, thorough)?)?;
    fs::write(assets.join(&name), script)?;
    Ok(name)
}

fn brotli(text: &str, thorough: bool) -> Result<Vec<u8>> {
    let settings = brotli::enc::BrotliEncoderParams { quality: if thorough { 11 } else { 2 }, ..Default::default() };
    let mut packed = Vec::new();
    brotli::BrotliCompress(&mut text.as_bytes(), &mut packed, &settings)?;
    Ok(packed)
}

fn gzip(text: &str, thorough: bool) -> Result<Vec<u8>> {
    let level = if thorough { flate2::Compression::best() } else { flate2::Compression::fast() };
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), level);
    encoder.write_all(text.as_bytes())?;
    Ok(encoder.finish()?)
}
