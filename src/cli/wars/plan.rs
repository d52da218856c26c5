//! `val wars plan`: a position in, an engine's orders out.

use super::parse_engine;
use crate::wars::ai::Engine;
use crate::wars::maps::Map;
use crate::wars::rules::{Position, PositionJson, RuleSet};
use anyhow::{Context, Result, ensure};
use clap::Args;
use std::io::{IsTerminal, Read, Write, stdin, stdout};
use std::sync::atomic::AtomicBool;

/// Far more than the largest board needs, even when indented.
const MAX_INPUT_BYTES: usize = 4 << 20;

#[derive(Debug, Args)]
pub struct Options {
    /// The engine that plans
    #[arg(long, default_value_t, value_parser = parse_engine)]
    ai: Engine,
    /// The seed of its search
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print a map's opening position instead, as an example of the input
    #[arg(long, value_name = "MAP")]
    example: Option<Map>,
    /// classic, advanced, or some of the advanced rules [default: the position's own, or classic]
    #[arg(long)]
    rules: Option<RuleSet>,
}

pub fn run(Options { ai, seed, example, rules }: Options) -> Result<()> {
    let json = match example {
        Some(map) => serde_json::to_string(&map.scenario_under(rules.unwrap_or_default(), None).opening)?,
        None => {
            ensure!(!stdin().is_terminal(), "pipe a position in: val wars plan --example mirror8 | val wars plan");
            let position = read(stdin(), rules).context("bad position")?;
            serde_json::to_string(&ai.plan(&position, seed, &AtomicBool::new(false))?)?
        }
    };
    Ok(writeln!(stdout(), "{json}")?)
}

fn read(input: impl Read, rules: Option<RuleSet>) -> Result<Position> {
    let mut bytes = Vec::new();
    input.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MAX_INPUT_BYTES, "it is larger than {} MiB", MAX_INPUT_BYTES >> 20);
    // Windows editors and shells write a byte-order mark, which this follows and removes.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let mut json = serde_json::Deserializer::from_str(&text);
    // Its message already holds its cause's, which would otherwise be printed twice.
    let fields: PositionJson =
        serde_path_to_error::deserialize(&mut json).map_err(|error| anyhow::anyhow!("{error}"))?;
    json.end()?;
    let position = Position::try_from(PositionJson { rules: rules.unwrap_or(fields.rules), ..fields })?;
    ensure!(!position.is_decided(), "units: each side needs a living unit, and any headquarters that it had");
    Ok(position)
}
