//! What a script can rely on of a command: a line for it, and one for each of its arguments.

use std::{any::TypeId, path::PathBuf};

use clap::{Arg, ArgAction, Command};
use serde_json::{Value, json};

/// `command` must have been built.
pub fn of(command: &Command) -> Vec<Value> {
    let path = command.get_bin_name().unwrap_or(command.get_name());
    let members = |group: &clap::ArgGroup| {
        let arguments = command.get_arguments().filter(|each| group.get_args().any(|id| id == each.get_id()));
        Vec::from_iter(arguments.map(name))
    };
    let own = json!({
        "command": path,
        "aliases": Vec::from_iter(command.get_all_aliases()),
        "needs_subcommand": command.is_subcommand_required_set(),
        "needs_one_of": Vec::from_iter(command.get_groups().filter(|group| group.is_required_set()).map(members)),
    });
    let arguments = command.get_arguments().filter(|each| each.get_id() != "help").map(|each| {
        let short = each.get_short().map(|letter| format!("-{letter}"));
        let aliases = each.get_all_aliases().into_iter().flatten().map(|alias| format!("--{alias}"));
        let is_switch = !each.get_action().takes_values();
        let defaults = each.get_default_values().iter().filter(|_| !is_switch);
        let choices = each.get_possible_values().into_iter().map(|choice| choice.get_name().to_owned());
        json!({
            "command": path,
            "argument": name(each),
            "aliases": Vec::from_iter(short.into_iter().chain(aliases)),
            "variable": each.get_env().map(|variable| variable.to_string_lossy()),
            "type": if is_switch { "switch".to_owned() } else { type_of(each) },
            "required": each.is_required_set(),
            "repeats": matches!(each.get_action(), ArgAction::Append | ArgAction::Count),
            "delimiter": each.get_value_delimiter(),
            "default": Vec::from_iter(defaults.map(|value| value.to_string_lossy())),
            "choices": Vec::from_iter(choices),
            "conflicts": conflicts(command, each),
        })
    });
    [own].into_iter().chain(arguments).map(without_blanks).collect()
}

/// An argument's flag, or its position if it has no flag.
fn name(argument: &Arg) -> String {
    match argument.get_long() {
        Some(long) => format!("--{long}"),
        None => format!("#{}", argument.get_index().unwrap_or_default()),
    }
}

/// Where it has a parser of its own, the placeholder in the help is all that names its form.
fn type_of(argument: &Arg) -> String {
    let parsed = argument.get_value_parser().type_id();
    let is_any = |types: &[TypeId]| types.iter().any(|each| parsed == *each);
    let unsigned = [TypeId::of::<u8>(), TypeId::of::<u16>(), TypeId::of::<u32>(), TypeId::of::<u64>()];
    if is_any(&unsigned) || is_any(&[TypeId::of::<usize>(), TypeId::of::<i32>(), TypeId::of::<i64>()]) {
        "integer".to_owned()
    } else if is_any(&[TypeId::of::<String>(), TypeId::of::<PathBuf>()]) {
        "text".to_owned()
    } else if !argument.get_possible_values().is_empty() {
        "choice".to_owned()
    } else {
        argument.get_value_names().and_then(<[_]>::first).map(ToString::to_string).unwrap_or_default()
    }
}

/// The arguments that this one conflicts with, whichever of the two declares it, and those in a group that allows only
/// one.
fn conflicts(command: &Command, argument: &Arg) -> Vec<String> {
    let declares = |one: &Arg, other: &Arg| command.get_arg_conflicts_with(one).contains(&other);
    let are_rivals = |other: &Arg| {
        command.get_groups().any(|group| {
            let holds = |each: &Arg| group.get_args().any(|id| id == each.get_id());
            holds(argument) && holds(other) && !group.clone().is_multiple()
        })
    };
    let others = command.get_arguments().filter(|other| other.get_id() != argument.get_id());
    others
        .filter(|other| declares(argument, other) || declares(other, argument) || are_rivals(other))
        .map(name)
        .collect()
}

fn without_blanks(mut line: Value) -> Value {
    if let Some(fields) = line.as_object_mut() {
        fields.retain(|_, value| !value.is_null() && *value != false && *value != json!([]));
    }
    line
}
