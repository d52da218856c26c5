//! A team's plan for a round. Its five bots each draw the same one from a stream that only they share, as if they
//! had talked it over in the pen.

use crate::engine::random;
use crate::shooter::rules::{Seat, TEAM_SIZE, seconds, team_of};
use rand::RngExt;
use rand::seq::SliceRandom;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Run at one door.
    Rush,
    /// Gather quietly at one door, then go together.
    Stack,
    /// The same through two doors.
    Split,
    /// Two make a noise at the other site first.
    Fake,
    /// Spread out and take the orbs, then gather.
    Slow,
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub style: Style,
    /// The site to attack, or the one to defend more heavily.
    pub site: usize,
    pub door: usize,
    /// How long a slow round stays spread out.
    pub patience: u32,
    /// The defenders' fifth holds the middle, and does not stack a site.
    pub holds_middle: bool,
    /// With middling credits, spend them.
    pub forces: bool,
    roles: [usize; TEAM_SIZE],
}

impl Plan {
    pub fn draw(seed: u64, seat: Seat, round: u8) -> Self {
        use Style::{Fake, Rush, Slow, Split, Stack};
        const STYLES: [Style; 10] = [Rush, Rush, Stack, Stack, Split, Split, Split, Fake, Slow, Slow];
        let mut rolls = random::stream(seed, "plan", 2 * usize::from(round) + team_of(seat));
        let mut roles = std::array::from_fn(|role| role);
        roles.shuffle(&mut rolls);
        Self {
            style: STYLES[rolls.random_range(0..STYLES.len())],
            site: rolls.random_range(0..2),
            door: rolls.random_range(0..2),
            patience: rolls.random_range(seconds(16)..seconds(25)),
            holds_middle: rolls.random_ratio(3, 4),
            forces: rolls.random_ratio(1, 3),
            roles,
        }
    }

    /// 0 to 4, each once in a team.
    pub const fn role(&self, seat: Seat) -> usize {
        self.roles[seat % TEAM_SIZE]
    }
}
