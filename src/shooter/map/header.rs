//! The first section of a map's text: its name, and the optional lines `version:` and `mode:`.

use super::format::VERSION;
use super::names::{excerpt, read_name};
use super::problem::{Location, Problem, Problems};
use super::sections::Line;
use crate::shooter::rules::mode::Mode;

pub struct Header {
    pub name: String,
    /// None if the text names a mode that does not exist.
    pub mode: Option<Mode>,
    pub mode_at: Location,
}

/// The value on a line such as `mode: spike`, in any letter case.
fn setting<'a>(line: &Line<'a>, key: &str) -> Option<&'a str> {
    let (found, value) = line.text.split_once(':')?;
    found.trim_end().eq_ignore_ascii_case(key).then(|| value.trim_start())
}

pub fn is_setting(line: &Line) -> bool {
    setting(line, "mode").or(setting(line, "version")).is_some()
}

fn mode_named(name: &str) -> Option<Mode> {
    Mode::ALL.iter().copied().find(|mode| mode.to_string().eq_ignore_ascii_case(name))
}

fn version_number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|&version| version > 0)
}

/// A newer version may have changed anything, so nothing else in such a text is judged.
pub fn refuse_newer_version(lines: &[Line]) -> Result<(), Problem> {
    let stated = lines.iter().find_map(|line| {
        let value = setting(line, "version")?;
        Some((version_number(value)?, line.at_tail(value)))
    });
    match stated {
        Some((version, at)) if version > VERSION => Err(at.error(format!(
            "This map is in version {version} of the format, and this val reads up to version {VERSION}. Upgrade val to play it."
        ))),
        _ => Ok(()),
    }
}

impl Header {
    pub fn read(lines: &[Line], problems: &mut Problems) -> Self {
        // "Mode: Hard" is a fine name, so the first line is a setting only if it is a valid one.
        let is_name = |&(index, line): &(usize, &Line)| match index {
            0 => {
                setting(line, "mode").and_then(mode_named).is_none()
                    && setting(line, "version").and_then(version_number).is_none()
            }
            _ => !is_setting(line),
        };
        let name_line = lines.iter().enumerate().find(is_name);
        let name = name_line.map(|(_, line)| read_name(line.text, "The map's name", line.at(0), problems));
        if name.is_none() {
            problems.add(Location::START.error("The map has no name. Write one on the first line."));
        }

        let mut header = Self { name: name.unwrap_or_default(), mode: Some(Mode::Spike), mode_at: Location::START };
        let others = lines.iter().enumerate().filter(|&(index, _)| name_line.is_none_or(|(name, _)| index != name));
        let mut has_mode = false;
        let faults = others.filter_map(|(_, line)| header.read_setting(line, &mut has_mode).err());
        problems.add_each(faults, |problem| problem);
        header
    }

    fn read_setting(&mut self, line: &Line, has_mode: &mut bool) -> Result<(), Problem> {
        if let Some(value) = setting(line, "version") {
            let message = || format!("\"{}\" is not a version. Write \"version: {VERSION}\".", excerpt(value));
            return version_number(value).map(drop).ok_or_else(|| line.at_tail(value).error(message()));
        }
        let Some(value) = setting(line, "mode") else {
            // It may be a misspelt mode, so what the map must have is not known.
            self.mode = None;
            return Err(line.at(0).error(format!(
                "Only lines such as \"mode: deathmatch\" and \"version: {VERSION}\" may follow the name. Mend this one, or delete it."
            )));
        };
        if std::mem::replace(has_mode, true) {
            return Err(line.at(0).error("The mode is given twice. Delete one of the two lines."));
        }
        (self.mode, self.mode_at) = (mode_named(value), line.at_tail(value));
        let message = || format!("\"{}\" is not a mode. Write spike or deathmatch.", excerpt(value));
        self.mode.map(drop).ok_or_else(|| self.mode_at.error(message()))
    }
}
