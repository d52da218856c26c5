//! The buy menu: one key a line.

use super::widgets::{hints, panel};
use crate::shooter::clients::terminal::keymap::shop_key;
use crate::shooter::clients::terminal::palette::{FRIEND, MUTED};
use crate::shooter::clients::terminal::scene::Scene;
use crate::shooter::protocol::view::ShopOffer;
use crate::shooter::rules::agents::Agent;
use crate::shooter::rules::economy::ItemKind;
use crate::shooter::rules::mode::Mode;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

pub fn draw(mode: Mode, scene: &Scene, area: Rect, buffer: &mut Buffer) {
    let me = &scene.view.me;
    let mut lines: Vec<Line> = scene.view.shop.iter().map(|offer| line(offer, scene)).collect();
    if !mode.is_spike() {
        return panel("A gun for your next life", lines, area, buffer);
    }
    let agents = Agent::ALL.iter().map(|agent| {
        let name = format!("{agent:?}");
        format!("{{{}}}{}", &name[..1], &name[1..])
    });
    lines.extend([
        Line::default(),
        hints("The same key sells back what is marked ✓; {C} and {Q} sell a charge.").fg(MUTED),
        hints(&format!("A capital changes agent: {}.", agents.collect::<Vec<_>>().join(", "))).fg(MUTED),
    ]);
    panel(&format!("Buy · {:?} · ${}", me.agent, me.credits), lines, area, buffer);
}

fn line(offer: &ShopOffer, scene: &Scene) -> Line<'static> {
    let (name, about) = match offer.item.kind() {
        ItemKind::Gun(gun) => {
            let spec = gun.spec();
            let [head, body, _] = spec.falloff[0].damage;
            let action = if spec.automatic { "automatic" } else { "single shots" };
            (spec.name, format!("{head:3} head, {body:3} body, {:2} rounds, {action}", spec.magazine))
        }
        ItemKind::Shield { points, .. } => ("Shield", format!("Absorbs {points} damage")),
        ItemKind::Charge(key) => {
            let spec = scene.view.me.agent.ability(key).spec();
            (spec.name, spec.summary.to_owned())
        }
    };
    let (key, owned) = (shop_key(offer.item), if offer.owned { '✓' } else { ' ' });
    let price = if offer.price == 0 { "free".to_owned() } else { offer.price.to_string() };
    let line = hints(&format!("{{{key}}} {owned} {name:9}{price:>5}  {about}"));
    match offer.refusal {
        _ if offer.owned => line.fg(FRIEND),
        Some(_) => line.fg(MUTED).dim(),
        None => line,
    }
}
