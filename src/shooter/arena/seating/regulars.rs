//! A room remembers the teams of people who have left, so that a group finds its teams as they were, even weeks later.
//! No seat is held for them.

use crate::engine::hex_id::HexId;
use crate::shooter::rules::Team;
use serde::{Deserialize, Serialize};

/// Beyond this, whoever left first is forgotten.
const MAX_REGULARS: usize = 50;

/// In the order in which they left. It is stored as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Regulars(Vec<Regular>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Regular {
    player: HexId,
    team: Team,
}

impl Regulars {
    pub fn is_possible(&self) -> bool {
        self.0.len() <= MAX_REGULARS && self.0.iter().all(|regular| regular.team < 2)
    }

    pub fn team_of(&self, player: Option<u128>) -> Option<Team> {
        self.0.iter().find(|regular| Some(regular.player.0) == player).map(|regular| regular.team)
    }

    pub fn remember(&mut self, player: u128, team: Team) {
        self.forget(Some(player));
        if self.0.len() == MAX_REGULARS {
            self.0.remove(0);
        }
        self.0.push(Regular { player: HexId(player), team });
    }

    pub fn forget(&mut self, player: Option<u128>) {
        self.0.retain(|regular| Some(regular.player.0) != player);
    }

    pub fn swap_teams(&mut self) {
        self.0.iter_mut().for_each(|regular| regular.team = 1 - regular.team);
    }
}
