//! Callouts. People hear them too, so nothing is said that the team has just been told.

use super::THINK_TICKS;
use super::moment::Moment;
use crate::shooter::map::PlaceId;
use crate::shooter::protocol::command::{Call, Order};
use crate::shooter::protocol::view::SpikeState;
use crate::shooter::rules::round::{FUSE_TICKS, Side};
use crate::shooter::rules::senses::SoundKind;
use crate::shooter::rules::{TEAM_SIZE, metres, seconds};

/// Team mates take turns this long to speak. A call comes back within one, so two never say the same thing at once.
const TURN_TICKS: u32 = 3 * THINK_TICKS;

/// `wanted` is what the bot's errand would have it say.
pub fn speak(moment: &Moment, wanted: Option<(Call, PlaceId)>) -> Option<Order> {
    let turn = (moment.tick / TURN_TICKS) as usize % TEAM_SIZE;
    if turn != moment.me.seat % TEAM_SIZE || moment.tick % TURN_TICKS >= THINK_TICKS {
        return None;
    }
    let is_news = |&(call, place): &(Call, PlaceId)| {
        let stale_after = if call == Call::Save { FUSE_TICKS } else { seconds(12) };
        moment.memory.called(call, stale_after).is_none_or(|old| old.place != place)
    };
    let plain = wanted.filter(is_news).or_else(|| spike_news(moment).filter(is_news));
    let (call, place, count) = plain.map(|(call, place)| (call, place, 0)).or_else(|| enemy_news(moment))?;
    Some(Order::Call { call, place, count })
}

/// A defender who sees the spike on the ground, or hears it being planted.
fn spike_news(moment: &Moment) -> Option<(Call, PlaceId)> {
    let (atlas, spike) = (moment.atlas, moment.view.spike);
    let place = match spike.state {
        _ if moment.me.side == Side::Attack => None,
        SpikeState::Dropped => atlas.place_at(spike.position()),
        SpikeState::Unknown if moment.memory.heard(SoundKind::Plant, seconds(1)) => {
            Some(atlas.sites[atlas.nearest_site(moment.memory.clue(seconds(1))?)].place)
        }
        _ => None,
    };
    place.map(|place| (Call::Spike, place))
}

fn enemy_news(moment: &Moment) -> Option<(Call, PlaceId, u8)> {
    let memory = moment.memory;
    // Abilities going in mean that an attack is starting.
    let is_opening = moment.me.side == Side::Defence && memory.heard(SoundKind::Cast, seconds(1));
    let audible = memory.runners().max(if is_opening { 2 } else { 0 });
    let heard = || memory.clue(seconds(1)).filter(|_| audible >= 2);
    let position = memory.seen_within(seconds(1)).map(|enemy| enemy.position).next().or_else(heard)?;
    let seen = memory.seen_within(seconds(4)).filter(|enemy| enemy.position.within(metres(20), position)).count();
    let count = (seen as u8).max(audible).min(moment.enemies_alive() as u8);
    let place = moment.atlas.place_at(position)?;
    let centre = |place: PlaceId| moment.atlas.map.places[place].centre;
    let is_old = |ticks, range| {
        memory.reports(ticks).any(|old| old.count >= count && centre(old.place).within(range, centre(place)))
    };
    let is_alone = moment.mates().next().is_none();
    (!is_alone && !is_old(seconds(12), 0) && !is_old(seconds(5), metres(35))).then_some((Call::Enemy, place, count))
}
