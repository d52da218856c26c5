//! One life of one bot. [`Mind::think`] decides sixteen times a second; [`Mind::act`] moves the hands every tick.

use super::duel::{Duel, LATENESS_TICKS, Mark};
use super::flinch::Glare;
use super::gaze::Gaze;
use super::hands::{Haste, Skill, Wrist};
use super::kit::Kit;
use super::legs::{Legs, Progress, elbow_room, is_tailgating, step_apart};
use super::moment::Moment;
use super::plan::Plan;
use super::reflexes::Reflexes;
use super::tactics::{Errand, Pace, Tactics, is_upgrade};

use super::{Entrant, shopping, voice};
use crate::engine::geometry::{Vec2, degrees, turn_between};
use crate::shooter::protocol::command::{Call, Command, Order};
use crate::shooter::protocol::view::{Action, EntityKind, Me};
use crate::shooter::rules::economy::Item;
use crate::shooter::rules::round::{Phase, READY_TICKS, Side};
use crate::shooter::rules::weapons::{Slot, Weapon};
use crate::shooter::rules::{METRE, metres, millis, seconds};
use rand::RngExt;
use rand_pcg::Pcg32;

/// How often the errand is thought over, unless the team has said something.
const ERRAND_TICKS: u32 = millis(250);

pub struct Mind {
    skill: Skill,
    in_a_team: bool,
    tactics: Tactics,
    errand: Errand,
    errand_due: u32,
    /// Still to buy, the next item last.
    basket: Option<Vec<Item>>,
    /// Nobody starts on the very tick that the others do.
    wakes_at: u32,
    legs: Legs,
    gaze: Gaze,
    kit: Kit,

    reflexes: Reflexes,
    wrist: Wrist,
    duel: Option<Duel>,
    /// What the last thought decided, for the ticks until the next.
    look: Vec2,
    heading: Option<Vec2>,
    /// With nowhere to go, a small step to make room.
    shuffle: Option<Vec2>,
    /// The feet are getting away from something, and do not stop to shoot.
    escaping: bool,
    keys: Command,
}

impl Mind {
    pub fn new(moment: &Moment, plan: Plan, entrant: Entrant, rolls: &mut Pcg32) -> Self {
        let (in_a_team, is_buying) = (entrant != Entrant::Rush, moment.phase() == Phase::Buy);

        Self {
            skill: entrant.level().skill(),
            in_a_team,
            tactics: Tactics::new(moment, plan, in_a_team, rolls),
            errand: Errand::default(),
            errand_due: 0,
            basket: None,
            wakes_at: moment.tick + if is_buying { rolls.random_range(millis(300)..millis(1500)) } else { 0 },
            legs: Legs::default(),
            gaze: Gaze::default(),
            kit: Kit::default(),

            reflexes: Reflexes::default(),
            wrist: Wrist::default(),
            duel: None,
            look: moment.here + Vec2::towards(moment.me.yaw, metres(10)),
            heading: None,
            shuffle: None,
            escaping: false,
            keys: Command::default(),
        }
    }

    pub fn think(&mut self, moment: &Moment, rolls: &mut Pcg32) -> Option<Order> {
        (self.keys, self.heading, self.shuffle) = (Command::default(), None, None);
        let is_buying = moment.phase() == Phase::Buy;
        if moment.tick < self.wakes_at && moment.clock() > READY_TICKS || !is_buying && !moment.phase().is_fought() {
            self.duel = None;
            return None;
        }
        if is_buying && self.basket.is_none() && shopping::is_time(moment) {
            self.basket = Some(shopping::list(moment, &self.tactics.plan, self.in_a_team, rolls));
        }
        if let Some(item) = self.basket.as_mut().filter(|_| is_buying).and_then(Vec::pop) {
            return Some(Order::Buy(item));
        }
        if moment.tick >= self.errand_due || !moment.view.callouts.is_empty() {
            self.errand = self.tactics.errand(moment, rolls);
            self.errand_due = moment.tick + if is_buying { moment.clock().min(seconds(1)) } else { ERRAND_TICKS };
        }

        let refuge = self.reflexes.refuge(moment, &self.errand, &self.skill, rolls);
        let is_approximate = refuge.is_none() && self.errand.is_approximate(moment);
        let progress = self.legs.go(moment, refuge.unwrap_or(self.errand.to), is_approximate);
        let barrier = if let Progress::Barred(barrier) = progress { Some(barrier) } else { None };
        self.duel =
            Duel::pick(self.duel, moment, barrier, &self.skill, rolls).filter(|_| moment.me.blind == 0 && !is_buying);
        self.escaping = refuge.is_some() || self.errand.pace == Pace::Retreat;
        if let Progress::Towards(next) = progress {
            let heading = (next - moment.here).resized(METRE);
            let is_last_stretch = next.within(metres(3), moment.here);
            let lean = if is_last_stretch { Vec2::ZERO } else { elbow_room(moment, heading) };
            self.heading =
                (self.escaping || !self.reflexes.bars_the_way(moment, heading, &self.errand)).then_some(heading + lean);
        }
        if moment.me.blind == 0 {
            self.look = self.gaze.choose(moment, self.errand.watch, self.heading.map(|_| &self.legs), rolls);
        }
        if moment.me.action == Action::Cast && moment.things(EntityKind::Beam).any(|beam| beam.friendly) {
            // Beams follow the caster's aim, so it stays on whoever they reveal.
            let target = moment.memory.seen_within(seconds(2)).next().map(|enemy| enemy.position);
            (self.look, self.heading) =
                (target.unwrap_or(moment.here + Vec2::towards(moment.me.yaw, metres(20))), None);
        }
        self.choose_keys(moment);
        if self.heading.is_none() && self.errand.task.is_none() && moment.me.blind == 0 {
            self.shuffle = step_apart(moment);
            self.keys.walk |= self.shuffle.is_some();
        }
        if !self.in_a_team {
            return None;
        }
        let fighting = self.duel.is_some_and(|duel| duel.in_sight);
        self.kit.reconsider(moment, fighting);
        if !self.keys.interact && self.kit.think(moment, &self.errand, self.escaping, fighting) {
            return Some(Order::Call {
                call: Call::Flashing,
                place: moment.atlas.sites[moment.atlas.nearest_site(moment.here)].place,
                count: 0,
            });
        }
        voice::speak(moment, self.errand.call)
    }

