//! What is always on the screen round the field: the score and clock, the teams, the kit and the vitals.

use super::marks::digit;
use super::palette::{FOE, FRIEND, GOLD, MUTED, PANEL};
use super::{allegiance, badge, hints};
use crate::shooter::clients::terminal::game::Game;
use crate::shooter::clients::terminal::keys::initial;
use crate::shooter::clients::terminal::scene::Scene;
use crate::shooter::protocol::view::{AbilitySlot, PlayerScore};
use crate::shooter::rules::agents::Supply;
use crate::shooter::rules::round::{Phase, Side};
use crate::shooter::rules::weapons::Weapon;
use crate::shooter::rules::{FULL_HEALTH, TICKS_PER_SECOND, Team, team_of};
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Cell, Row, Table, Widget};

const LOW_HEALTH: i32 = 30;

pub fn tallies(game: &Game, team: Team) -> impl Iterator<Item = &PlayerScore> {
    game.board().players.iter().filter(move |tally| team_of(tally.seat) == team)
}

/// `part` of `whole` as a bar of `cells`.
pub fn gauge(part: impl Into<f64>, whole: impl Into<f64>, cells: usize) -> String {
    let full = ((part.into() / whole.into() * cells as f64).ceil() as usize).min(cells);
    "█".repeat(full) + &"░".repeat(cells - full)
}

pub fn score(game: &Game, area: Rect, buffer: &mut Buffer) {
    let (round, home) = (game.board().round, game.home());
    buffer.set_style(area, Style::new().bg(PANEL));
    let seconds = round.clock.div_ceil(TICKS_PER_SECOND);
    let time = format!("{}:{:02}", seconds / 60, seconds % 60);
    let clock = match round.phase {
        Phase::Buy => format!(" BUY {time} ").fg(GOLD).bold(),
        Phase::Live => format!("   {time}   ").bold(),
        Phase::Planted => Span::styled(format!(" SPIKE {seconds:2} "), badge(GOLD)),
        Phase::Over | Phase::Result => format!("   {time}   ").fg(MUTED),
    };
    let alive = |team| tallies(game, team).map(|tally| if tally.alive { '●' } else { '○' }).collect::<String>();
    let middle = Line::from(vec![
        format!(" {} {:2} ", alive(home), game.score(home)).fg(FRIEND).bold(),
        clock,
        format!(" {:<2} {} ", game.score(1 - home), alive(1 - home)).fg(FOE).bold(),
    ]);
    let [left, centre, right] = Layout::horizontal([Fill(1), Length(middle.width() as u16), Fill(1)]).areas(area);
    let side = game.scene().map_or("", |scene| match scene.view.me.side {
        Side::Attack => " · Attack",
        Side::Defence => " · Defence",
    });
    format!(" Round {}{side}", round.number).bold().render(left, buffer);
    middle.render(centre, buffer);
    if let Some(place) = game.scene().and_then(Scene::place) {
        Line::from(format!("{} ", place.name)).right_aligned().render(right, buffer);
    }
}

/// The short scoreboard, which is also the key to the digits and capitals on the map; and the kit.
pub fn side(game: &Game, scene: &Scene, area: Rect, buffer: &mut Buffer) {
    let [teams, kit] = Layout::vertical([Length(14), Fill(1)]).areas(area.inner(Margin::new(1, 0)));
    let heading = |title| Row::new(["", title, " K", " D"]).fg(MUTED);
    let members = |team| tallies(game, team).map(|tally| member(game, scene, tally));
    let rows = ([heading("Your team")].into_iter().chain(members(game.home())))
        .chain([heading("Enemy").top_margin(1)].into_iter().chain(members(1 - game.home())));
    Table::new(rows, [Length(1), Fill(1), Length(2), Length(2)]).render(teams, buffer);

    let agent = format!("{:?}", scene.view.me.agent).fg(MUTED).into();
    Text::from_iter([agent].into_iter().chain(scene.view.kit.iter().map(charge))).render(kit, buffer);
}

fn member<'a>(game: &'a Game, scene: &Scene, tally: &PlayerScore) -> Row<'a> {
    let colour = if scene.view.spike.carrier == Some(tally.seat) { GOLD } else { allegiance(game, tally.seat) };
    let mark = match tally.seat {
        _ if !tally.alive => "†".into(),
        seat if seat == scene.view.me.seat => "@".bold(),
        seat if scene.is_foe(seat) => Span::styled(initial(tally.agent).to_string(), badge(FOE)),
        seat => digit(seat).to_string().bold(),
    };
    let [kills, deaths] = [tally.kills, tally.deaths].map(|count| Cell::from(format!("{count:2}")));
    Row::new([mark.into(), game.name(tally.seat).into(), kills, deaths]).fg(if tally.alive { colour } else { MUTED })
}

fn charge(charge: &AbilitySlot) -> Line<'static> {
    let spec = charge.ability.spec();
    let stock = match spec.supply {
        Supply::Ultimate { points } => format!("{}/{points}", charge.held),
        _ if charge.held == 0 && charge.cooldown > 0 => format!("{}s", charge.cooldown.div_ceil(TICKS_PER_SECOND)),
        supply => (0..supply.capacity()).map(|index| if index < charge.held { '●' } else { '○' }).collect(),
    };
    let rest = format!(" {:<12}{stock:>4}", spec.name);
    if charge.ready {
        hints(&format!("{{{}}}{rest}", charge.key))
    } else {
        format!("{}{rest}", charge.key).fg(MUTED).into()
    }
}

pub fn vitals(scene: &Scene, area: Rect, buffer: &mut Buffer) {
    let me = &scene.view.me;
    let health = format!(" {} {:3}", gauge(me.health, FULL_HEALTH, 10), me.health.max(0));
    let mut spans = vec![health.fg(if me.health > LOW_HEALTH { FRIEND } else { FOE }).bold()];
    spans.extend((me.shield > 0).then(|| format!(" +{}", me.shield).into()));
    spans.push(format!("   {}", me.weapon.spec().name).bold());
    if me.weapon != Weapon::Knife {
        spans.push(format!(" {}/{}", me.magazine, me.reserve).into());
    }
    spans.push(format!("   ${}", me.credits).fg(GOLD));
    let conditions = [
        (scene.view.spike.carrier == Some(me.seat), "◆ spike", GOLD),
        (me.blind > 0, "blind", FOE),
        (me.nearsighted > 0, "nearsighted", FOE),
        (me.suppressed > 0, "suppressed", FOE),
        (me.revealed, "revealed", FOE),
        (me.slowed, "slowed", FOE),
        (me.hasted > 0, "hasted", FRIEND),
        (me.rekindling > 0, "rekindling", FRIEND),
        (me.zoomed, "zoomed", MUTED),
    ];
    let holding = conditions.into_iter().filter(|&(holds, ..)| holds);
    spans.extend(holding.map(|(_, name, colour)| format!("   {name}").fg(colour).bold()));
    Line::from(spans).bg(PANEL).render(area, buffer);
}
