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

/// Defenders who leave their site to look for the attackers.
#[derive(Clone, Copy)]
pub struct Sortie {
    /// Both of a site's holders go, and not just one.
    pub in_a_pair: bool,
    /// Which of the two sites they are from, counting from the plan's.
    pub site: usize,
    /// Since the gates opened.
    pub from: u32,
    pub until: u32,
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub style: Style,
    /// The site to attack, or the one to defend more heavily.
    pub site: usize,
    pub door: usize,
    /// How long a slow round stays spread out.
    pub patience: u32,
    /// A quiet attack does not go in before this, so that defenders cannot time it.
    pub lull: u32,
    /// The defenders' fifth holds the middle, and does not stack a site.
    pub holds_middle: bool,
    pub sortie: Option<Sortie>,
    /// With middling credits, spend them.
    pub forces: bool,
    roles: [usize; TEAM_SIZE],
}

impl Plan {
    pub fn draw(seed: u64, seat: Seat, round: u8) -> Self {
        use Style::{Fake, Rush, Slow, Split, Stack};
        const STYLES: [Style; 10] = [Rush, Stack, Stack, Split, Split, Split, Fake, Slow, Slow, Slow];
        let mut rolls = random::stream(seed, "plan", 2 * usize::from(round) + team_of(seat));
        let mut roles = std::array::from_fn(|role| role);
        roles.shuffle(&mut rolls);
        let from = if rolls.random_ratio(3, 4) { 0 } else { rolls.random_range(seconds(20)..seconds(35)) };
        let sortie = Sortie {
            in_a_pair: rolls.random_ratio(1, 3),
            site: rolls.random_range(0..2),
            from,
            until: from + rolls.random_range(seconds(15)..seconds(26)),
        };
        Self {
            style: STYLES[rolls.random_range(0..STYLES.len())],
            sortie: rolls.random_ratio(3, 5).then_some(sortie),
            site: rolls.random_range(0..2),
            door: rolls.random_range(0..2),
            patience: rolls.random_range(seconds(18)..seconds(30)),
            lull: rolls.random_range(seconds(8)..seconds(30)),
            holds_middle: rolls.random_ratio(3, 4),
            forces: rolls.random_ratio(1, 3),
            roles,
        }
    }

    /// The site that a defender starts on.
    pub const fn home(&self, role: usize) -> usize {
        (self.site + role) % 2
    }

    /// 0 to 4, each once in a team.
    pub const fn role(&self, seat: Seat) -> usize {
        self.roles[seat % TEAM_SIZE]
    }
}
