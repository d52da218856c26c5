//! Joins bots to a match, for the arena and the simulator alike. This is where their views are made late.

use super::bots::{Bot, Entrant, THINK_TICKS};
use super::map::Map;
use super::modes::{Commands, Match};
use super::protocol::view::View;
use super::rules::{SEATS, Seat, team_of};
use std::sync::Arc;

struct Member {
    bot: Bot,
    /// Taken when the bot last thought, and handed over when it next does.
    view: View,
}

pub struct BotRunner {
    seed: u64,
    map: Arc<Map>,
    teams: [Entrant; 2],
    members: [Option<Box<Member>>; SEATS],
}

impl BotRunner {
    pub fn new(seed: u64, map: &Arc<Map>, teams: [impl Into<Entrant>; 2]) -> Self {
        Self { seed, map: Arc::clone(map), teams: teams.map(Into::into), members: Default::default() }
    }

    /// Fills the commands of the seats that are `driven`, and gives their orders. Call it once before each tick.
    pub fn play(&mut self, game: &mut Match, driven: [bool; SEATS], commands: &mut [Commands; SEATS]) {
        let tick = game.round().tick;
        for (seat, member) in self.members.iter_mut().enumerate() {
            if !driven[seat] {
                *member = None;
                continue;
            }
            commands[seat].clear();
            if !game.is_alive(seat) {
                continue;
            }
            let Member { bot, view } = &mut **member.get_or_insert_with(|| {
                let bot = Bot::new(self.seed, &self.map, seat, self.teams[team_of(seat)]);
                Box::new(Member { bot, view: View::default() })
            });
            let me = game.me(seat);
            // Seats take turns to think, which evens out the cost of a tick.
            if (tick + seat as u32).is_multiple_of(THINK_TICKS) {
                let taken = view.board.round.tick;
                let is_fresh = taken + THINK_TICKS == tick && view.me.spawns == me.spawns;
                if let Some(order) = is_fresh.then(|| bot.think(view, &me, driven)).flatten() {
                    // A late view can ask for what is no longer allowed. The next one shows that.
                    game.order(seat, order).ok();
                }
                game.view(seat, taken, view);
            }
            commands[seat].push(bot.act(&me, tick));
        }
    }

    /// Whether a bot has this seat and means to be on its way somewhere.
    pub fn is_travelling(&self, seat: Seat) -> bool {
        self.members[seat].as_ref().is_some_and(|member| member.bot.is_travelling())
    }
}
