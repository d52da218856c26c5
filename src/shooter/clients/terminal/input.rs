//! Handling keyboard and mouse events.

use super::app::{App, Panel};
use super::chat::Draft;
use super::controls::InputAction;
use super::keymap::{action_of, agent_initial, shop_key, unshifted};
use crate::shooter::protocol::{Audience, ClientMessage, Control};
use crate::shooter::rules::agents::Agent;
use crate::shooter::rules::economy::ItemKind;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

impl App {
    pub fn handle(&mut self, event: Event) {
        match (event, &mut self.panel) {
            (Event::Key(key), _) if key.is_release() => self.controls.release(action_of(unshifted(key).0)),
            // Ctrl with Alt is how some keyboards report AltGr.
            (Event::Key(key), _) if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL => {
                self.has_quit |= matches!(unshifted(key).0, KeyCode::Char('c' | 'd'));
            }
            (Event::Key(key), None) => self.press(key),
            (Event::Key(key), Some(_)) => self.press_in_panel(key),
            (Event::Mouse(mouse), None) => self.point(mouse),
            (Event::Paste(text), Some(Panel::Chat(draft))) => draft.insert(text.chars()),
            (Event::FocusLost, _) => self.controls.release_all(),
            _ => {}
        }
    }

    fn open(&mut self, panel: Panel) {
        self.controls.release_all();
        self.panel = Some(panel);
    }

    /// With no `text`, the draft starts with the last line that was not sent.
    fn open_chat(&mut self, wanted: Audience, text: Option<&str>) {
        let text = text.map(str::to_owned).or_else(|| self.outbox.returned.take()).unwrap_or_default();
        self.open(Panel::Chat(Draft { to: self.game.audience(wanted), team: self.game.own_team(), text }));
    }

    fn press(&mut self, key: KeyEvent) {
        let (code, shifted) = unshifted(key);
        let can_vote = self.game.vote.as_ref().is_some_and(|vote| vote.can_vote);
        match code {
            KeyCode::F(number @ (1 | 2)) if can_vote => self.requests.push(ClientMessage::Vote { yes: number == 1 }),
            KeyCode::Char('h' | '?') | KeyCode::F(1) => self.open(Panel::Help),
            KeyCode::Char('y') => self.open_chat(Audience::Team, None),
            KeyCode::Char('u') => self.open_chat(Audience::All, None),
            KeyCode::Char('/') => self.open_chat(Audience::Team, Some("/")),
            KeyCode::Char('b') if self.may_shop() => self.open(Panel::Shop),
            KeyCode::Char('b') => self.game.show_status("The shop is open only in the buy phase."),
            KeyCode::Char('m') => self.shows_whole_map ^= true,
            KeyCode::Char('v') => self.ping(),
            KeyCode::Char('q') if self.game.seat.is_none() => self.has_quit = true,
            KeyCode::Tab => self.shows_scores ^= true,
            KeyCode::Enter if (self.may_shop() && self.game.mode.is_spike()) || self.game.is_in_lobby() => {
                let ready = self.game.scene().is_some_and(|scene| !scene.link.ready);
                self.requests.push(ClientMessage::Ready { ready });
            }
            KeyCode::Esc if self.shows_scores => self.shows_scores = false,
            KeyCode::Esc if self.controls.aiming().is_some() => self.controls.release_all(),
            KeyCode::Esc => self.open(Panel::Leave),
            _ => action_of(code).into_iter().for_each(|action| self.perform(action, shifted)),
        }
    }

    fn perform(&mut self, action: InputAction, shifted: bool) {
        let Some(scene) = self.game.scene() else { return };
        match (scene.link.control, action) {
            (Control::Dead, InputAction::Fire) if scene.link.can_take_over => {
                self.requests.push(ClientMessage::TakeOver)
            }
            (Control::Dead, InputAction::Turn { .. }) if self.game.mode.is_spike() => {
                self.requests.push(ClientMessage::Watch { seat: None })
            }
            (Control::Dead, _) => {}
            _ => {
                if let Err(why) = self.controls.press(action, shifted, scene) {
                    self.game.show_status(why);
                }
            }
        }
    }

    fn ping(&mut self) {
        let spot = self.game.scene().map(|scene| self.controls.aimed_spot(scene, self.camera));
        self.requests.extend(spot.map(|spot| ClientMessage::Ping { x: spot.x, y: spot.y }));
    }

    fn point(&mut self, MouseEvent { kind, column, row, .. }: MouseEvent) {
        self.controls.point(Position::new(column, row));
        match kind {
            MouseEventKind::Down(MouseButton::Left) => {
                self.perform(InputAction::Fire, false);
                self.controls.hold_trigger(true);
            }
            MouseEventKind::Up(MouseButton::Left) => self.controls.hold_trigger(false),
            MouseEventKind::Down(MouseButton::Right) => self.perform(InputAction::Zoom, false),
            MouseEventKind::Down(MouseButton::Middle) => self.ping(),
            _ => {}
        }
    }

    fn press_in_panel(&mut self, key: KeyEvent) {
        let (code, shifted) = unshifted(key);
        match (self.panel.take(), code) {
            (_, KeyCode::Esc) | (Some(Panel::Shop), KeyCode::Char('b')) => {}
            (Some(Panel::Leave), KeyCode::Char('q' | 'y')) => self.has_quit = true,
            (Some(Panel::Chat(draft)), KeyCode::Enter) => self.submit(draft),
            (Some(Panel::Chat(mut draft)), _) => {
                if code == KeyCode::Backspace {
                    draft.backspace();
                }
                draft.insert(key.code.as_char().into_iter());
                self.panel = Some(Panel::Chat(draft));
            }
            // The fight goes on while a deathmatch gun is chosen, so any key closes the list.
            (Some(Panel::Shop), _) if !self.game.mode.is_spike() => {
                self.requests.extend(code.as_char().and_then(|letter| self.shop_request(letter, false)));
            }
            (Some(Panel::Shop), KeyCode::Enter) => self.requests.push(ClientMessage::Ready { ready: true }),
            (Some(Panel::Shop), _) => {
                self.requests.extend(code.as_char().and_then(|letter| self.shop_request(letter, shifted)));
                self.panel = Some(Panel::Shop);
            }
            (Some(Panel::Help | Panel::Leave) | None, _) => {}
        }
    }

    /// What a key asks for in the shop.
    fn shop_request(&self, letter: char, shifted: bool) -> Option<ClientMessage> {
        if let Some(&agent) =
            Agent::ALL.iter().find(|&&agent| shifted && agent_initial(agent).eq_ignore_ascii_case(&letter))
        {
            return Some(ClientMessage::Agent { agent });
        }
        let offer = self.game.scene()?.view.shop.iter().find(|offer| shop_key(offer.item) == letter)?;
        // A second press buys a second charge, so those are sold with Shift.
        let sells = if let ItemKind::Charge(_) = offer.item.kind() { shifted } else { offer.sellable };
        Some(if sells { ClientMessage::Sell { item: offer.item } } else { ClientMessage::Buy { item: offer.item } })
    }
}
