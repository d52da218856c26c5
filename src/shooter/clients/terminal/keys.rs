//! Which key does what. `draw/help.rs` and `docs/terminal.md` list them.

use super::app::{App, Panel};
use super::chat::Draft;
use super::controls::{Act, Way};
use crate::shooter::protocol::{Audience, Control, Request};
use crate::shooter::rules::agents::{Agent, Key};
use crate::shooter::rules::economy::{Goods, Item};
use crate::shooter::rules::weapons::Slot;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

/// For guns and shields, in the order of [`Item`].
const SHOP_KEYS: &[u8] = b"1234567890-=";

pub fn shop_key(item: Item) -> char {
    match item.goods() {
        Goods::Charge(key) => key.to_string().remove(0),
        _ => SHOP_KEYS[item as usize].into(),
    }
}

/// It chooses the agent in the shop, and stands for an enemy on the map.
pub fn initial(agent: Agent) -> char {
    format!("{agent:?}").remove(0)
}

fn act_of(code: KeyCode) -> Option<Act> {
    Some(match code {
        KeyCode::Char('w') => Act::Move(Way::North),
        KeyCode::Char('a') => Act::Move(Way::West),
        KeyCode::Char('s') => Act::Move(Way::South),
        KeyCode::Char('d') => Act::Move(Way::East),
        KeyCode::Left | KeyCode::Char('j') => Act::Turn { clockwise: false },
        KeyCode::Right | KeyCode::Char('l') => Act::Turn { clockwise: true },
        KeyCode::Up | KeyCode::Char('i') => Act::Seek,
        KeyCode::Down | KeyCode::Char('k') => Act::Stop,
        KeyCode::Char(' ') => Act::Fire,
        KeyCode::Char('z') => Act::Zoom,
        KeyCode::Char('r') => Act::Reload,
        KeyCode::Char('f') => Act::Interact,
        KeyCode::Char('g') => Act::Drop,
        KeyCode::Char('t') => Act::PickUp,
        KeyCode::Char('1') => Act::Equip(Slot::Primary),
        KeyCode::Char('2') => Act::Equip(Slot::Sidearm),
        KeyCode::Char('3') => Act::Equip(Slot::Knife),
        KeyCode::Char('c') => Act::Cast(Key::C),
        KeyCode::Char('q') => Act::Cast(Key::Q),
        KeyCode::Char('e') => Act::Cast(Key::E),
        KeyCode::Char('x') => Act::Cast(Key::X),
        _ => return None,
    })
}

/// The key as if neither Shift nor Caps Lock were on, and whether one was.
fn unshifted(key: KeyEvent) -> (KeyCode, bool) {
    match key.code {
        KeyCode::Char(letter) if letter.is_ascii_uppercase() => (KeyCode::Char(letter.to_ascii_lowercase()), true),
        code => (code, key.modifiers.contains(KeyModifiers::SHIFT)),
    }
}

impl App {
    pub fn handle(&mut self, event: Event) {
        match (event, &mut self.panel) {
            (Event::Key(key), _) if key.is_release() => self.controls.release(act_of(unshifted(key).0)),
            // Ctrl with Alt is how some keyboards report AltGr.
            (Event::Key(key), _) if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL => {
                self.has_quit |= matches!(unshifted(key).0, KeyCode::Char('c' | 'd'));
            }
            (Event::Key(key), None) => self.press(key),
            (Event::Key(key), Some(_)) => self.press_in_panel(key),
            (Event::Mouse(mouse), None) => self.point(mouse),
            (Event::Paste(text), Some(Panel::Chat(draft))) => draft.type_in(text.chars()),
            (Event::FocusLost, _) => self.controls.let_go(),
            _ => {}
        }
    }

    fn open(&mut self, panel: Panel) {
        self.controls.let_go();
        self.panel = Some(panel);
    }

