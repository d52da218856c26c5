//! How to play, on one screen of 80×24.

use super::widgets::{hints, panel};
use crate::shooter::clients::terminal::app::App;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

const SPIKE_GOAL: &str = "Attackers plant the spike on a site. Defenders stop them, or defuse it.\n";
const DEATHMATCH_GOAL: &str = "Most kills wins. You respawn at once, with the free gun that {b} chooses.\n";

const LATCHED: &str = "\
{w a s d}  Run until you press another. Two together make a diagonal.
{↓ k}      Stop, as the opposite key does. Capitals walk, in silence.";

const HELD: &str = "\
{w a s d}  Run while the key is held. Two together make a diagonal.
         With Shift or Caps Lock you walk, in silence.";

const REST: &str = "\
{← → j l}  Aim at the next enemy in sight, or turn. {↑ i} takes the nearest.
{Space}    Turn to an enemy and fire. Or point and click with the mouse.
{c q e x}  Aim an ability; the same key casts it.
{f}        Plant, defuse or take an orb. Moving gives it up.

{r} reload     {1 2 3} weapons  {z} zoom       {g} drop        {t} pick up
{b} buy        {Enter} ready    {m} whole map  {Tab} scores    {v} ping
{y} team chat  {u} all chat     {/} commands   {Esc} leave     {Ctrl+C} leave now
When dead, {→} follows the next teammate and {Space} takes over a bot.

{@} you   {1}-{5} teammates   {E V S M R} enemies, by agent   {†} dead   {◆} spike
{?} last seen   {~} steps   {!} noise   {◎} ping   {○} orb   {¬} gun   {¥} sentry
{▴} above you   {▾} below   {e ₁} crouched   {∧} stairs up   lighter is higher
Lit floor is what you can see, in every direction.

Any key closes this.";

pub fn draw(app: &App, area: Rect, buffer: &mut Buffer) {
    let moving = if app.controls.reports_releases() { HELD } else { LATCHED };
    let goal = if app.game.mode.is_spike() { SPIKE_GOAL } else { DEATHMATCH_GOAL };
    let lines = [goal, moving, REST].into_iter().flat_map(|part| part.split('\n')).map(hints);
    panel("How to play", lines.collect(), area, buffer);
}
