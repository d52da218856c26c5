//! The permanent parts of the screen: the score and clock, the teams, the kit and the vitals.

use super::deathmatch;
use super::markers::digit;
use super::widgets::{badge, hints, team_colour};
use crate::shooter::clients::terminal::keymap::agent_initial;
use crate::shooter::clients::terminal::match_state::MatchState;
use crate::shooter::clients::terminal::palette::{ENEMY, FRIEND, GOLD, MUTED, PANEL};
use crate::shooter::clients::terminal::scene::Scene;
use crate::shooter::protocol::view::{AbilitySlot, PlayerScore};
use crate::shooter::rules::agents::AbilityCost;
use crate::shooter::rules::round::{Phase, Side};
use crate::shooter::rules::weapons::Weapon;
use crate::shooter::rules::{FULL_HEALTH, TICKS_PER_SECOND, Team};
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Cell, Row, Table, Widget};

const LOW_HEALTH: i32 = 30;

pub fn team_players(game: &MatchState, team: Team) -> impl Iterator<Item = &PlayerScore> {
    game.board().players.iter().filter(move |player| player.team == team && !player.empty)
}

/// `part` of `whole` as a bar of `cells`.
pub fn progress_bar(part: impl Into<f64>, whole: impl Into<f64>, cells: usize) -> String {
    let full = ((part.into() / whole.into() * cells as f64).ceil() as usize).min(cells);
    "█".repeat(full) + &"░".repeat(cells - full)
}

pub fn score(game: &MatchState, area: Rect, buffer: &mut Buffer) {
    let (round, home_team) = (game.board().round, game.home_team());
    buffer.set_style(area, Style::new().bg(PANEL));
    let seconds = round.clock.div_ceil(TICKS_PER_SECOND);
    let time = format!("{}:{:02}", seconds / 60, seconds % 60);
    let clock = match round.phase {
        Phase::Buy => format!(" BUY {time} ").fg(GOLD).bold(),
        Phase::Paused => Span::styled(" PAUSED ", badge(GOLD)),
        Phase::Live => format!("   {time}   ").bold(),
        Phase::Lobby => " WARM-UP ".fg(GOLD).bold(),
        Phase::Planted => Span::styled(format!(" SPIKE {seconds:2} "), badge(GOLD)),
        Phase::Over | Phase::Result => format!("   {time}   ").fg(MUTED),
    };
    let alive = |team| team_players(game, team).map(|player| if player.alive { '●' } else { '○' }).collect::<String>();
    let side = game.scene().map_or("", |scene| match scene.view.me.side {
        Side::Attack => " · Attack",
        Side::Defence => " · Defence",
    });
    let (title, middle) = if game.mode.is_spike() {
        let own = format!(" {} {:2} ", alive(home_team), game.score(home_team)).fg(FRIEND).bold();
        let enemy = format!(" {:<2} {} ", game.score(1 - home_team), alive(1 - home_team)).fg(ENEMY).bold();
        (format!("Round {}{side}", round.number), Line::from_iter([own, clock, enemy]))
    } else {
        (deathmatch::title(game), deathmatch::score_line(game, clock))
    };
    let [left, centre, right] = Layout::horizontal([Fill(1), Length(middle.width() as u16), Fill(1)]).areas(area);
    format!(" {title}").bold().render(left, buffer);
    middle.render(centre, buffer);
    if let Some(place) = game.scene().and_then(Scene::place) {
        Line::from(format!("{} ", place.name)).right_aligned().render(right, buffer);
    }
}

