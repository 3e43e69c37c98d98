use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

/// A scratch folder in which `siglum` runs.
pub(crate) struct Desk(TempDir);

impl Desk {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// `arguments` are split at spaces.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_siglum"));
        command.current_dir(self.path()).args(arguments.split_whitespace());
        command
    }

    /// Standard output and standard error of a run that must succeed.
    pub(crate) fn run(&self, arguments: &str) -> (String, String) {
        let output = self.command(arguments).assert().success().get_output().clone();
        (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
    }

    pub(crate) fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --format json")).0).unwrap()
    }

    /// Standard error of a run that must exit with `status`.
    pub(crate) fn fails(&self, status: i32, arguments: &str) -> String {
        let output = self.command(arguments).assert().code(status).get_output().clone();
        String::from_utf8(output.stderr).unwrap()
    }
}
