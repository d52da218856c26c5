//! Rule sets: the switches that turn the classic game into the advanced one.

use crate::wars::names;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;
use std::str::FromStr;
use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::IntoStaticStr, VariantArray)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Rule {
    /// Damage scales with the attacker's hp.
    Wounds,
    /// A target that survives shoots back.
    ReturnFire,
    /// Forest burns.
    Fire,
    /// Captured buildings build units.
    Production,
    /// A side may have a headquarters, and loses with it.
    Headquarters,
}

/// As text: `classic`, `advanced`, or the rules that are on, such as `wounds,fire`. Saved games hold that text, so what
/// a name means must never change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleSet(u8);

impl RuleSet {
    pub const CLASSIC: Self = Self(0);
    pub const ADVANCED: Self = Self::CLASSIC
        .with(Rule::Wounds)
        .with(Rule::ReturnFire)
        .with(Rule::Fire)
        .with(Rule::Production)
        .with(Rule::Headquarters);
    const NAMED: [(&str, Self); 2] = [("classic", Self::CLASSIC), ("advanced", Self::ADVANCED)];

    #[inline]
    pub const fn has(self, rule: Rule) -> bool {
        self.0 >> rule as u8 & 1 == 1
    }

    pub const fn with(self, rule: Rule) -> Self {
        Self(self.0 | 1 << rule as u8)
    }

    pub fn is_classic(&self) -> bool {
        *self == Self::CLASSIC
    }

    /// The rules that are on.
    pub fn rules(self) -> impl Iterator<Item = Rule> {
        Rule::VARIANTS.iter().copied().filter(move |&rule| self.has(rule))
    }

    fn rule_names(self) -> Vec<&'static str> {
        self.rules().map(<&str>::from).collect()
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rules are classic, advanced, or some of {}", RuleSet::ADVANCED.rule_names().join(","))]
pub struct UnknownRules;

impl FromStr for RuleSet {
    type Err = UnknownRules;

    fn from_str(typed: &str) -> Result<Self, UnknownRules> {
        if let Some(&(_, rules)) = Self::NAMED.iter().find(|(name, _)| names::matches(typed, name)) {
            return Ok(rules);
        }
        typed.split(',').try_fold(Self::CLASSIC, |rules, word| {
            let rule = Rule::VARIANTS.iter().find(|&rule| names::matches(word, rule.into()));
            Ok(rules.with(*rule.ok_or(UnknownRules)?))
        })
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match Self::NAMED.iter().find(|(_, rules)| rules == self) {
            Some((name, _)) => out.pad(name),
            None => out.pad(&self.rule_names().join(",")),
        }
    }
}

impl Serialize for RuleSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for RuleSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