/// The short scoreboard, which is also the key to the digits and capitals on the map; and the kit.
pub fn side(game: &MatchState, scene: &Scene, area: Rect, buffer: &mut Buffer) {
    let [teams, kit] = Layout::vertical([Length(14), Fill(1)]).areas(area.inner(Margin::new(1, 0)));
    let heading = |title| Row::new(["", title, " K", " D"]).fg(MUTED);
    let widths = [Length(1), Fill(1), Length(2), Length(2)];
    if !game.mode.is_spike() {
        let rows = deathmatch::standings(game).into_iter().map(|player| player_row(game, scene, player));
        return Table::new([heading("Standings")].into_iter().chain(rows), widths).render(teams, buffer);
    }
    let player_rows = |team| team_players(game, team).map(|player| player_row(game, scene, player));
    let rows = ([heading("Your team")].into_iter().chain(player_rows(game.home_team())))
        .chain([heading("Enemy").top_margin(1)].into_iter().chain(player_rows(1 - game.home_team())));
    Table::new(rows, widths).render(teams, buffer);

    let agent = format!("{:?}", scene.view.me.agent).fg(MUTED).into();
    Text::from_iter([agent].into_iter().chain(scene.view.kit.iter().map(ability_line))).render(kit, buffer);
}

fn player_row<'a>(game: &'a MatchState, scene: &Scene, player: &PlayerScore) -> Row<'a> {
    let colour = if scene.view.spike.carrier == Some(player.seat) { GOLD } else { team_colour(game, player.seat) };
    let mark = match player.seat {
        _ if !player.alive => "†".into(),
        seat if seat == scene.view.me.seat => "@".bold(),
        seat if scene.is_enemy(seat) => Span::styled(agent_initial(player.agent).to_string(), badge(ENEMY)),
        seat => digit(seat).to_string().bold(),
    };
    let [kills, deaths] = [player.kills, player.deaths].map(|count| Cell::from(format!("{count:2}")));
    Row::new([mark.into(), game.name(player.seat).into(), kills, deaths]).fg(if player.alive { colour } else { MUTED })
}

fn ability_line(slot: &AbilitySlot) -> Line<'static> {
    let spec = slot.ability.spec();
    let supply_text = match spec.supply {
        AbilityCost::Ultimate { points } => format!("{}/{points}", slot.held),
        _ if slot.held == 0 && slot.cooldown > 0 => format!("{}s", slot.cooldown.div_ceil(TICKS_PER_SECOND)),
        supply => (0..supply.capacity()).map(|index| if index < slot.held { '●' } else { '○' }).collect(),
    };
    let rest = format!(" {:<12}{supply_text:>4}", spec.name);
    if slot.ready { hints(&format!("{{{}}}{rest}", slot.key)) } else { format!("{}{rest}", slot.key).fg(MUTED).into() }
}

pub fn vitals(game: &MatchState, scene: &Scene, area: Rect, buffer: &mut Buffer) {
    let me = &scene.view.me;
    let health = format!(" {} {:3}", progress_bar(me.health, FULL_HEALTH, 10), me.health.max(0));
    let mut spans = vec![health.fg(if me.health > LOW_HEALTH { FRIEND } else { ENEMY }).bold()];
    spans.extend((me.shield > 0).then(|| format!(" +{}", me.shield).into()));
    spans.push(format!("   {}", me.weapon.spec().name).bold());
    if me.weapon != Weapon::Knife {
        spans.push(format!(" {}/{}", me.magazine, me.reserve).into());
    }
    spans.extend(if game.mode.is_spike() {
        Some(format!("   ${}", me.credits).fg(GOLD))
    } else {
        deathmatch::streak(game)
    });
    let conditions = [
        (scene.view.spike.carrier == Some(me.seat), "◆ spike", GOLD),
        (me.blind > 0, "blind", ENEMY),
        (me.nearsighted > 0, "nearsighted", ENEMY),
        (me.suppressed > 0, "suppressed", ENEMY),
        (me.revealed, "revealed", ENEMY),
        (me.slowed, "slowed", ENEMY),
        (me.protected > 0, "protected", FRIEND),
        (me.hasted > 0, "hasted", FRIEND),
        (me.rekindling > 0, "rekindling", FRIEND),
        (me.zoomed, "zoomed", MUTED),
    ];
    let active = conditions.into_iter().filter(|&(is_active, ..)| is_active);
    spans.extend(active.map(|(_, name, colour)| format!("   {name}").fg(colour).bold()));
    Line::from(spans).bg(PANEL).render(area, buffer);
}
