//! Reads one message.

mod grouping;
mod info;
mod record;
mod references;

use waypost_geo::Shape;
use waypost_import::files::text::excerpt;
use waypost_import::geofiles::xml::Element;
use waypost_model::{CapContent, CapId, CapMessage, Id, PublicationRecord, Time};

use self::info::Info;
use crate::area::Locator;
use crate::document::{self, field};
use crate::warnings::{Warnings, listed};
use crate::{CapError, dates, terms};

pub const MAX_INFOS: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// `None` for a message that is not to be sent. A warning says why.
    pub message: Option<CapMessage>,
    pub warnings: Vec<String>,
}

/// What a message says outside its infos.
struct Header {
    identifier: String,
    sender: String,
    sent: Time,
    msg_type: &'static str,
}

/// `find_place` gives the id and the shape of the place that has an alias of the form `NAME:VALUE`.
pub fn read(bytes: &[u8], find_place: impl Fn(&str) -> Option<(Id, Option<Shape>)>) -> Result<Reading, CapError> {
    let mut warnings = Warnings::default();
    let root = document::parse(bytes, &mut warnings)?;
    let message = match document::alerts(&root)[..] {
        [alert] => message(alert, Locator::new(&find_place), &mut warnings)?,
        [] => return Err(document::mistaken(&root, "a CAP alert")),
        ref several => return Err(CapError::SeveralAlerts(several.len())),
    };
    Ok(Reading { message, warnings: warnings.into_texts() })
}

fn message(alert: &Element, locator: Locator, warnings: &mut Warnings) -> Result<Option<CapMessage>, CapError> {
    let Some(header) = header(alert, warnings)? else { return Ok(None) };
    if alert.all("info").count() > MAX_INFOS {
        return Err(CapError::TooManyInfos);
    }
    let infos = Vec::from_iter(alert.all("info").map(|info| Info::read(info, warnings)));
    let id = CapId::new(&header.sender, &header.identifier);
    let references = references::read(alert, &header.sender, id);
    let (content, is_partial) = if header.msg_type == "Cancel" {
        if references.is_empty() {
            warnings.add("the Cancel refers to no other message");
        }
        (CapContent::Cancel(record::all_clear(&infos, warnings)), false)
    } else {
        let (records, is_partial) = records(&header, &infos, locator, warnings)?;
        (CapContent::Alert(records), is_partial)
    };
    Ok(Some(CapMessage { id, references, sent: header.sent, content, is_partial }))
}

/// `None` if the message is not for the public.
fn header(alert: &Element, warnings: &mut Warnings) -> Result<Option<Header>, CapError> {
    let required = |name| field(alert, name).ok_or(CapError::Missing(name));
    let invalid = |element, value: &str, expected| CapError::Invalid { element, value: excerpt(value), expected };
    for (name, wanted) in [("status", "Actual"), ("scope", "Public")] {
        let value = required(name)?;
        if !value.eq_ignore_ascii_case(wanted) {
            warnings.add(format!("the {name} is {}, and only {wanted} messages are sent", excerpt(&value)));
            return Ok(None);
        }
    }
    let (msg_type, sent) = (required("msgType")?, required("sent")?);
    let msg_type = terms::term(terms::MESSAGE_TYPES, &msg_type)
        .ok_or_else(|| invalid("msgType", &msg_type, "Alert, Update, Cancel, Ack or Error"))?;
    if matches!(msg_type, "Ack" | "Error") {
        warnings.add(format!("the msgType is {msg_type}, and only Alert, Update and Cancel messages are sent"));
        return Ok(None);
    }
    let sent = time("sent", &sent, warnings).ok_or_else(|| invalid("sent", &sent, "a date and time"))?;
    Ok(Some(Header { identifier: required("identifier")?, sender: required("sender")?, sent, msg_type }))
}

fn time(name: &str, text: &str, warnings: &mut Warnings) -> Option<Time> {
    dates::with_offset(text).or_else(|| {
        dates::as_utc(text).inspect(|_| warnings.add(format!("<{name}> has no offset, and was read as UTC")))
    })
}

/// The publications, and whether an info was left out.
fn records(
    header: &Header,
    infos: &[Info],
    mut locator: Locator,
    warnings: &mut Warnings,
) -> Result<(Vec<PublicationRecord>, bool), CapError> {
    if infos.is_empty() {
        return Err(CapError::NoArea("it has no <info>".to_owned()));
    }
    let (mut records, mut causes) = (Vec::new(), Vec::new());
    for cluster in grouping::by_area(infos) {
        match locator.locate(&cluster[0].areas, warnings) {
            Ok(target) => {
                let made = grouping::by_subject(&cluster).into_iter();
                records.extend(made.map(|versions| record::build(header, &versions, &target, warnings)));
            }
            Err(cause) => {
                let title = excerpt(cluster[0].title.as_deref().unwrap_or_default());
                warnings.add(format!("the info \"{title}\" was left out, since its area can't be found: {cause}"));
                if !causes.contains(&cause) {
                    causes.push(cause);
                }
            }
        }
    }
    if records.is_empty() { Err(CapError::NoArea(listed(&causes, "; "))) } else { Ok((records, !causes.is_empty())) }
}
