//! Whether a map has what its mode needs: spawn zones, spawns, sites, orbs and floor.

use super::Checker;
use crate::engine::flood_fill::patches;
use crate::engine::grid::Tile;
use crate::shooter::map::format::{ORBS, SITES, SPAWN_MARKER};
use crate::shooter::map::markers::NO_PLACE;
use crate::shooter::map::problem::{Location, counted};
use crate::shooter::map::{MIN_DEATHMATCH_TILES, Place, Role};
use crate::shooter::rules::TEAM_SIZE;
use crate::shooter::rules::mode::Mode;
use crate::shooter::rules::round::Side;

impl Checker<'_> {
    pub(super) fn check_contents(&mut self) -> bool {
        self.advise_on_unused_places();
        match self.source.header.mode {
            Some(Mode::Spike) => self.check_spawns() & self.check_sites() & self.check_orbs(),
            Some(Mode::Deathmatch) => self.check_floor_area(),
            Some(Mode::Range) => self.check_range(),
            None => false,
        }
    }

    fn advise_on_unused_places(&mut self) {
        let legend = &self.source.legend;
        let has_floor = |letter| self.map.places.iter().any(|place| place.letter == letter);
        self.problems.add_each(legend.places.iter().filter(|place| !has_floor(place.letter)), |place| {
            let (name, letter) = (&place.name, place.letter);
            legend.location_of(letter).advice(format!("{name} ({letter}) has no floor. Give it some, or delete it."))
        });
    }

    /// A place's line in the legend, and its middle on the plan.
    pub(super) fn at_place(&self, place: &Place) -> Location {
        Location { tile: Some(Tile::at(place.centre)), ..self.source.legend.location_of(place.letter) }
    }

    fn check_spawns(&mut self) -> bool {
        let (map, drawing) = (self.map, &self.source.drawing);
        let sides = [(Side::Attack, "attackers"), (Side::Defence, "defenders")];
        let zone_of = |side| map.places.iter().find(|place| place.role == Role::spawn_zone(side));
        let lack_zones = self.problems.add_each(sides.iter().filter(|(side, _)| zone_of(*side).is_none()), |(side, who)| {
            let role = Role::spawn_zone(*side);
            let message = format!("The {who} have no spawn zone. Draw one (role {role} in the text), and put {TEAM_SIZE} spawns in it.");
            self.source.legend.start().error(message)
        });

        let spawns = drawing.tiles.tiles_where(|found| found == SPAWN_MARKER);
        let strays = &spawns - map.spawn_zone(Side::Attack).open() - map.spawn_zone(Side::Defence).open();
        // They may belong in the zone that is missing.
        if !lack_zones {
            self.problems.add_each(patches(&strays), |group| {
                drawing.at(group[0]).error(match group.len() {
                    1 => "This spawn is outside the spawn zones. Move it into one, or delete it.",
                    _ => "These spawns are outside the spawn zones. Move them into one, or delete them.",
                })
            });
        }
        let on_lips = spawns.iter().filter(|&spawn| self.source.is_ground_sound && map.tiles.is_lip(spawn));
        let are_on_lips = self.problems.add_each(on_lips, |spawn| {
            drawing.at(spawn).error("This spawn is on the edge of a drop, or beside stairs. Move it a tile away.")
        });

        let mut is_sound = !lack_zones && !are_on_lips && strays.count() == 0;
        for (side, who) in sides {
            let (Some(zone), spawns) = (zone_of(side), map.spawns(side)) else { continue };
            let have = format!("The {who} have {}, and need {TEAM_SIZE}.", counted(spawns.len(), "spawn"));
            if let Some(&extra) = spawns.get(TEAM_SIZE) {
                self.problems
                    .add(drawing.at(Tile::at(extra)).error(format!("{have} Delete {}.", spawns.len() - TEAM_SIZE)));
            } else if spawns.len() + (strays.count() as usize) < TEAM_SIZE {
                let mend = format!("Put {} more in {}.", TEAM_SIZE - spawns.len(), zone.name);
                self.problems.add(self.at_place(zone).error(format!("{have} {mend}")));
            }
            is_sound &= spawns.len() == TEAM_SIZE;
        }
        is_sound
    }

    fn check_sites(&mut self) -> bool {
        let sites: Vec<&Place> = self.map.sites().map(|site| &self.map.places[site]).collect();
        let has = format!("The map has {}, and spike needs {SITES}.", counted(sites.len(), "site"));
        if let Some(extra) = sites.get(SITES) {
            self.problems.add(self.at_place(extra).error(format!("{has} Make {} a lane.", extra.name)));
        } else if sites.len() < SITES {
            self.problems.add(self.source.legend.start().error(format!("{has} Draw another, or make a lane a site.")));
        }
        // Signs and minimaps show a site by its initial.
        let initial = |site: &Place| site.name.to_uppercase().chars().find(|character| character.is_alphanumeric());
        if let [first, second] = sites[..]
            && initial(first).is_some_and(|letter| initial(second) == Some(letter))
        {
            let message = "Both sites' names start with the same letter, which is all that signs show. Rename one.";
            self.problems.add(self.at_place(second).advice(message));
        }
        sites.len() == SITES
    }

    /// Fairness does not depend on the number of orbs, so a wrong number holds no later check back.
    fn check_orbs(&mut self) -> bool {
        let (orbs, drawing) = (&self.map.orbs, &self.source.drawing);
        let has = format!("The map has {}, and spike needs {ORBS}.", counted(orbs.len(), "orb"));
        if let Some(&extra) = orbs.get(ORBS) {
            self.problems.add(drawing.at(Tile::at(extra)).error(format!("{has} Delete {}.", orbs.len() - ORBS)));
        } else if orbs.len() < ORBS {
            let mend = format!("Put {} more where both sides can fight for them.", ORBS - orbs.len());
            self.problems.add(drawing.start().error(format!("{has} {mend}")));
        }
        let adrift = orbs.iter().map(|&orb| Tile::at(orb)).filter(|&orb| self.source.floor[orb] == NO_PLACE);
        !self
            .problems
            .add_each(adrift, |orb| drawing.at(orb).error("This orb has no floor beside it. Move it onto floor."))
    }

    fn check_floor_area(&mut self) -> bool {
        let found = if self.source.is_ground_sound { self.walkways.count() } else { self.map.grid.open().count() };
        if found < MIN_DEATHMATCH_TILES {
            self.problems.add(self.source.drawing.start().error(format!(
                "The map has {} of floor away from drops, and a deathmatch needs {MIN_DEATHMATCH_TILES}. Draw more.",
                counted(found as usize, "tile")
            )));
        }
        found >= MIN_DEATHMATCH_TILES
    }

    fn check_range(&mut self) -> bool {
        let is_sound = self.source.is_the_range();
        if !is_sound {
            let message = "The range's dummies and lesson fit only its own map. Make this a spike or deathmatch map.";
            self.problems.add(self.source.header.mode_at.error(message));
        }
        is_sound
    }
}
