//! The dice of a puzzle, which are always against the side to move.

use super::rules::{Advice, Dice, Event, Forecast, Hex, Kind};

/// For one order: its attack rolls the lowest, and the return fire the highest.
pub struct WorstDice<'a, Log> {
    prizes: &'a [Kind],
    log: Log,
    has_attacked: bool,
    rockets: usize,
}

impl<'a, Log: FnMut(Event)> WorstDice<'a, Log> {
    pub fn new(prizes: &'a [Kind], log: Log) -> Self {
        Self { prizes, log, has_attacked: false, rockets: 0 }
    }
}

impl<Log: FnMut(Event)> Dice for WorstDice<'_, Log> {
    fn roll(&mut self, attacker: Kind) -> u8 {
        let [lowest, highest] = attacker.stats().damage;
        if std::mem::replace(&mut self.has_attacked, true) { highest } else { lowest }
    }

    /// Spread evenly, so that they flood as little as they can.
    fn rocket(&mut self, hexes: &[Hex]) -> Hex {
        self.rockets += 1;
        hexes[self.rockets % hexes.len()]
    }

    fn ignites(&mut self) -> bool {
        true
    }

    fn prize(&mut self, building: usize) -> Option<Kind> {
        self.prizes.get(building).copied()
    }

    #[inline]
    fn on_event(&mut self, event: Event) {
        (self.log)(event);
    }
}

/// Narrows a unit's forecasts to what these dice will do.
pub fn narrow_forecasts(advice: &mut Advice) {
    for option in &mut advice.targets {
        narrow(&mut option.forecast);
        option.other_forecasts.iter_mut().for_each(|other| narrow(&mut other.forecast));
    }
}

fn narrow(forecast: &mut Forecast) {
    forecast.by_roll.truncate(1);
    forecast.splash_by_roll.truncate(1);
    forecast.unwounded = forecast.unwounded.map(|[lowest, _]| [lowest; 2]);
    forecast.casualties.retain(|casualty| casualty.kill_percent == 100);
    if forecast.kill_percent < 100 {
        forecast.kill_percent = 0;
    }
    if let Some(answer) = &mut forecast.return_fire {
        answer.damage = [answer.damage[1]; 2];
        if answer.kill_percent > 0 {
            answer.kill_percent = 100;
        }
    }
}
