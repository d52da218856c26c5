//! A team's plan for a round. Each of its bots draws the same plan from a random stream that only they share, as if
//! they had agreed on it during the buy phase.

use super::site::SiteId;
use crate::engine::random;
use crate::shooter::rules::{TEAM_SIZE, Team, seconds};
use rand::RngExt;
use rand::seq::SliceRandom;
use std::ops::Range;

/// A bot's part in the plan: 0 to 4, each once in a team. Even and odd roles defend different sites.
pub type Role = usize;
/// Buys an Operator when it can afford one.
pub const SNIPER: Role = 1;
/// On defence, the roles below this are the two sites' anchors: the last to rotate away.
pub const FIRST_ROTATOR: Role = 2;
/// On attack, the roles from this one on take the second entrance of a split, or make the noise in a fake.
pub const FIRST_OF_SECOND_GROUP: Role = 3;
/// Watches the middle, or the team's back.
pub const LURKER: Role = TEAM_SIZE - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttackStyle {
    /// Run at one entrance.
    Rush,
    /// Gather quietly at one entrance, then go in together.
    Stack,
    /// The same through two entrances.
    Split,
    /// Two make a noise at the other site first.
    Fake,
    /// Spread out and take the orbs, then gather.
    Slow,
}

/// Defenders who push out of their site to look for the attackers.
#[derive(Clone)]
pub struct DefenderPush {
    /// The site's anchor goes too.
    pub with_anchor: bool,
    /// The role of that site's anchor, which says which site they leave.
    pub anchor: Role,
    /// In ticks since the buy phase ended.
    pub during: Range<u32>,
}

pub struct Plan {
    pub style: AttackStyle,
    /// The site to attack, or the one to defend more heavily.
    pub site: SiteId,
    /// Which of the front entrances to use. It wraps round, evenly for two or three.
    pub entrance: usize,
    /// How long a slow round stays spread out.
    pub spread_out_ticks: u32,
    /// A quiet attack does not go in before this, so that defenders cannot time it.
    pub earliest_entry_ticks: u32,
    /// The fifth defender holds the middle, and not a site.
    pub holds_middle: bool,
    pub push: Option<DefenderPush>,
    /// Spend even when the team cannot afford a full buy.
    pub force_buys: bool,
    /// By position in the team.
    pub roles: [Role; TEAM_SIZE],
}

impl Plan {
    pub fn new(seed: u64, team: Team, round: u8) -> Self {
        use AttackStyle::{Fake, Rush, Slow, Split, Stack};
        const WEIGHTED_STYLES: [AttackStyle; 10] = [Rush, Stack, Stack, Split, Split, Split, Fake, Slow, Slow, Slow];
        let mut rng = random::stream(seed, "plan", 2 * usize::from(round) + team);
        let mut roles = std::array::from_fn(|role| role);
        roles.shuffle(&mut rng);
        let push_start = if rng.random_ratio(3, 4) { 0 } else { rng.random_range(seconds(20)..seconds(35)) };
        let push = DefenderPush {
            with_anchor: rng.random_ratio(1, 3),
            anchor: rng.random_range(0..FIRST_ROTATOR),
            during: push_start..push_start + rng.random_range(seconds(15)..seconds(26)),
        };
        Self {
            style: WEIGHTED_STYLES[rng.random_range(0..WEIGHTED_STYLES.len())],
            push: rng.random_ratio(3, 5).then_some(push),
            site: rng.random_range(0..2),
            entrance: rng.random_range(0..6),
            spread_out_ticks: rng.random_range(seconds(18)..seconds(30)),
            earliest_entry_ticks: rng.random_range(seconds(8)..seconds(30)),
            holds_middle: rng.random_ratio(3, 4),
            force_buys: rng.random_ratio(1, 3),
            roles,
        }
    }

    /// The site that a defender starts on.
    pub const fn home_site(&self, role: Role) -> SiteId {
        (self.site + role) % 2
    }
}
