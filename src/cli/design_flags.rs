//! The flags that set up a board, made from the library's table of settings.

use boardwright::{Input, Recipe, Section, Setting};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

/// The flags that were given, each with its text. `MACHINE` adds those under `[machine]`.
pub struct DesignFlags<const MACHINE: bool>(Vec<(&'static str, String)>);

impl<const MACHINE: bool> DesignFlags<MACHINE> {
    pub fn given(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.0.iter().map(|(name, value)| (*name, value.as_str()))
    }

    fn settings() -> impl Iterator<Item = Setting> {
        let offered = |setting: &Setting| MACHINE || setting.section != Section::Machine;
        Recipe::all_settings().into_iter().filter(|setting| setting.has_flag).filter(offered)
    }
}

fn flag(setting: Setting) -> Arg {
    let value_name = match setting.input {
        Input::Length => "L",
        Input::Area => "WxH",
        Input::Choice(_) => "NAME",
        _ => "TEXT",
    };
    let heading = if setting.section == Section::Machine { "Machines" } else { "The board" };
    // A list of words to type keeps its case.
    let help = match setting.input {
        Input::Choice(_) => setting.help.to_owned(),
        _ => setting.help[..1].to_uppercase() + &setting.help[1..],
    };
    Arg::new(setting.name)
        .long(setting.name)
        .value_name(value_name)
        .help(help)
        .help_heading(heading)
        // A negative length then gets the library's own error.
        .allow_hyphen_values(setting.input == Input::Length)
}

impl<const MACHINE: bool> Args for DesignFlags<MACHINE> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::settings().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const MACHINE: bool> FromArgMatches for DesignFlags<MACHINE> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |Setting { name, .. }| Some((name, matches.get_one::<String>(name)?.clone()));
        Ok(Self(Self::settings().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
