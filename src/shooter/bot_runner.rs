//! Runs the bots of one match, for the arena and for headless matches. It delays their views, as a network would.

use super::bots::{Bot, BotKind, MapAnalysis, THINK_TICKS};
use super::map::Map;
use super::modes::{Commands, Match};
use super::protocol::view::View;
use super::rules::{SEATS, Seat, TEAM_SIZE};
use std::sync::Arc;

struct SeatedBot {
    bot: Bot,
    /// Taken when the bot last thought, and handed over when it next does.
    view: View,
}

pub struct BotRunner {
    seed: u64,
    map: Arc<Map>,
    /// For the first five seats and the last five, which in a spike match are the two teams.
    kinds: [BotKind; 2],
    /// The seats whose bot only covers for a person.
    pub covering: [bool; SEATS],
    bots: [Option<Box<SeatedBot>>; SEATS],
}

impl BotRunner {
    pub fn new(seed: u64, map: &Arc<Map>, kinds: [impl Into<BotKind>; 2]) -> Self {
        // Analyse the map now, so that the first tick does not have to.
        MapAnalysis::of(map);
        Self {
            seed,
            map: Arc::clone(map),
            kinds: kinds.map(Into::into),
            covering: [false; SEATS],
            bots: Default::default(),
        }
    }

    /// Fills in the commands of the seats that bots play, and gives their orders. Call it once before each tick.
    pub fn play(&mut self, game: &mut Match, is_bot: [bool; SEATS], commands: &mut [Commands; SEATS]) {
        let tick = game.round().tick;
        for (seat, seated) in self.bots.iter_mut().enumerate() {
            if !is_bot[seat] {
                *seated = None;
                continue;
            }
            commands[seat].clear();
            if !game.is_alive(seat) {
                continue;
            }
            let SeatedBot { bot, view } = &mut **seated.get_or_insert_with(|| {
                let bot = Bot::new(self.seed, &self.map, game.mode(), seat, self.kinds[seat / TEAM_SIZE]);
                Box::new(SeatedBot { bot, view: View::default() })
            });
            let me = game.me(seat);
            // Seats take turns to think, which evens out the cost of a tick.
            if (tick + seat as u32).is_multiple_of(THINK_TICKS) {
                let view_tick = view.board.round.tick;
                let is_fresh = view_tick + THINK_TICKS == tick && view.me.spawns == me.spawns;
                // A deathmatch bot's only order is its choice of gun, and a person's own choice stands.
                let may_order = !self.covering[seat] || game.mode().is_spike();
                if let Some(order) = is_fresh.then(|| bot.think(view, &me, is_bot)).flatten().filter(|_| may_order) {
                    // An order based on an old view may be refused. The bot finds out from its next view.
                    game.order(seat, order).ok();
                }
                game.view(seat, view_tick, view);
            }
            commands[seat].push(bot.act(&me, tick));
        }
    }

    /// Whether a bot has this seat and is trying to move somewhere.
    pub fn is_travelling(&self, seat: Seat) -> bool {
        self.bots[seat].as_ref().is_some_and(|seated| seated.bot.is_travelling())
    }
}
