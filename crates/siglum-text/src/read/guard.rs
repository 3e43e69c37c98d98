//! A library's panic over a damaged file becomes an error.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind, set_hook, take_hook};
use std::path::Path;
use std::sync::Once;

use siglum_core::Result;

use crate::refusals;

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Runs `read` on a file of some `kind`. Panics elsewhere are reported as before.
pub(super) fn guarded<T>(path: &Path, kind: &str, read: impl FnOnce() -> Result<T>) -> Result<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = take_hook();
        set_hook(Box::new(move |panic| {
            if !IS_GUARDED.get() {
                report(panic);
            }
        }));
    });
    let was_guarded = IS_GUARDED.replace(true);
    let outcome = catch_unwind(AssertUnwindSafe(read));
    IS_GUARDED.set(was_guarded);
    outcome.unwrap_or_else(|cause| {
        // A job that is cancelled unwinds too, with no message.
        if !cause.is::<&str>() && !cause.is::<String>() {
            resume_unwind(cause);
        }
        Err(refusals::damaged(path, kind, "its parts do not fit together"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_names_the_file_and_a_cancellation_goes_on() {
        let fault = guarded::<()>(Path::new("a.pdf"), "PDF", || panic!("index")).unwrap_err();
        assert!(fault.to_string().starts_with("a.pdf: this is a damaged PDF file"), "{fault}");
        let cancelled = || guarded::<()>(Path::new("a.pdf"), "PDF", || resume_unwind(Box::new(())));
        assert!(catch_unwind(cancelled).is_err());
    }
}
