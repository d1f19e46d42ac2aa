//! Optional rules, all off unless a board file or a move file turns them on.

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct HouseRule {
    /// Its key in `[house-rules]`, and its word on a move file's `house-rules` line.
    pub name: &'static str,
    /// The rule in one sentence, for players.
    pub wording: &'static str,
}

/// The house rules in force.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct HouseRules(std::collections::BTreeSet<&'static HouseRule>);

impl HouseRules {
    pub fn add(&mut self, rule: &'static HouseRule) {
        self.0.insert(rule);
    }

    pub fn has(&self, rule: &HouseRule) -> bool {
        self.0.contains(rule)
    }

    pub fn iter(&self) -> impl Iterator<Item = &'static HouseRule> {
        self.0.iter().copied()
    }
}
