//! What is said about each setting, and the macro that turns the table of them into types.

use serde::Serialize;

use super::Input;

/// Where a setting is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Section {
    Board,
    Stock,
    Colours,
    HouseRules,
    Machine,
    Print,
    Track,
}

impl Section {
    /// The board file's table that holds this section's settings.
    pub(crate) fn table(self) -> Option<&'static str> {
        match self {
            Self::Board | Self::Stock | Self::Track => None,
            Self::Colours => Some("colors"),
            Self::HouseRules => Some("house-rules"),
            Self::Machine => Some("machine"),
            Self::Print => Some("print"),
        }
    }
}

/// One setting of a board, for a front end to offer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Setting {
    /// As [`Recipe::settings`](crate::Recipe::settings) lists it: `machine.tool`.
    pub key: &'static str,
    /// The shortest name that [`Recipe::set`](crate::Recipe::set) takes, and its flag's: `tool`.
    pub name: &'static str,
    /// A few words to stand beside a field.
    pub label: &'static str,
    /// What it means.
    pub help: &'static str,
    /// Where it is shown.
    pub section: Section,
    /// How its value is given.
    pub input: Input,
    /// Whether the command line has a flag for it.
    pub has_flag: bool,
}

/// Something that a setting's value is worked out from, when the user does not give it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Follows<Key> {
    Given(Key),
    /// A setting, on a paper board only.
    OnPaper(Key),
    /// Whether the pieces are marbles, pegs or counters.
    KindOfPiece,
}

/// Makes `Settings`, with a typed field for each row, and `Key`, which names a row.
macro_rules! settings {
    ($(
        $Key:ident, $field:ident: $Type:ty {
            key: $key:literal,
            section: $section:ident,
            flag: $flag:literal,
            label: $label:literal,
            help: $help:expr,
            follows: [$($follows:expr),*],
            in_force: $in_force:expr,
        }
    )*) => {
        /// One layer of settings, as given. Each value is checked by itself as it is set.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub(crate) struct Settings {
            $(pub $field: Option<$Type>,)*
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Key {
            $($Key,)*
        }

        impl Key {
            /// In the order of a board file.
            pub const ALL: &[Self] = &[$(Self::$Key,)*];

            pub fn setting(self) -> Setting {
                match self {
                    $(Self::$Key => Setting {
                        key: $key,
                        name: self.name(),
                        label: $label,
                        help: $help,
                        section: Section::$section,
                        input: <$Type>::input(),
                        has_flag: $flag,
                    },)*
                }
            }

            /// With its table, if it is in one: `machine.tool`.
            pub fn path(self) -> &'static str {
                match self {
                    $(Self::$Key => $key,)*
                }
            }

            pub fn follows(self) -> &'static [Follows<Self>] {
                match self {
                    $(Self::$Key => &[$($follows),*],)*
                }
            }
        }

        impl Settings {
            /// Every setting that applies to a design, with the value that it has there.
            pub fn in_force(design: &Design) -> Self {
                Self {
                    $($field: {
                        let value: fn(&Design) -> Option<$Type> = $in_force;
                        value(design)
                    },)*
                }
            }

            pub fn set(&mut self, key: Key, text: &str) -> Result<()> {
                let blame = |error: Error| error.about(key);
                match key {
                    $(Key::$Key => self.$field = Some(<$Type as Value>::parse(text).map_err(blame)?),)*
                }
                Ok(())
            }

            pub fn has(&self, key: Key) -> bool {
                match key {
                    $(Key::$Key => self.$field.is_some(),)*
                }
            }

            /// Text that [`set`](Self::set) reads back as this value.
            pub fn spelled(&self, key: Key) -> Option<String> {
                match key {
                    $(Key::$Key => self.$field.as_ref().map(Value::spelled),)*
                }
            }

            /// The value as it stands in a board file.
            pub fn literal(&self, key: Key) -> Option<String> {
                match key {
                    $(Key::$Key => self.$field.as_ref().map(Value::literal),)*
                }
            }

            pub fn remove(&mut self, key: Key) {
                match key {
                    $(Key::$Key => self.$field = None,)*
                }
            }

            /// These settings, and those of `below` that they leave out.
            pub fn over(&self, below: &Self) -> Self {
                Self {
                    $($field: self.$field.as_ref().or(below.$field.as_ref()).cloned(),)*
                }
            }
        }
    };
}

pub(super) use settings;
