//! What a deathmatch, or a room's warm-up, shows in place of teams and rounds.

use super::messages::Announcement;
use crate::shooter::clients::terminal::match_state::MatchState;
use crate::shooter::clients::terminal::palette::{ENEMY, FRIEND, GOLD, TEXT};
use crate::shooter::protocol::view::PlayerScore;
use crate::shooter::rules::round::Phase;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use std::cmp::Reverse;

/// A streak is shown from this length.
const MIN_STREAK: u8 = 3;

/// First place first. A warm-up has no ranks, so there they go by kills.
pub fn standings(game: &MatchState) -> Vec<&PlayerScore> {
    let is_ranked = game.board().round.phase != Phase::Lobby;
    let mut players: Vec<_> = game.board().players.iter().filter(|player| !player.empty).collect();
    players.sort_by_key(|player| (is_ranked.then_some(player.rank), Reverse(player.kills)));
    players
}

/// For the places of a match, which end at 10th.
fn ordinal(place: u8) -> String {
    let suffix = match place {
        1 => "st",
        2 => "nd",
        3 => "rd",
        _ => "th",
    };
    format!("{place}{suffix}")
}

pub fn title(game: &MatchState) -> String {
    match game.board().round {
        round if round.phase == Phase::Lobby => "Warm-up".to_owned(),
        round => format!("First to {}", round.length.kills_to_win()),
    }
}

/// The clock, between the player's kills and their best rival's. A spectator sees the two leaders'.
pub fn score_line<'a>(game: &'a MatchState, clock: Span<'a>) -> Line<'a> {
    let players = standings(game);
    let own = game.seat.and_then(|seat| game.player(seat)).or(players.first().copied());
    let Some(own) = own.filter(|_| game.board().round.phase != Phase::Lobby) else { return clock.into() };
    let rival = players.iter().find(|player| player.seat != own.seat);
    let who = if game.seat.is_some() { ordinal(own.rank) } else { game.name(own.seat).to_owned() };
    let rival = rival.map(|rival| format!(" {:<2} {} ", rival.kills, game.name(rival.seat)).fg(ENEMY).bold());
    Line::from_iter([format!(" {who} {:2} ", own.kills).fg(FRIEND).bold(), clock].into_iter().chain(rival))
}

/// The result, or who has just killed the player.
pub fn announcement(game: &MatchState) -> Option<Announcement> {
    let own = game.seat.and_then(|seat| game.player(seat));
    if let Some(winner) = game.board().round.winner {
        let (title, colour) = match own {
            Some(own) if own.seat == winner => ("Victory".to_owned(), FRIEND),
            Some(own) => (format!("{} place", ordinal(own.rank)), TEXT),
            None => ("Match over".to_owned(), TEXT),
        };
        return Some(Announcement { title, detail: format!("{} won", game.name(winner)), colour });
    }
    let own = own.filter(|own| !own.alive)?;
    let kill = game.board().feed.iter().rfind(|kill| kill.victim == own.seat)?;
    let killer = kill.killer.filter(|&killer| killer != own.seat);
    let gun = kill.weapon.map_or("", |weapon| weapon.spec().name);
    Some(Announcement {
        title: killer.map_or_else(|| "You died".to_owned(), |killer| format!("Killed by {}", game.name(killer))),
        detail: format!("{gun}{}", if kill.head_shot { " headshot" } else { "" }),
        colour: ENEMY,
    })
}

/// For the line of vitals.
pub fn streak(game: &MatchState) -> Option<Span<'static>> {
    let streak = game.player(game.seat?)?.streak;
    (streak >= MIN_STREAK).then(|| format!("   {streak} in a row").fg(GOLD).bold())
}
