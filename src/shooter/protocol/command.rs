//! Every input to a match, from a person or a bot alike.

use crate::engine::geometry::{Angle, Vec2};
use crate::engine::movement::Steering;
use crate::engine::vec3::Pitch;
use crate::shooter::map::PlaceId;
use crate::shooter::rules::MAX_PITCH;
use crate::shooter::rules::agents::{Agent, Key};
use crate::shooter::rules::economy::Item;
use crate::shooter::rules::weapons::Slot;
use crate::{names, record};

record! {
    /// One tick of intent. It holds no position and no duration.
    pub struct Command {
        yaw: Angle,
        /// Up is positive, and it is limited to 45° each way. Null asks the server to aim up and down.
        pitch: Option<Pitch>,
        /// With `right`, the direction to move in. Its length does not matter.
        forward: i16,
        right: i16,
        walk: bool,
        crouch: bool,
        jump: bool,
        /// The trigger is down. A sidearm or the Operator fires only when the command before had it up.
        fire: bool,
        /// The tick that other bodies were drawn at, which a shot is judged against. Null is now.
        drawn_tick: Option<u32> => drifts(),
        /// How far past `drawn_tick`, in 256ths.
        drawn_part: u8,
        /// The look at the moment of the click. Null is `yaw`.
        click_yaw: Option<Angle>,
        /// Null is `pitch`.
        click_pitch: Option<Pitch>,
        /// How far through this command's step the body was at the click, in 256ths. Null is at its end.
        click_part: Option<u8>,
        zoom: bool,
        /// Held to plant, defuse or take an orb.
        interact: bool,
        reload: bool,
        /// Drops the gun in hand; with the knife out, the spike.
        drop: bool,
        /// Swaps for the gun in `me.pick_up`.
        pick_up: bool,
        equip: Option<Slot>,
        /// Held to see where an ability would land, as things marked `preview`.
        aim: Option<Key>,
        cast: Option<Key>,
        /// How far to throw or place it, in 1/256 unit. Null is where the player looks, or with no pitch as far as it goes.
        reach: Option<u32>,
    }
}

impl Command {
    pub const fn steering(&self) -> Steering {
        let Self { yaw, forward, right, walk, crouch, jump, .. } = *self;
        Steering { yaw, forward, right, walk, crouch, jump }
    }

    /// The same command, looking no further up or down than a player can.
    pub fn with_pitch_limited(self) -> Self {
        let limited = |pitch: Option<Pitch>| pitch.map(|pitch| pitch.clamp(-MAX_PITCH, MAX_PITCH));
        Self { pitch: limited(self.pitch), click_pitch: limited(self.click_pitch), ..self }
    }

    /// Whether any key or button is behind this command. Looking around does not count, and nor does crouching, which
    /// can be left toggled on.
    pub fn is_pressed(&self) -> bool {
        let Self { yaw, pitch, crouch, drawn_tick, drawn_part, reach, .. } = *self;
        *self != Self { yaw, pitch, crouch, drawn_tick, drawn_part, reach, ..Self::default() }
    }
}

names! {
    /// The kinds of callout.
    pub enum CalloutKind { Enemy, Spike, Attack, Fake, Rotate, Retake, Planting, Defusing, Flashing, Save, Ping }
}

/// A one-off action, which is either carried out or refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Buy(Item),
    Sell(Item),
    /// Swap agents with the teammate who has this one.
    SelectAgent(Agent),
    Ping(Vec2),
    Callout {
        call: CalloutKind,
        place: PlaceId,
        count: u8,
    },
}

