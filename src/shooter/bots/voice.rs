//! Callouts. People hear them too, so nothing is said that the team has just been told.

use super::moment::Moment;
use crate::shooter::command::{Call, Order};
use crate::shooter::rules::map::PlaceId;
use crate::shooter::rules::round::Side;
use crate::shooter::rules::senses::Noise;
use crate::shooter::rules::{metres, millis, seconds};
use crate::shooter::view::SpikeState;

/// Long enough for a call to come back in a late view.
const BREATH_TICKS: u32 = millis(400);

#[derive(Default)]
pub struct Voice {
    quiet_until: u32,
}

impl Voice {
    /// `wanted` is what the bot's errand would have it say.
    pub fn speak(&mut self, moment: &Moment, wanted: Option<(Call, PlaceId)>) -> Option<Order> {
        // Seats think in turn. Each may speak only in its own moment, so that two do not say the same thing at once.
        let has_the_floor = (moment.tick / 8) as usize % 5 == moment.me.seat % 5;
        if moment.tick < self.quiet_until {
            return None;
        }
        let is_news = |&(call, place): &(Call, PlaceId)| {
            let stale_after = if call == Call::Save { seconds(45) } else { seconds(12) };
            moment.memory.called(call, stale_after).is_none_or(|old| old.place != place)
        };
        let plain = wanted.filter(is_news).or_else(|| spike_news(moment).filter(is_news)).filter(|_| has_the_floor);
        let (call, place, count) = plain.map(|(call, place)| (call, place, 0)).or_else(|| enemy_news(moment))?;
        self.quiet_until = moment.tick + BREATH_TICKS;
        Some(Order::Call { call, place, count })
    }
}

/// A defender who sees the spike on the ground, or hears it being planted.
fn spike_news(moment: &Moment) -> Option<(Call, PlaceId)> {
    let (atlas, spike) = (moment.atlas, moment.view.spike);
    let place = match spike.state {
        _ if moment.me.side == Side::Attack => None,
        SpikeState::Dropped => atlas.place_at(spike.position()),
        SpikeState::Unknown if moment.memory.heard(Noise::Plant, seconds(1)) => {
            Some(atlas.sites[atlas.nearest_site(moment.memory.clue(seconds(1))?)].place)
        }
        _ => None,
    };
    place.map(|place| (Call::Spike, place))
}

fn enemy_news(moment: &Moment) -> Option<(Call, PlaceId, u8)> {
    let memory = moment.memory;
    let heard = || memory.clue(millis(500)).filter(|_| memory.runners() >= 2);
    let position = memory.seen_within(0).map(|enemy| enemy.position).next().or_else(heard)?;
    let seen = memory.seen_within(seconds(4)).filter(|enemy| enemy.position.within(metres(20), position)).count();
    let count = (seen as u8).max(memory.runners()).min(moment.enemies_alive() as u8);
    let place = moment.atlas.place_at(position)?;
    let centre = |place: PlaceId| moment.atlas.map.places[place].centre;
    let is_old = |ticks, range| {
        memory
            .called(Call::Enemy, ticks)
            .is_some_and(|old| old.count >= count && centre(old.place).within(range, centre(place)))
    };
    let is_alone = moment.mates().next().is_none();
    (!is_alone && !is_old(seconds(8), 0) && !is_old(seconds(4), metres(35))).then_some((Call::Enemy, place, count))
}
