//! Links a text to its source: `cargo run --release --example align SOURCE TARGET`.

use siglum::reuse::{AlignSettings, align};
use siglum::{ReadSettings, Text};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = |position| std::env::args().nth(position).ok_or("give a source and a target file");
    let source = Text::read(path(1)?, &ReadSettings::default())?;
    let target = Text::read(path(2)?, &ReadSettings::default())?;
    let alignment = align(&[source], &target, &AlignSettings::default())?;
    println!("{}", alignment.summary());
    for link in &alignment.links {
        println!("{} from {} (confidence {:.2})", link.target, link.source, link.confidence);
    }
    Ok(())
}
