//! Which key stands for which action, item and agent. `draw/help.rs` and `docs/terminal.md` list them.

use super::controls::{Direction, InputAction};
use crate::shooter::rules::agents::{Agent, Key};
use crate::shooter::rules::economy::{Item, ItemKind};
use crate::shooter::rules::weapons::Slot;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

/// For guns and shields, in the order of [`Item`].
const SHOP_KEYS: &[u8] = b"1234567890-=";

pub fn shop_key(item: Item) -> char {
    match item.kind() {
        ItemKind::Charge(key) => key.to_string().remove(0),
        _ => SHOP_KEYS[item as usize].into(),
    }
}

/// It chooses the agent in the shop, and stands for an enemy on the map.
pub fn agent_initial(agent: Agent) -> char {
    format!("{agent:?}").remove(0)
}

pub fn action_of(code: KeyCode) -> Option<InputAction> {
    Some(match code {
        KeyCode::Char('w') => InputAction::Move(Direction::North),
        KeyCode::Char('a') => InputAction::Move(Direction::West),
        KeyCode::Char('s') => InputAction::Move(Direction::South),
        KeyCode::Char('d') => InputAction::Move(Direction::East),
        KeyCode::Left | KeyCode::Char('j') => InputAction::Turn { clockwise: false },
        KeyCode::Right | KeyCode::Char('l') => InputAction::Turn { clockwise: true },
        KeyCode::Up | KeyCode::Char('i') => InputAction::TargetNearest,
        KeyCode::Down | KeyCode::Char('k') => InputAction::Stop,
        KeyCode::Char(' ') => InputAction::Fire,
        KeyCode::Char('z') => InputAction::Zoom,
        KeyCode::Char('r') => InputAction::Reload,
        KeyCode::Char('f') => InputAction::Interact,
        KeyCode::Char('g') => InputAction::Drop,
        KeyCode::Char('t') => InputAction::PickUp,
        KeyCode::Char('1') => InputAction::Equip(Slot::Primary),
        KeyCode::Char('2') => InputAction::Equip(Slot::Sidearm),
        KeyCode::Char('3') => InputAction::Equip(Slot::Knife),
        KeyCode::Char('c') => InputAction::Cast(Key::C),
        KeyCode::Char('q') => InputAction::Cast(Key::Q),
        KeyCode::Char('e') => InputAction::Cast(Key::E),
        KeyCode::Char('x') => InputAction::Cast(Key::X),
        _ => return None,
    })
}

/// The key as if neither Shift nor Caps Lock were on, and whether one was.
pub fn unshifted(key: KeyEvent) -> (KeyCode, bool) {
    match key.code {
        KeyCode::Char(letter) if letter.is_ascii_uppercase() => (KeyCode::Char(letter.to_ascii_lowercase()), true),
        code => (code, key.modifiers.contains(KeyModifiers::SHIFT)),
    }
}
