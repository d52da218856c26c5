//! The campaign as one player has it: every mission, with the medal that their record holds.

use crate::store::Store;
use crate::store::record::Best;
use crate::wars::campaign::{Medal, MedalProgress, MissionKey};
use crate::wars::rules::{ObjectiveProgress, Position};
use crate::web::reply::{self, Reply};
use crate::web::request_context::RequestContext;
use crate::web::session;
use serde::Serialize;
use std::collections::BTreeMap;
use tracing::error;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Campaign {
    missions: Vec<ListedMission>,
    /// The mission to play next.
    #[cfg_attr(test, ts(as = "String"))]
    suggested: MissionKey,
    /// The record cannot be read just now, so no medal is shown.
    record_unavailable: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ListedMission {
    #[cfg_attr(test, ts(as = "String"))]
    key: MissionKey,
    number: usize,
    name: &'static str,
    teaches: &'static str,
    briefing: &'static [String; 2],
    objective: ObjectiveProgress,
    medals: Vec<MedalProgress>,
    earned: Option<Medal>,
    #[cfg_attr(test, ts(as = "crate::wars::rules::PositionJson"))]
    position: &'static Position,
}

/// Every mission, and the best medal among a record's `bests`.
pub fn medals_in(bests: &BTreeMap<String, Best>) -> Vec<(MissionKey, Option<Medal>)> {
    let medal = |key: MissionKey| Medal::from_rank(bests.get(&key.best_name())?.value);
    MissionKey::all().map(|key| (key, medal(key))).collect()
}

/// `GET /api/wars/campaign`
pub async fn serve(store: &Store, context: &RequestContext<'_>) -> Reply {
    let bests = store.bests(session::player_id(context.session_or_new())).await;
    let bests = bests.inspect_err(|error| error!(%error, "cannot read a record's medals"));
    let record_unavailable = bests.is_err();
    let medals = medals_in(&bests.unwrap_or_default());
    // The first with no medal, or else the first with the lowest.
    let &(suggested, _) = medals.iter().min_by_key(|(_, medal)| medal).expect("the campaign has missions");
    reply::json(&Campaign { missions: medals.into_iter().map(listed).collect(), suggested, record_unavailable })
}

fn listed((key, earned): (MissionKey, Option<Medal>)) -> ListedMission {
    let mission = key.mission();
    let position = &mission.scenario.opening;
    ListedMission {
        key,
        number: key.number(),
        name: &mission.name,
        teaches: &mission.teaches,
        briefing: &mission.briefing,
        objective: mission.objective().progress(position),
        medals: mission.medals(Some(Medal::Gold)),
        earned,
        position,
    }
}
