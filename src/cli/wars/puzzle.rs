//! `val wars puzzle`: a day's puzzle, its solution, or a survey of many days.

use crate::wars::puzzle::{Date, Puzzle, describe};
use crate::wars::rules::{Hex, Order, Position, Side, Terrain};
use anyhow::Result;
use clap::Args;
use cpu_time::ThreadTime;
use serde_json::json;
use std::io::{Write, stdout};
use std::time::{Duration, SystemTime};

#[derive(Debug, Args)]
pub struct Options {
    /// Today or an earlier day, as in 2025-01-31 [default: today, in UTC]
    #[arg(long)]
    date: Option<Date>,
    /// Print the solution too
    #[arg(long)]
    solution: bool,
    /// Print JSON. Its position is one that `val wars plan` reads
    #[arg(long)]
    json: bool,
    /// Instead, find this many days' puzzles, back from the date, and print what each took
    #[arg(long, value_name = "DAYS", value_parser = clap::value_parser!(u16).range(1..), conflicts_with_all = ["solution", "json"])]
    survey: Option<u16>,
}

pub fn run(options: Options) -> Result<()> {
    let today = Date::at(SystemTime::now());
    let date = options.date.unwrap_or(today).require_out_by(today)?;
    let out = &mut stdout().lock();
    match options.survey {
        Some(days) => survey(out, date, days.into()),
        None if options.json => print_json(out, &Puzzle::of(date), options.solution),
        None => print_text(out, &Puzzle::of(date), options.solution),
    }
}

fn print_json(out: &mut impl Write, puzzle: &Puzzle, with_solution: bool) -> Result<()> {
    let Puzzle { date, idea, scenario, solution, .. } = puzzle;
    let mut json = json!({"date": date, "idea": idea, "task": puzzle.objective().task, "position": scenario.opening});
    if with_solution {
        json["solution"] = json!(solution);
    }
    Ok(writeln!(out, "{json}")?)
}

fn print_text(out: &mut impl Write, puzzle: &Puzzle, with_solution: bool) -> Result<()> {
    let Puzzle { date, idea, scenario, solution, .. } = puzzle;
    let position = &scenario.opening;
    writeln!(out, "Puzzle {}, {date}: {}", date.number(), idea.name())?;
    writeln!(
        out,
        "{}. You play the south, and have one turn, whatever the dice.\n{}\n",
        puzzle.objective().task,
        idea.tip()
    )?;
    writeln!(out, "{}\n. open  ^ forest  ~ water  A mountain  # factory\n", draw_board(position))?;
    let marked = puzzle.objective().goal_units;
    for id in position.all_units_on_board() {
        let unit = position.unit(id);
        let side = if unit.side == Side::South { "south" } else { "north" };
        let mark = if marked.contains(&id) { ", marked" } else { "" };
        writeln!(
            out,
            "{id}  {side} {:?} at {:?}, {} of {} hp{mark}",
            unit.kind,
            unit.at,
            unit.hp,
            unit.kind.stats().hp
        )?;
    }
    if with_solution {
        writeln!(out, "\nSolution, with the worst dice:")?;
        for (number, step) in (1..).zip(describe(scenario, solution)) {
            let hexes = step.orders.iter().filter_map(|order| match order {
                Order::Move { to, .. } | Order::Unload { to, .. } => Some(format!(" -> {to:?}")),
                _ => None,
            });
            writeln!(out, "{number}. {}{}", step.text, hexes.collect::<String>())?;
        }
    }
    Ok(())
}

/// Each row takes two lines, since odd columns lie half a hex lower. A unit is its number, after its terrain.
fn draw_board(position: &Position) -> String {
    let board = position.board();
    let cell = |hex| {
        let ground = match board.tile(hex).terrain() {
            _ if board.building_at(hex).is_some() => '#',
            Some(Terrain::Forest) => '^',
            Some(Terrain::Water) => '~',
            Some(Terrain::Mountain) => 'A',
            _ => '.',
        };
        format!("{ground}{:<3}", position.unit_at(hex).map(|id| id.to_string()).unwrap_or_default())
    };
    let line = |half_row: u8| {
        let is_on_line = |column| column % 2 == half_row % 2;
        let cells = (0..board.columns())
            .map(|column| if is_on_line(column) { cell(Hex::new(column, half_row / 2)) } else { " ".repeat(4) });
        cells.collect::<String>().trim_end().to_owned()
    };
    (0..2 * board.rows()).map(line).collect::<Vec<_>>().join("\n")
}

fn survey(out: &mut impl Write, last: Date, days: usize) -> Result<()> {
    let (mut times, mut reserves) = (Vec::new(), 0);
    writeln!(out, "date        idea            steps  layouts  positions  CPU ms")?;
    for date in last.and_earlier().take(days) {
        let started = ThreadTime::now();
        let Puzzle { idea, scenario, solution, effort, .. } = Puzzle::of(date);
        let (time, steps) = (started.elapsed(), describe(&scenario, &solution).len());
        let (name, milliseconds) = (idea.name(), time.as_millis());
        writeln!(out, "{date}  {name:15} {steps:5} {:8} {:10} {milliseconds:7}", effort.layouts, effort.positions)?;
        times.push(time);
        reserves += usize::from(effort.used_reserve_seed);
    }
    times.sort();
    let [median, mean, longest] =
        [times[times.len() / 2], times.iter().sum::<Duration>() / times.len() as u32, times[times.len() - 1]]
            .map(|time| time.as_millis());
    writeln!(out, "\n{} days, of which {reserves} needed the reserve seed.", times.len())?;
    Ok(writeln!(out, "CPU time: median {median} ms, mean {mean} ms, longest {longest} ms.")?)
}
