//! Spending credits. A team buys or saves together, because each bot judges by the whole team's purse.

use super::moment::Moment;
use super::plan::Plan;
use crate::shooter::protocol::view::Body;
use crate::shooter::rules::economy::{Goods, Item, loss_credits};
use crate::shooter::rules::round::READY_TICKS;
use crate::shooter::rules::weapons::{Slot, Weapon};
use crate::shooter::rules::{TEAM_SIZE, seats_of, seconds, team_of};
use rand::RngExt;
use rand_pcg::Pcg32;

/// A rifle and heavy shields.
const FULL_BUY: u32 = 3900;
const RIFLE: u32 = 2900;
const OPERATOR_BUY: u32 = 5700;

/// Whoever cannot afford a rifle waits a little, in case a team mate drops one.
pub fn is_time(moment: &Moment) -> bool {
    let round = moment.view.board.round;
    let is_needy = moment.me.primary.is_none() && moment.me.credits < RIFLE && !round.length.opens_half(round.number);
    !is_needy || round.clock <= READY_TICKS || round.phase_ticks - round.clock > seconds(5)
}

/// Buying a gun lays the old one on the ground, which is how the rich arm the poor.
fn gift(moment: &Moment, spends: bool) -> Option<Item> {
    let (me, players) = (moment.me, &moment.view.board.players);
    let credits = |mate: &Body| players[mate.seat].credits.unwrap_or(0);
    let needy = moment.mates().filter(|mate| mate.weapon.spec().slot != Slot::Primary && credits(mate) < RIFLE).count();
    let richer = moment.mates().filter(|mate| mate.weapon.spec().price == RIFLE && credits(mate) > me.credits).count();
    let unarmed = moment.mates().any(|mate| mate.weapon == Weapon::Classic);
    let can_spare_a_rifle = needy > richer && spends && me.credits >= FULL_BUY + 600;
    match me.primary? {
        Weapon::Vandal if can_spare_a_rifle => Some(Item::Phantom),
        Weapon::Phantom if can_spare_a_rifle => Some(Item::Vandal),
        _ => (unarmed && me.sidearm != Some(Weapon::Classic)).then_some(Item::Classic),
    }
}

/// What to buy this round, last first. An item that cannot be had when its turn comes is skipped.
pub fn list(moment: &Moment, plan: &Plan, in_a_team: bool, rolls: &mut Pcg32) -> Vec<Item> {
    use Item::{AbilityC, AbilityQ, Ghost, HeavyShield, LightShield, Operator, Phantom, Sheriff, Spectre, Vandal};
    let (me, board) = (moment.me, &moment.view.board);
    let (round, team) = (board.round, team_of(me.seat));
    let is_armed = |seat| match moment.team().find(|mate| mate.seat == seat) {
        Some(mate) => mate.weapon.spec().slot == Slot::Primary,
        None => me.primary.is_some(),
    };
    let can_buy = |&seat: &usize| is_armed(seat) || board.players[seat].credits >= Some(FULL_BUY - 600);
    let no_tomorrow =
        round.length.opens_half(round.number + 1) || board.teams[1 - team].score + 1 == round.length.rounds_to_win();
    let losses = board.teams[team].losses_in_a_row;
    let spends = !in_a_team
        || no_tomorrow
        || losses == 0
        || plan.forces && losses > 1
        || seats_of(team).filter(can_buy).count() > TEAM_SIZE / 2;

    let rifle = if rolls.random() { Vandal } else { Phantom };
    let kit = [AbilityQ, AbilityC, AbilityQ, AbilityC];
    let (gear, budget): (&[Item], u32) = match me.credits {
        credits if round.length.opens_half(round.number) => {
            ([&[Ghost][..], &[Ghost], &[Sheriff], &[LightShield]][rolls.random_range(0..4)], credits)
        }
        credits if !spends => {
            (&[Sheriff, Ghost], (credits + loss_credits(losses + 1)).saturating_sub(FULL_BUY + 400).min(credits))
        }
        credits @ OPERATOR_BUY.. if plan.role(me.seat) == 1 => (&[Operator, HeavyShield], credits),
        credits if credits >= FULL_BUY - 600 || me.primary.is_some() && credits < FULL_BUY => {
            (&[rifle, HeavyShield, LightShield], credits)
        }
        credits => (&[Spectre, Sheriff, HeavyShield, LightShield], credits),
    };

    let mut bought = Vec::from_iter(gift(moment, spends).filter(|_| in_a_team));
    let mut left = budget - bought.iter().map(|item| item.price(me.agent)).sum::<u32>();
    let (mut gun_worth, mut shield) = (me.primary.or(me.sidearm).map_or(0, |gun| gun.spec().price), me.shield);
    for &item in gear.iter().chain(kit.iter().filter(|_| in_a_team)) {
        let price = item.price(me.agent);
        let wanted = match item.goods() {
            Goods::Gun(_) => price > gun_worth && (gun_worth == 0 || price + 1000 <= left || me.primary.is_none()),
            Goods::Shield { points, .. } => points > shield + 10 && !bought.contains(&HeavyShield),
            Goods::Charge(_) => true,
        };
        if wanted && price <= left {
            match item.goods() {
                Goods::Gun(_) => gun_worth = price,
                Goods::Shield { points, .. } => shield = points,
                Goods::Charge(_) => {}
            }
            left -= price;
            bought.push(item);
        }
    }
    bought.reverse();
    bought
}
