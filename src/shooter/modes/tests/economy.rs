//! Credits and the shop.

use super::scenario::*;

fn rich() -> Match {
    let mut game = in_buy_phase();
    game.spike_mode_mut().wallets[0].credits = 9000;
    game
}

#[test]
fn losses_pay_more_by_streak_and_credits_are_capped() {
    let mut game = in_buy_phase();
    let pay = [0, 0, 0, 0, 1, 0].map(|winner| {
        game.spike_mode_mut().wallets[5].credits = 0;
        game.win_round(winner).me(5).credits
    });
    assert_eq!(pay, [1900, 2400, 2900, 2900, 3000, 1900]);
    assert_eq!(game.me(0).credits, 9000);
}

#[test]
fn a_kill_pays_200_and_a_plant_300_to_each_attacker() {
    assert_eq!(duel(Weapon::Sheriff, metres(5)).press(ATTACKER, FIRE).me(ATTACKER).credits, 1000);
    assert_eq!([0, 4, 5].map(|seat| planted().me(seat).credits), [1100, 1100, 800]);
}

#[test]
fn a_buy_is_refused_with_its_reason() {
    let mut game = in_buy_phase();
    assert_eq!(game.order(0, Order::Buy(Item::Vandal)), Err(Refusal::TooExpensive));
    assert_eq!(game.order(0, Order::Buy(Item::Classic)), Err(Refusal::AlreadyOwned));
    assert_eq!(game.order(0, Order::Sell(Item::Classic)), Err(Refusal::NotBoughtThisPhase));
    assert_eq!(game.wait_for(Phase::Live).order(0, Order::Buy(Item::Ghost)), Err(Refusal::NotBuyPhase));
    assert_eq!(game.me(0).credits, 800);
}

#[test]
fn what_was_bought_this_phase_is_sold_back_or_traded_in_whole() {
    let mut game = rich();
    for item in [
        Item::Spectre,
        Item::Vandal,
        Item::Sheriff,
        Item::LightShield,
        Item::HeavyShield,
        Item::AbilityQ,
        Item::AbilityQ,
    ] {
        game.order(0, Order::Buy(item)).unwrap();
    }
    assert_eq!(game.order(0, Order::Buy(Item::AbilityQ)), Err(Refusal::AlreadyOwned));
    assert_eq!((game.me(0).credits, game.me(0).shield), (9000 - 2900 - 800 - 1000 - 500, 50));
    for item in [Item::Vandal, Item::Sheriff, Item::HeavyShield, Item::AbilityQ, Item::AbilityQ] {
        game.order(0, Order::Sell(item)).unwrap();
    }
    let me = game.me(0);
    assert_eq!((me.credits, me.shield, me.primary, me.weapon), (9000, 0, None, Weapon::Classic));
}

#[test]
fn a_gun_that_has_left_the_hand_cannot_be_sold() {
    let mut game = rich();
    game.order(0, Order::Buy(Item::Vandal)).unwrap();
    game.press(0, |command| Command { drop: true, yaw: 0, ..command }).wait(1);
    let holder = (0..5).find(|&seat| game.me(seat).primary == Some(Weapon::Vandal)).unwrap();
    assert_eq!(game.order(holder, Order::Sell(Item::Vandal)), Err(Refusal::NotBoughtThisPhase));
}

#[test]
fn free_guns_cannot_cover_the_map() {
    let mut game = in_buy_phase();
    for _ in 0..50 {
        game.press(0, |command| Command { drop: true, yaw: HALF_TURN, ..command })
            .order(0, Order::Buy(Item::Classic))
            .unwrap();
    }
    assert_eq!(game.count(0, EntityKind::Gun), 6);
}

#[test]
fn survivors_keep_guns_and_shields_but_not_charges() {
    let mut game = rich();
    game.spike_mode_mut().wallets[5].credits = 9000;
    for (seat, item) in
        [0, 5].into_iter().flat_map(|seat| [Item::Vandal, Item::HeavyShield, Item::AbilityC].map(|item| (seat, item)))
    {
        game.order(seat, Order::Buy(item)).unwrap();
    }
    game.win_round(0);
    let kept = |seat| (game.me(seat).weapon, game.me(seat).shield, game.world.players[seat].kit.charges(Key::C));
    assert_eq!([0, 5].map(kept), [(Weapon::Vandal, 50, 0), (Weapon::Classic, 0, 0)]);
    assert_eq!(game.order(0, Order::Sell(Item::Vandal)), Err(Refusal::NotBoughtThisPhase));
}

#[test]
fn half_time_resets_credits_guns_shields_streaks_and_ult_points() {
    let mut game = in_buy_phase();
    (0..11).for_each(|_| _ = game.win_round(0));
    game.order(0, Order::Buy(Item::Operator)).and(game.order(0, Order::Buy(Item::HeavyShield))).unwrap();
    game.world.players[0].kit.add_charge(Key::X);
    let me = game.win_round(0).me(0);
    assert_eq!((me.credits, me.primary, me.shield, game.world.players[0].kit.charges(Key::X)), (800, None, 0, 0));
    assert_eq!((game.spike_mode().round.clock, game.spike_mode().scores[1].losses_in_a_row), (seconds(25), 0));
}

#[test]
fn swapping_agents_refunds_both_players_charges() {
    let mut game = in_buy_phase();
    game.order(0, Order::Buy(Item::AbilityC)).and(game.order(3, Order::Buy(Item::AbilityC))).unwrap();
    game.order(0, Order::SelectAgent(Agent::Mender)).unwrap();
    assert_eq!(
        [0, 3].map(|seat| (game.me(seat).agent, game.me(seat).credits)),
        [(Agent::Mender, 800), (Agent::Ember, 800)]
    );
    assert_eq!(game.wait_for(Phase::Live).order(0, Order::SelectAgent(Agent::Rook)), Err(Refusal::NotBuyPhase));
}

#[test]
fn swapping_to_a_cheaper_ult_and_back_loses_no_point() {
    let mut game = in_buy_phase();
    (0..7).for_each(|_| game.world.players[1].kit.add_charge(Key::X));
    game.order(1, Order::SelectAgent(Agent::Ember)).and(game.order(1, Order::SelectAgent(Agent::Veil))).unwrap();
    assert!(game.world.players[1].kit.is_ready(Key::X));
}

#[test]
fn every_gun_is_for_sale() {
    let bought = Item::ALL.iter().filter_map(|&item| {
        let mut game = rich();
        game.world.players[0].inventory.take(Slot::Sidearm);
        game.order(0, Order::Buy(item)).unwrap();
        Some(game.me(0).weapon).filter(|&weapon| weapon != Weapon::Knife)
    });
    assert_eq!(bought.collect::<Vec<_>>(), Weapon::ALL[1..]);
}
