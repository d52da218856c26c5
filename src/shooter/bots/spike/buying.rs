//! Spending credits. A team buys or saves together, because each bot decides from the whole team's credits.

use super::context::SpikeContext;
use super::plan::SNIPER;
use super::tactics::Tactics;
use crate::shooter::protocol::view::{Body, PlayerScore};
use crate::shooter::rules::economy::{Item, ItemKind, loss_bonus_credits};
use crate::shooter::rules::round::READY_TICKS;
use crate::shooter::rules::weapons::{Slot, Weapon};
use crate::shooter::rules::{TEAM_SIZE, seconds};
use rand::RngExt;
use rand_pcg::Pcg32;

const RIFLE_PRICE: u32 = 2900;
/// A rifle and light shields.
const LIGHT_BUY: u32 = 3300;
/// A rifle and heavy shields.
const FULL_BUY: u32 = 3900;
/// An Operator and heavy shields.
const OPERATOR_BUY: u32 = 5700;
/// A bot that saves wants to have this much in the next round, even if it loses this one.
const SAVINGS_TARGET: u32 = FULL_BUY + 400;
/// With this much, a bot that has a rifle can buy another for a teammate.
const MIN_CREDITS_TO_DROP: u32 = FULL_BUY + 600;
/// A bot that has a primary upgrades it only if this much would be left.
const UPGRADE_RESERVE: u32 = 1000;
/// Shields are bought only if they add more than this many points.
const MIN_SHIELD_GAIN: i32 = 10;
/// How long a bot that cannot afford a rifle waits, in case a teammate drops one.
const DROP_WAIT_TICKS: u32 = seconds(5);

/// One of these is picked at random. The Ghost is twice as likely as the others.
const PISTOL_ROUND_BUYS: [Item; 4] = [Item::Ghost, Item::Ghost, Item::Sheriff, Item::LightShield];
const ABILITY_CHARGES: [Item; 4] = [Item::AbilityQ, Item::AbilityC, Item::AbilityQ, Item::AbilityC];

pub fn is_time_to_buy(ctx: &SpikeContext) -> bool {
    let round = ctx.view.board.round;
    let hopes_for_drop =
        ctx.me.primary.is_none() && ctx.me.credits < RIFLE_PRICE && !round.length.starts_half(round.number);
    !hopes_for_drop || round.clock <= READY_TICKS || round.phase_ticks - round.clock > DROP_WAIT_TICKS
}

/// What to buy this round, the first item last.
pub fn shopping_list(ctx: &SpikeContext, tactics: &Tactics, rng: &mut Pcg32) -> Vec<Item> {
    use Item::{Ghost, HeavyShield, LightShield, Operator, Phantom, Sheriff, Spectre, Vandal};
    let (me, board) = (ctx.me, &ctx.view.board);
    let losses = board.teams[board.players[me.seat].team].losses_in_a_row;
    let team_buys = !tactics.uses_teamwork
        || ctx.is_last_chance()
        || losses == 0
        || tactics.plan.force_buys && losses > 1
        || can_most_of_team_buy(ctx);

    let rifle = if rng.random() { Vandal } else { Phantom };
    let (wishes, budget): (&[Item], u32) = match me.credits {
        credits if board.round.length.starts_half(board.round.number) => {
            (&[PISTOL_ROUND_BUYS[rng.random_range(0..PISTOL_ROUND_BUYS.len())]], credits)
        }
        credits if !team_buys => {
            let spare = (credits + loss_bonus_credits(losses + 1)).saturating_sub(SAVINGS_TARGET);
            (&[Sheriff, Ghost], spare.min(credits))
        }
        credits @ OPERATOR_BUY.. if tactics.role == SNIPER => (&[Operator, HeavyShield], credits),
        credits if credits >= LIGHT_BUY || me.primary.is_some() => (&[rifle, HeavyShield, LightShield], credits),
        credits => (&[Spectre, Sheriff, HeavyShield, LightShield], credits),
    };

    let mut list = Vec::from_iter(gun_to_drop(ctx, team_buys).filter(|_| tactics.uses_teamwork));
    let mut credits = budget - list.iter().map(|item| item.price(me.agent)).sum::<u32>();
    let mut gun_price = me.primary.or(me.sidearm).map_or(0, |gun| gun.spec().price);
    let mut shield = me.shield;
    for &item in wishes.iter().chain(ABILITY_CHARGES.iter().filter(|_| tactics.uses_teamwork)) {
        let price = item.price(me.agent);
        let may_upgrade = gun_price == 0 || price + UPGRADE_RESERVE <= credits || me.primary.is_none();
        match item.kind() {
            _ if price > credits => continue,
            ItemKind::Gun(_) if price > gun_price && may_upgrade => gun_price = price,
            ItemKind::Shield { points, .. } if points > shield + MIN_SHIELD_GAIN && !list.contains(&HeavyShield) => {
                shield = points;
            }
            ItemKind::Charge(_) => {}
            ItemKind::Gun(_) | ItemKind::Shield { .. } => continue,
        }
        credits -= price;
        list.push(item);
    }
    list.reverse();
    list
}

/// Whether more than half of the team has a primary or can afford a rifle.
fn can_most_of_team_buy(ctx: &SpikeContext) -> bool {
    let has_primary = |seat| match ctx.all_teammates().find(|teammate| teammate.seat == seat) {
        Some(teammate) => teammate.weapon.spec().slot == Slot::Primary,
        None => ctx.me.primary.is_some(),
    };
    let can_buy = |player: &&PlayerScore| has_primary(player.seat) || player.credits >= Some(LIGHT_BUY);
    let team = ctx.view.board.players.iter().filter(|player| !ctx.view.is_enemy(player.seat));
    team.filter(can_buy).count() > TEAM_SIZE / 2
}

/// Buying a gun drops the old one, which is how a rich bot arms a poor teammate. Returns the gun to buy.
fn gun_to_drop(ctx: &SpikeContext, team_buys: bool) -> Option<Item> {
    let me = ctx.me;
    let credits = |teammate: &Body| ctx.view.board.players[teammate.seat].credits.unwrap_or(0);
    let needs_rifle = |body: &&Body| body.weapon.spec().slot != Slot::Primary && credits(body) < RIFLE_PRICE;
    let is_richer_donor = |body: &&Body| body.weapon.spec().price == RIFLE_PRICE && credits(body) > me.credits;
    let is_rifle_needed = ctx.teammates().filter(needs_rifle).count() > ctx.teammates().filter(is_richer_donor).count();
    let drops_rifle = is_rifle_needed && team_buys && me.credits >= MIN_CREDITS_TO_DROP;
    let is_sidearm_needed = ctx.teammates().any(|teammate| teammate.weapon == Weapon::Classic);
    match me.primary? {
        Weapon::Vandal if drops_rifle => Some(Item::Phantom),
        Weapon::Phantom if drops_rifle => Some(Item::Vandal),
        _ => (is_sidearm_needed && me.sidearm != Some(Weapon::Classic)).then_some(Item::Classic),
    }
}