names! {
    /// Why a request was not carried out.
    pub enum Refusal {
        NotBuyPhase, TooExpensive, AlreadyOwned, NotBoughtThisPhase, AgentTaken, UnknownPlace,
        NoSeat, NotDead, NobodyToWatch, NotABot, RoundOver,
        TooFast, LongChat, BadName, NameTaken,
        NotARoom, NotTheMaker, TeamFull, UnknownMap, NobodyToRemove, AfterThisRound,
        AudienceChanged, NotPublic, NotATeammate, VoteInProgress, VoteCooldown, TooFewVoters, NoBallot,
        NotInThisMode,
        NotInLobby, TeamsLocked, UnknownMember, MemberAway, UnknownTeam, BadTeamName, BadTeamSize, BadOptions,
        BenchEmpty, TooManyBans, CannotPause, TooManyListed, BadDelay,
        NoLesson, NotWhileDead,
        MapNotPublished, MapNotForMode, MapNotPlayable, MapUnavailable,
    }
}

impl Refusal {
    pub const fn explanation(self) -> &'static str {
        match self {
            Self::NotBuyPhase => "That is only possible during the buy phase.",
            Self::TooExpensive => "You do not have enough credits.",
            Self::AlreadyOwned => "You already have that.",
            Self::NotBoughtThisPhase => "Only what you bought this phase can be sold.",
            Self::AgentTaken => "Another person on your team is playing that agent.",
            Self::UnknownPlace => "This map has no such place.",
            Self::NoSeat => "You need a seat for that.",
            Self::NotDead => "That is only possible while you are dead.",
            Self::NobodyToWatch => "You can watch only a living teammate.",
            Self::NotABot => "You can take over only a living bot on your team.",
            Self::RoundOver => "The round is over.",
            Self::TooFast => "That is too many in a row. Wait a moment.",
            Self::LongChat => "A line of chat can be up to 200 characters.",
            Self::BadName => "A name is up to 16 letters, digits, emoji, spaces, dots, dashes or underscores.",
            Self::NameTaken => "That name is too like another in this match.",
            Self::AudienceChanged => "Your seat changed, so that line was not sent.",
            Self::NotPublic => "In a private room, the host kicks players.",
            Self::NotATeammate => "You can call a vote only on another person on your team.",
            Self::VoteInProgress => "Another vote is in progress.",
            Self::VoteCooldown => "You can call one vote every three minutes.",
            Self::TooFewVoters => "A kick takes two votes, and nobody else is here to give the second.",
            Self::NoBallot => "You have no vote to cast.",
            Self::NoLesson => "The lesson is not under way.",
            Self::NotWhileDead => "Wait until you have respawned.",
            Self::NotInThisMode => "That is not part of this game mode.",
            Self::NotARoom => "That is only possible in a private room.",
            Self::NotTheMaker => "Only the room's host can do that.",
            Self::AfterThisRound => "You will change team when this round ends.",
            Self::TeamFull => "That team has no free seat.",
            Self::UnknownMap => "There is no map of that name.",
            Self::MapNotPublished => "This server has no map at that link. Its author may have deleted it.",
            Self::MapNotForMode => "That map was made for another mode. Change the mode first.",
            Self::MapNotPlayable => "That map no longer passes this server's checks. Open its page, and edit a copy.",
            Self::MapUnavailable => "The server is too busy to load that map. Try again in a moment.",
            Self::NobodyToRemove => "No other person has that seat.",
            Self::NotInLobby => "That is only possible in the room's lobby.",
            Self::TeamsLocked => "The host has locked the teams.",
            Self::UnknownMember => "That person is no longer in the room.",
            Self::MemberAway => "That person is not connected.",
            Self::UnknownTeam => "This room has no such team.",
            Self::BadTeamName => "A team's name is up to 20 characters, and not the same as the other team's.",
            Self::BadTeamSize => "A team's size is from 1 to 5.",
            Self::TooManyListed => "No more rooms can be listed now: the limit is 50, and 3 from one address.",
            Self::BadDelay => "An observer's delay must be from 0 to 120 seconds.",
            Self::BadOptions => "A room has no such option, or it cannot have that value.",
            Self::BenchEmpty => "Nobody on the bench is waiting to play.",
            Self::TooManyBans => "A room can have 100 bans. Lift one first, or kick without a ban.",
            Self::CannotPause => "Only a spike match that is under way can be paused.",
        }
    }
}
