//! The errors that several parts of a search give.

use rayon::prelude::*;
use siglum_core::{Diagnostic, Message, Result, memory};
use siglum_text::{Text, WordRules};

pub(crate) fn nothing_to_search(lacking: &str) -> Diagnostic {
    Diagnostic::data(format!("there are no {lacking} to search")).mend("give at least one")
}

pub(crate) fn other_texts() -> Diagnostic {
    Diagnostic::data("these are not the texts that were searched")
        .mend("give the same ones, sources before targets")
}

/// Refuses `work` unless there is memory for the words of some texts, each with the bytes that one
/// of its words will take.
pub(crate) fn require_room(texts: &[(&Text, u64)], work: &str, hint: Message) -> Result<()> {
    let require = |words: fn(&Text) -> usize| {
        let bytes = texts.par_iter().map(|&(text, each)| words(text) as u64 * each).sum();
        memory::require(bytes, work, hint.clone())
    };
    // Words are worth counting only if there would be no room for a word in every two bytes.
    require(|text| text.content().len() / 2).or_else(|_| require(|text| text.words().count()))
}

/// Refuses a text that is not divided by the `rules` of an index, or of the other texts.
pub(crate) fn require_rules(text: &Text, rules: &WordRules) -> Result<()> {
    if **text.word_rules() == *rules {
        return Ok(());
    }
    let problem = format!("{:?} is divided into words by other rules than the others", text.id());
    Err(Diagnostic::data(problem).about([text.id()]).mend("give it the same"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn room_is_judged_by_words_and_not_by_bytes() {
        let [wordy, blank] = ["one two", " ...   "].map(|content| Text::new("", content));
        let room = |text| require_room(&[(text, 1 << 58)], "this", "give less".into());
        assert!(room(&wordy).unwrap_err().to_string().starts_with("this needs about 576.5 PB"));
        assert_eq!(room(&blank), Ok(()));
    }
}
