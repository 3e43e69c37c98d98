//! When a work was written, and when the book or manuscript was made from which it was transcribed.

use crate::read::labels::tidy;
use crate::read::xml::Element;

/// Calendars whose years need no mark, by the words in their names.
const CHRISTIAN: [&str; 2] = ["julian", "gregorian"];
const HIJRI: [&str; 3] = ["hijr", "islam", "hegir"];

/// The date of the work, and that of the edition or copy.
pub(super) fn dates(document: &Element, header: &Element, has_author: bool) -> [Option<String>; 2] {
    let within = |name: &'static str, kind: Option<&'static str>| {
        let places = [header].into_iter().chain(document.child("standOff"));
        places.flat_map(Element::descendants).filter(move |place| {
            place.name == name && kind.is_none_or(|kind| place.attribute("type") == Some(kind))
        })
    };
    let inside = |name, kind, wanted: &'static str| {
        within(name, kind).flat_map(Element::descendants).filter(move |inner| inner.name == wanted)
    };
    // An inscription or a document is as old as its text. A manuscript of an author's work is a copy.
    let is_copy = within("msDesc", None).next().is_some()
        && (has_author || inside("msDesc", None, "author").next().is_some());
    let origins = |of_copy: bool| within("origDate", None).filter(move |_| is_copy == of_copy);
    let event = |kind| within("event", Some(kind)).chain(within("date", Some(kind)));
    let of_work = (inside("creation", None, "date").chain(inside("creation", None, "origDate")))
        .chain(origins(false))
        .chain(event("written").chain(event("premiere")).chain(within("event", Some("print"))))
        .chain(inside("correspAction", Some("sent"), "date"))
        .chain(inside("bibl", Some("firstEdition"), "date"))
        .find_map(when);
    let of_edition = origins(true).chain(inside("sourceDesc", None, "date")).find_map(when);
    [of_work.clone(), of_edition.filter(|date| Some(date) != of_work.as_ref())]
}

/// As ISO 8601 writes a date or a range, or else in the edition's words.
fn when(date: &Element) -> Option<String> {
    let stated = |suffix: &str| {
        let value = |name: &str| date.attribute(&[name, suffix].concat()).filter(|it| has_year(it));
        let (from, to) = (value("notBefore").or(value("from")), value("notAfter").or(value("to")));
        let span = from.or(to).map(|_| format!("{}/{}", from.unwrap_or(".."), to.unwrap_or("..")));
        value("when").map(str::to_owned).or(span)
    };
    let written = Some(tidy(&date.text(&["note"])).trim_end_matches('.').to_owned());
    let in_calendar = |value: Option<String>, named_by: &str| {
        let calendar = date.attribute(named_by).or(date.attribute("calendar"));
        Some(value.filter(|value| !value.is_empty())? + &calendar.map(era).unwrap_or_default())
    };
    (stated("").or_else(|| stated("-iso")))
        .or_else(|| in_calendar(stated("-custom"), "datingMethod"))
        .or_else(|| in_calendar(written, "calendar"))
}

/// `--09-11` is a day of any year, and `09:30:00` a time of any day.
fn has_year(value: &str) -> bool {
    !value.starts_with("--") && value.find(':').is_none_or(|colon| colon > 3)
}

/// What follows a year of this calendar, lest it be taken for a Christian one.
fn era(calendar: &str) -> String {
    let name = calendar.rsplit('#').next().unwrap_or(calendar).to_lowercase();
    let is_one_of = |names: &[&str]| names.iter().any(|known| name.contains(known));
    if is_one_of(&CHRISTIAN) {
        String::new()
    } else if name == "ah" || (is_one_of(&HIJRI) && !is_one_of(&["solar", "shams"])) {
        " AH".to_owned()
    } else {
        format!(" ({name} calendar)")
    }
}