    fn choose_keys(&mut self, moment: &Moment) {
        let (me, memory) = (moment.me, moment.memory);
        let is_near = |ticks, range| memory.clue(ticks).is_some_and(|clue| clue.within(range, moment.here));
        let enemy = self.duel.filter(|duel| matches!(duel.mark, Mark::Enemy(_)));
        self.keys.walk = !self.escaping
            && match self.errand.pace {
                Pace::Wary => is_near(seconds(5), metres(22)),
                Pace::Sneak => true,
                Pace::Run | Pace::Dash | Pace::Retreat => false,
            };
        // A retake goes in shoulder to shoulder, so that every kill is traded.
        let is_retaking = me.side == Side::Defence && moment.phase() == Phase::Planted;
        self.keys.walk |= !is_retaking
            && self.errand.pace != Pace::Dash
            && !self.escaping
            && self.heading.is_some_and(|heading| is_tailgating(moment, heading));
        self.keys.zoom = me.weapon == Weapon::Operator && self.heading.is_none() && moment.phase().is_fought();

        // A plant or a defuse is let go for a fight, unless it is nearly done or there is no time to start again.
        let is_committed = Some(me.action) == self.errand.task
            && (me.action_ticks - me.action_done < millis(700) || moment.clock() < me.action_ticks + seconds(2));
        let is_free = enemy.is_none() && !moment.is_under_fire() && !self.escaping;
        self.keys.interact =
            self.errand.task.is_some() && me.interaction == self.errand.task && (is_free || is_committed);
        if self.keys.interact {
            (self.heading, self.duel) = (None, None);
        }

        let spec = me.weapon.spec();
        let wants_rounds =
            me.magazine * 5 < spec.magazine * 3 && !is_near(seconds(2), metres(25)) || me.magazine * 5 <= spec.magazine;
        self.keys.reload = self.duel.is_none() && wants_rounds && me.reserve > 0;
        self.keys.pick_up =
            self.duel.is_none() && me.pick_up.is_some_and(|gun| is_upgrade(me, gun)) && me.action != Action::Equip;
        self.keys.equip =
            self.reflexes.weapon_wanted(me, enemy.map(|duel| duel.position)).filter(|&slot| slot != me.slot);
        if self.keys.pick_up && me.pick_up.is_some_and(|gun| gun.spec().slot == Slot::Primary) {
            self.reflexes.note_new_gun();
        }
    }

    pub fn act(&mut self, me: &Me, tick: u32, glare: Option<Glare>, rolls: &mut Pcg32) -> Command {
        let mut command = Command { drawn_tick: Some(tick.saturating_sub(LATENESS_TICKS)), ..self.keys };
        (self.keys.pick_up, self.keys.equip) = (false, None);
        let mut heading =
            self.heading.or(self.shuffle).filter(|_| glare.is_none() || self.escaping).unwrap_or_default();
        let mut turn = |wanted, haste| match glare {
            Some(glare) => glare.hurry(self.wrist.turn(&self.skill, me.yaw, glare.skirt(me.yaw, wanted), Haste::Flick)),
            None => self.wrist.turn(&self.skill, me.yaw, wanted, haste),
        };
        if let Some(yaw) = self.kit.cast.and_then(|cast| cast.throw.yaw) {
            (command.yaw, heading) = (turn(yaw, Haste::Flick), Vec2::ZERO);
        } else if let Some(duel) = self.duel.as_mut().filter(|duel| duel.has_reacted(tick)) {
            let aiming = duel.aim(me, tick, &self.skill, rolls);
            command.yaw = turn(aiming, Haste::Flick);
            let footwork = duel.shoot(me, tick, aiming, &mut command, rolls);
            if !self.escaping {
                (heading, command.walk) = (footwork, false);
            }
        } else {
            let wanted = me.position().angle_to(self.look);
            let is_startled = self.reflexes.is_startled(tick) && turn_between(me.yaw, wanted).abs() > degrees(20);
            command.yaw = turn(wanted, if is_startled { Haste::Flick } else { Haste::Glance });
        }
        if glare.is_none() {
            self.kit.release(me, tick, &mut command);
        }
        if heading != Vec2::ZERO {
            let keys = heading.resized(1 << 10).relative_to(Vec2::ZERO, command.yaw);
            (command.forward, command.right) = (keys.x as i16, keys.y as i16);
        }
        command
    }

    pub fn is_travelling(&self) -> bool {
        self.heading.is_some() && self.duel.is_none()
    }
}