    fn press(&mut self, key: KeyEvent) {
        let (code, shifted) = unshifted(key);
        let chat = |to, text: &str| Panel::Chat(Draft { to, text: text.to_owned() });
        match code {
            KeyCode::Char('h' | '?') | KeyCode::F(1) => self.open(Panel::Help),
            KeyCode::Char('y') => self.open(chat(Audience::Team, "")),
            KeyCode::Char('u') => self.open(chat(Audience::All, "")),
            KeyCode::Char('/') => self.open(chat(Audience::Team, "/")),
            KeyCode::Char('b') if self.may_shop() => self.open(Panel::Shop),
            KeyCode::Char('b') => self.game.remark("The shop is open only in the buy phase."),
            KeyCode::Char('m') => self.shows_whole_map ^= true,
            KeyCode::Char('v') => self.ping(),
            KeyCode::Char('q') if self.game.seat.is_none() => self.has_quit = true,
            KeyCode::Tab => self.shows_scores ^= true,
            KeyCode::Enter if self.may_shop() => {
                let ready = self.game.scene().is_some_and(|scene| !scene.link.ready);
                self.requests.push(Request::Ready { ready });
            }
            KeyCode::Esc if self.shows_scores => self.shows_scores = false,
            KeyCode::Esc if self.controls.aiming().is_some() => self.controls.let_go(),
            KeyCode::Esc => self.open(Panel::Leave),
            _ => act_of(code).into_iter().for_each(|act| self.act(act, shifted)),
        }
    }

    fn act(&mut self, act: Act, shifted: bool) {
        let Some(scene) = self.game.scene() else { return };
        match (scene.link.control, act) {
            (Control::Dead, Act::Fire) if scene.link.can_take_over => self.requests.push(Request::TakeOver),
            (Control::Dead, Act::Turn { .. }) => self.requests.push(Request::Watch { seat: None }),
            (Control::Dead, _) => {}
            _ => {
                if let Err(why) = self.controls.press(act, shifted, scene) {
                    self.game.remark(why);
                }
            }
        }
    }

    fn ping(&mut self) {
        let spot = self.game.scene().map(|scene| self.controls.aimed_spot(scene, self.camera));
        self.requests.extend(spot.map(|spot| Request::Ping { x: spot.x, y: spot.y }));
    }

    fn point(&mut self, MouseEvent { kind, column, row, .. }: MouseEvent) {
        self.controls.point(Position::new(column, row));
        match kind {
            MouseEventKind::Down(MouseButton::Left) => {
                self.act(Act::Fire, false);
                self.controls.hold_trigger(true);
            }
            MouseEventKind::Up(MouseButton::Left) => self.controls.hold_trigger(false),
            MouseEventKind::Down(MouseButton::Right) => self.act(Act::Zoom, false),
            MouseEventKind::Down(MouseButton::Middle) => self.ping(),
            _ => {}
        }
    }

    fn press_in_panel(&mut self, key: KeyEvent) {
        let (code, shifted) = unshifted(key);
        match (self.panel.take(), code) {
            (_, KeyCode::Esc) | (Some(Panel::Shop), KeyCode::Char('b')) => {}
            (Some(Panel::Leave), KeyCode::Char('q' | 'y')) => self.has_quit = true,
            (Some(Panel::Chat(draft)), KeyCode::Enter) => self.send(draft),
            (Some(Panel::Chat(mut draft)), _) => {
                if code == KeyCode::Backspace {
                    draft.text.pop();
                }
                draft.type_in(key.code.as_char().into_iter());
                self.panel = Some(Panel::Chat(draft));
            }
            (Some(Panel::Shop), KeyCode::Enter) => self.requests.push(Request::Ready { ready: true }),
            (Some(Panel::Shop), _) => {
                self.requests.extend(code.as_char().and_then(|letter| self.errand(letter, shifted)));
                self.panel = Some(Panel::Shop);
            }
            (Some(Panel::Help | Panel::Leave) | None, _) => {}
        }
    }

    /// What a key asks for in the shop.
    fn errand(&self, letter: char, shifted: bool) -> Option<Request> {
        if let Some(&agent) = Agent::ALL.iter().find(|&&agent| shifted && initial(agent).eq_ignore_ascii_case(&letter))
        {
            return Some(Request::Agent { agent });
        }
        let offer = self.game.scene()?.view.shop.iter().find(|offer| shop_key(offer.item) == letter)?;
        // A second press buys a second charge, so those are sold with Shift.
        let sells = if let Goods::Charge(_) = offer.item.goods() { shifted } else { offer.sellable };
        Some(if sells { Request::Sell { item: offer.item } } else { Request::Buy { item: offer.item } })
    }
}
