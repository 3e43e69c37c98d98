//! What a search says of its limits.

use siglum_core::wording::{counted, counted_as};
use siglum_core::{Diagnostic, Kind, Message, choice, job, message, setting};
use siglum_text::Text;

use crate::words::date::Date;
use crate::{Compared, Dropped, Preset, Role, Search, SearchSettings};

/// What the caps, the preset and the least score left out, and how to get it.
pub fn of_caps(dropped: Dropped, has_matches: bool, settings: &SearchSettings) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let mut warn = |problem: String, cap, purpose: &str| {
        let hint = message!("raise {} to {purpose}", setting(cap));
        warnings.push(Diagnostic::new(Kind::Limit, problem).mend(hint));
    };
    let Dropped {
        repeated_phrases, stock_phrases, seeds, matches, overshadowed, near_misses, ..
    } = dropped;
    if repeated_phrases > 0 {
        let phrases = counted_as(repeated_phrases, "long phrase occurs", "long phrases occur");
        let problem = format!(
            "{phrases} in more than {} places, each of which was compared with the first few only",
            settings.max_repeats
        );
        warn(problem, "max_repeats", "list every pair");
    }
    if stock_phrases > 0 {
        let phrases = counted_as(stock_phrases, "stock phrase was", "stock phrases were");
        let problem = format!("{phrases} compared only where the next words agree too");
        warn(problem, "max_repeats", "follow up every pair of places");
    }
    if matches > 0 {
        let more = counted_as(matches, "further match", "further matches");
        let problem = format!("the list ends after {}, without {more}", settings.max_matches);
        warn(problem, "max_matches", "list more");
    }
    if seeds > 0 {
        let seeds = counted_as(seeds, "shared phrase was", "shared phrases were");
        let problem =
            format!("{seeds} not followed up, since the passage already had many matches");
        warn(problem, "max_repeats", "list more");
    }
    if overshadowed > 0 {
        let echoes = counted_as(overshadowed, "weak match is", "weak matches are");
        let problem = format!("{echoes} left out, since a stronger one has the same words");
        let hint = message!("{} lists them", setting("keep_overshadowed"));
        warnings.push(Diagnostic::new(Kind::Limit, problem).mend(hint));
    }
    if near_misses > 0 && has_matches {
        let weaker = counted_as(near_misses, "weaker match is", "weaker matches are");
        let (floor, least) = (settings.least_near_miss(), settings.min_score);
        let problem = format!("at least {weaker} left out, of {floor} to {least} bits");
        let lower = message!("{} lists them", choice("min_score", floor));
        let hint = match settings.preset {
            Preset::Passages => message!(
                "{}, and {} finds shorter ones too",
                lower,
                choice("preset", Preset::Quotations)
            ),
            _ => lower,
        };
        warnings.push(Diagnostic::new(Kind::Limit, problem).mend(hint));
    }
    warnings
}

/// Why so many `words` gave no match.
pub fn why_nothing(
    compared: Compared,
    words: u64,
    near_misses: u64,
    settings: &SearchSettings,
) -> Diagnostic {
    let Compared { pairs, same_series, candidates, .. } = compared;
    let (least, lower) = (settings.min_score, message!("lower {}", setting("min_score")));
    let near = format!("and {near_misses} reached {}", settings.least_near_miss());
    let because = |reason: Message| Diagnostic::new(Kind::NoResult, reason);
    if pairs == 0 {
        let why = match same_series {
            0 => because("there is only one text, and a text is not compared with itself".into())
                .mend(message!("give another, or use {}", setting("within"))),
            _ => because("the texts of each pair are of one series".into())
                .mend("give different series to those that should be compared"),
        };
        return why.within("nothing was compared");
    }
    let why = if settings.preset == Preset::Allusions {
        let aids = message!("lemmas, {} or a {}", setting("synonyms"), setting("library"));
        because(message!("no shared words scored {least}, {near}")).mend(message!(
            "{}, or give {}",
            lower,
            aids
        ))
    } else if candidates == 0 {
        because(message!("they share no rare phrase, so no {} would help", lower)).mend(message!(
            "if they are in one language and script, try {}, which allows any inflection and order",
            choice("preset", Preset::Allusions)
        ))
    } else {
        let is_strictest = settings.preset == Preset::Passages;
        let looser = if is_strictest { Preset::Quotations } else { Preset::Allusions };
        because(message!("no alignment scored {least}, {near}")).mend(message!(
            "{}, or try {}",
            lower,
            choice("preset", looser)
        ))
    };
    let (pairs, words) = (counted(pairs, "pair"), counted(words, "word"));
    why.within(format!("nothing matched in {pairs} of texts ({words} in all)"))
}

pub fn nothing_ignored() -> Diagnostic {
    let problem =
        message!("no text has the wording of {}, so nothing was left out", setting("ignore"));
    Diagnostic::new(Kind::Setting, problem)
}

/// Dates that count as none.
pub(crate) fn of_unread_dates<'a>(
    texts: impl Iterator<Item = &'a Text> + Clone,
) -> Vec<Diagnostic> {
    let ids = |test: fn(&Text) -> bool| {
        texts.clone().filter(|text| test(text)).map(|text| text.id().to_owned()).collect()
    };
    let unclear = Diagnostic::new(Kind::Labels, "a date is unclear, so its text counts as undated")
        .mend("write it as 1851-03-02, 1851, 19 BC or 179 AH")
        .naming(ids(Date::is_unclear));
    let problem =
        "an earlier release stored a date that may be an edition's, so its text counts as undated";
    let doubted = Diagnostic::new(Kind::Labels, problem)
        .mend(message!("add its file again with {}", job("index")))
        .naming(ids(Text::may_have_editions_date));
    unclear.into_iter().chain(doubted).collect()
}

/// Those, and sources that are later than their targets.
pub(crate) fn of_dates(
    search: &Search,
    texts: &[(&Text, Role)],
    dates: &[Option<Date>],
) -> Vec<Diagnostic> {
    let mut later = vec![false; texts.len()];
    for found in &search.matches {
        let (source, target) = (dates[found.source.text], dates[found.target.text]);
        later[found.source.text] |= Date::precedes(target, source);
    }
    let later = texts.iter().zip(later).filter(|&(_, is_later)| is_later);
    let problem =
        "a source is dated later than a target that it matches, so the borrowing ran the other way";
    let later = Diagnostic::new(Kind::Labels, problem)
        .naming(later.map(|((text, _), _)| text.id().to_owned()).collect());
    of_unread_dates(texts.iter().map(|&(text, _)| text)).into_iter().chain(later).collect()
}
