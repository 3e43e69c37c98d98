//! A page in a real browser, with a script that says what it finds there.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::common::Desk;

/// The probe reports on standard output, and Firefox asks nothing of the network.
const FIREFOX_PREFERENCES: &str = r#"
user_pref("browser.dom.window.dump.enabled", true);
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
"#;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Browser {
    Chromium,
    /// Chromium in its narrowest window.
    Phone,
    Firefox,
}

impl Browser {
    /// The variable that may name it, and its usual names.
    fn names(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Chromium | Self::Phone => (
                "SIGLUM_BROWSER",
                &[
                    "chromium",
                    "chromium-browser",
                    "google-chrome",
                    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
                ],
            ),
            Self::Firefox => (
                "SIGLUM_FIREFOX",
                &["firefox", "firefox-esr", "/Applications/Firefox.app/Contents/MacOS/firefox"],
            ),
        }
    }

    fn command(self, desk: &Desk) -> Command {
        let (variable, usual) = self.names();
        let installed =
            || usual.iter().find(|name| Command::new(name).arg("--version").output().is_ok());
        let mut command = Command::new(
            std::env::var(variable)
                .unwrap_or_else(|_| (*installed().unwrap_or(&usual[0])).to_owned()),
        );
        let profile = desk.path().join(format!("{self:?}"));
        let as_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
        desk.write("Firefox/user.js", FIREFOX_PREFERENCES);
        match self {
            Self::Chromium | Self::Phone => command
                .args([
                    "--headless",
                    "--disable-gpu",
                    "--disable-quic",
                    "--no-first-run",
                    "--disable-sync",
                ])
                .args(["--disable-background-networking", "--disable-component-update"])
                .args(["--virtual-time-budget=20000", "--dump-dom"])
                .args(matches!(self, Self::Phone).then_some("--window-size=500,800"))
                .args(as_root.then_some("--no-sandbox"))
                .arg(format!("--user-data-dir={}", profile.display())),
            Self::Firefox => command
                .env("HOME", &profile)
                .args(["--headless", "--no-remote", "--profile"])
                .arg(profile),
        };
        command
    }

    /// What a `probe` returns, which is the body of an async function that may `await pause()`. The
    /// page's policy lets the probe and the page's own script run, and anything that escaped from a
    /// text would count among its scripts.
    pub(crate) fn probe(self, desk: &Desk, page: &str, probe: &str) -> Value {
        let page = desk.read(page).replacen("script-src", "script-src 'nonce-probe'", 1);
        let script = format!(
            r#"<script nonce="probe">
            const pause = () => new Promise((resume) => setTimeout(resume, 300));
            const overdue = new Promise((resume) => setTimeout(resume, 120000, "the probe did not end"));
            const ready = async () => {{ while (document.getElementById("tools")?.hidden) await pause(); }};
            Promise.race([overdue, (async () => {{ await ready(); {probe} }})().catch(String)]).then((found) => {{
              const line = `\nFIND${{"INGS"}}${{JSON.stringify(found)}}\n`;
              window.dump?.(line);
              document.body.textContent = line;
            }});
            </script>"#
        );
        desk.write("probed.html", page + &script);
        let mut command = self.command(desk);
        command.arg(format!("file://{}", desk.path().join("probed.html").display()));
        let mut browser =
            command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap_or_else(|error| {
                panic!(
                    "cannot start {self:?} ({error}); run scripts/test, or set {}",
                    self.names().0
                )
            });
        let mut lines =
            BufReader::new(browser.stdout.take().unwrap()).lines().map_while(Result::ok);
        let found = lines.find_map(|line| Some(line.strip_prefix("FINDINGS")?.to_owned()));
        browser.kill().unwrap();
        browser.wait().unwrap();
        serde_json::from_str(&found.expect("the probe ran")).unwrap()
    }
}
