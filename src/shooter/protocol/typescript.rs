//! Generates the page's types for the JSON messages.

use super::observer::ObserverMessage;
use super::{ClientMessage, ServerMessage};
use crate::shooter::rules::agents::Key;
use crate::shooter::rules::round::RoundEndReason;
use crate::typescript::Declarations;

#[test]
fn the_committed_message_types_are_current() {
    let declarations =
        Declarations::default().with::<ServerMessage>().with::<ClientMessage>().with::<ObserverMessage>();
    // The page needs these too, though ts-rs finds no message that mentions them.
    let declarations = declarations.with::<Key>().with::<RoundEndReason>();
    declarations.assert_committed("static/shooter/net/messages.d.ts");
}
