//! One `<info>`, with its values tidied.

use waypost_import::files::html;
use waypost_import::files::text::{excerpt, single_spaced};
use waypost_import::geofiles::xml::Element;
use waypost_model::{Language, Time};

use crate::area::AreaText;
use crate::document::field;
use crate::terms::{self, Terms, term};
use crate::warnings::Warnings;

/// A `valueName` and its `value`.
pub type Pair = (String, String);

pub struct Info<'a> {
    pub element: &'a Element,
    pub language: Language,
    pub title: Option<String>,
    pub text: Option<String>,
    pub subject: Subject,
    pub area_desc: String,
    pub areas: Vec<AreaText>,
}

/// What an info and its translations have in common.
#[derive(PartialEq)]
pub struct Subject {
    pub severity: &'static str,
    pub urgency: &'static str,
    pub certainty: &'static str,
    pub effective: Option<Time>,
    pub onset: Option<Time>,
    pub expires: Option<Time>,
    pub categories: Vec<&'static str>,
    pub event_codes: Vec<Pair>,
}

impl Subject {
    /// Whether they are of the same kind and gravity.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.severity, self.urgency, &self.categories) == (other.severity, other.urgency, &other.categories)
    }
}

impl<'a> Info<'a> {
    pub fn read(element: &'a Element, warnings: &mut Warnings) -> Self {
        let title = prose(element, "headline").or_else(|| prose(element, "event"));
        let mut paragraphs = Vec::from_iter(["description", "instruction"].iter().filter_map(|it| prose(element, it)));
        paragraphs.dedup();
        let mut names = Vec::from_iter(element.all("area").filter_map(|area| field(area, "areaDesc")));
        names.dedup();
        Self {
            element,
            language: language(element, warnings),
            title: title.map(|title| single_spaced(&title)),
            text: (!paragraphs.is_empty()).then(|| paragraphs.join("\n\n")),
            subject: subject(element, warnings),
            area_desc: names.join("; "),
            areas: areas(element),
        }
    }
}

/// A text for people. Several agencies put HTML in it.
pub fn prose(element: &Element, name: &str) -> Option<String> {
    Some(html::to_text(&field(element, name)?).trim().to_owned()).filter(|text| !text.is_empty())
}

pub fn pairs(element: &Element, name: &str) -> Vec<Pair> {
    element.all(name).filter_map(|pair| field(pair, "valueName").zip(field(pair, "value"))).collect()
}

/// The known values of the children of that name, each once, in the order of `terms`.
pub fn all_terms(element: &Element, name: &str, terms: Terms) -> Vec<&'static str> {
    let found = Vec::from_iter(element.all(name).filter_map(|child| term(terms, &child.raw_text)));
    terms.iter().copied().filter(|term| found.contains(term)).collect()
}

fn language(element: &Element, warnings: &mut Warnings) -> Language {
    let tag = field(element, "language").unwrap_or_else(|| "en-US".to_owned());
    Language::parse(&tag).unwrap_or_else(|| {
        warnings.add(format!("the language \"{}\" is not a language tag", excerpt(&tag)));
        Language::parse("und").expect("it is the tag for an unknown language")
    })
}

fn subject(element: &Element, warnings: &mut Warnings) -> Subject {
    let scales = [("severity", terms::SEVERITIES), ("urgency", terms::URGENCIES), ("certainty", terms::CERTAINTIES)];
    let [severity, urgency, certainty] = scales.map(|(name, terms)| {
        let Some(text) = field(element, name) else { return "Unknown" };
        // CAP says to read version 1.0's "Very Likely" as "Likely".
        term(terms, text.to_ascii_lowercase().trim_start_matches("very ")).unwrap_or_else(|| {
            warnings.add(format!("the {name} \"{}\" is not one of CAP's, and was read as Unknown", excerpt(&text)));
            "Unknown"
        })
    });
    let [effective, onset, expires] = ["effective", "onset", "expires"].map(|name| {
        let text = field(element, name)?;
        let time = super::time(name, &text, warnings);
        if time.is_none() {
            warnings.add(format!("<{name}> is \"{}\", which is not a date and time", excerpt(&text)));
        }
        time
    });
    let mut categories = all_terms(element, "category", terms::CATEGORIES);
    if categories.is_empty() {
        categories.push("Other");
    }
    let event_codes = pairs(element, "eventCode");
    Subject { severity, urgency, certainty, effective, onset, expires, categories, event_codes }
}

/// The areas that say where they are. A hole that is a parameter belongs to each of them.
fn areas(info: &Element) -> Vec<AreaText> {
    let is_hole = |(name, _): &Pair| name.eq_ignore_ascii_case(terms::HOLE);
    let outline = |(_, value): Pair| single_spaced(&value);
    let shared_holes: std::rc::Rc<[_]> = pairs(info, "parameter").into_iter().filter(is_hole).map(outline).collect();
    let areas = info.all("area").map(|area| {
        let texts = |name| area.all(name).map(|it| single_spaced(&it.raw_text)).filter(|it| !it.is_empty()).collect();
        let (holes, geocodes): (Vec<_>, Vec<_>) = pairs(area, "geocode").into_iter().partition(is_hole);
        let holes = holes.into_iter().map(outline).collect();
        let shared_holes = shared_holes.clone();
        AreaText { polygons: texts("polygon"), circles: texts("circle"), geocodes, holes, shared_holes }
    });
    areas.filter(|area| area.is_drawn() || !area.geocodes.is_empty()).collect()
}
