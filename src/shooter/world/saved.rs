//! What a player keeps from one life to the next, in the form that a checkpoint stores.

use super::{Gun, Kit, Player, PlayerStats, World};
use crate::engine::saved::{FormatError, MAX_COUNT, require};
use crate::shooter::rules::agents::{Agent, Key};
use crate::shooter::rules::weapons::{Slot, Weapon};
use crate::shooter::rules::{FULL_HEALTH, SEATS};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedPlayer {
    /// False for an empty seat.
    occupied: bool,
    pub agent: Agent,
    ult_points: u8,
    primary: Option<Weapon>,
    sidearm: Option<Weapon>,
    shield: u8,
    kills: u32,
    deaths: u32,
    assists: u32,
    damage: u32,
    /// A replay tells a respawn from a walk by these two, so they go on counting.
    spawns: u32,
    teleports: u32,
}

impl SavedPlayer {
    pub fn of(world: &World, player: &Player) -> Self {
        let weapon = |slot| player.inventory.gun(slot).map(|gun| gun.weapon);
        let PlayerStats { kills, deaths, assists, damage } = player.stats;
        Self {
            occupied: world.occupied[player.seat],
            agent: player.kit.agent,
            ult_points: player.kit.charges(Key::X),
            primary: weapon(Slot::Primary),
            sidearm: weapon(Slot::Sidearm),
            shield: player.shield as u8,
            kills,
            deaths,
            assists,
            damage,
            spawns: player.spawns,
            teleports: player.teleports,
        }
    }

    pub fn check(&self) -> Result<(), FormatError> {
        let fits = |weapon: Option<Weapon>, slot| weapon.is_none_or(|weapon| weapon.spec().slot == slot);
        require(fits(self.primary, Slot::Primary) && fits(self.sidearm, Slot::Sidearm), "a gun is in the wrong slot")?;
        require(i32::from(self.shield) <= FULL_HEALTH, "a shield is too strong")?;
        let counts = [self.kills, self.deaths, self.assists, self.damage, self.spawns, self.teleports];
        require(counts.iter().all(|&count| count <= MAX_COUNT), "a seat's figures are too large")
    }
}

impl World {
    /// Gives a new world the time and the players of a saved one. Everybody is dead until the mode spawns them.
    pub fn restore(&mut self, tick: u32, saved: [SavedPlayer; SEATS]) {
        self.tick = tick;
        self.occupied = saved.map(|player| player.occupied);
        self.kill_count = saved.iter().map(|player| player.deaths).sum();
        for (player, saved) in self.players.iter_mut().zip(saved) {
            let SavedPlayer { kills, deaths, assists, damage, .. } = saved;
            player.kit = Kit::with_ult_points(saved.agent, saved.ult_points);
            for weapon in [saved.primary, saved.sidearm].into_iter().flatten() {
                player.inventory.put(Gun::new(weapon));
            }
            player.shield = saved.shield.into();
            player.stats = PlayerStats { kills, deaths, assists, damage };
            (player.spawns, player.teleports) = (saved.spawns, saved.teleports);
        }
        self.publish_damage();
    }
}
