//! Lee (2007) on Luke's use of Mark: `cargo run --release --example luke_mark [FIGURE.svg]`.

use std::error::Error;
use std::time::Instant;

use siglum::Text;
use siglum::datasets::{DatasetSettings, LEE_SCHOLARS, LEE_TABLE_3, LeeRow, new_testament_book};
use siglum::report::DotPlot;
use siglum::reuse::{
    AlignSettings, CompareSettings, Evaluation, Hypothesis, Link, Method, Model, TrainSettings,
    Training, align, compare, evaluate, train,
};
use siglum::validity::mcnemar;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Gospels {
    mark: [Text; 1],
    luke: Text,
    /// Bovon's and Jeremias's views of the test text.
    tests: Vec<Hypothesis>,
}

/// One row of the ablation for one scholar.
struct Experiment {
    scholar: usize,
    row: LeeRow,
    training: Training,
    /// The test text against each scholar's view.
    tested: Vec<Evaluation>,
    /// The same for each tied model.
    tied: Vec<Vec<Evaluation>>,
}

fn main() -> Result<()> {
    eprintln!("Reading the Greek New Testament");
    let book = |name| new_testament_book(name, &DatasetSettings::default());
    let (mark, luke) = (book("Mark")?, book("Luke")?);
    let tests = LEE_SCHOLARS.iter().map(|scholar| Ok(scholar.test.read(&mark, &luke)?));
    let gospels = Gospels { tests: tests.collect::<Result<_>>()?, mark: [mark], luke };
    let mut experiments = Vec::new();
    for scholar in 0..LEE_SCHOLARS.len() {
        for row in LEE_TABLE_3 {
            experiments.push(gospels.experiment(scholar, row)?);
        }
    }

    println!("Lee (2007), \"A Computational Model of Text Reuse in Ancient Literary Texts\"");
    println!(
        "Bovon's and Jeremias's hypotheses are model-labelled reconstructions, as are parts of"
    );
    println!("the model: see docs/papers/lee.md. The paper's figures are in brackets.");
    table_3(&experiments);
    test_ablation(&experiments);
    table_4(&gospels, &experiments);
    table_6(&experiments)?;

    let started = Instant::now();
    let links = gospels.links(&experiments[LEE_TABLE_3.len() - 1].training.model, None)?;
    println!(
        "\nModel B on all Luke: {} links in {:.0?}, with similarities and confidences.",
        links.len(),
        started.elapsed()
    );
    let path = std::env::args().nth(1).unwrap_or_else(|| "lee-figure-1.svg".to_owned());
    siglum::store::write(&path, gospels.figure_1()?)?;
    println!("Figure 1, the cosines of Luke's verses with Mark's, is in {path}.");
    Ok(())
}

impl Gospels {
    fn experiment(&self, scholar: usize, row: LeeRow) -> Result<Experiment> {
        eprintln!("Training model {}: {}", LEE_SCHOLARS[scholar].model, row.name);
        let mut settings = TrainSettings::default();
        settings.method = Method::Lee;
        settings.features = row.features.to_vec();
        let hypothesis = LEE_SCHOLARS[scholar].training.read(&self.mark[0], &self.luke)?;
        let training = train(&self.mark, &self.luke, &hypothesis, &settings)?;
        let test = |model: &Model| {
            let links = self.links(model, Some(LEE_SCHOLARS[scholar].test.range))?;
            self.tests.iter().map(|view| Ok(evaluate(&links, view)?)).collect::<Result<Vec<_>>>()
        };
        let tied =
            training.tied.iter().chain([&training.model]).map(test).collect::<Result<_>>()?;
        Ok(Experiment { scholar, row, tested: test(&training.model)?, tied, training })
    }

    fn links(&self, model: &Model, range: Option<&str>) -> Result<Vec<Link>> {
        let mut settings = AlignSettings::default();
        settings.model = model.clone();
        settings.range = range.map(str::to_owned);
        settings.words = false;
        Ok(align(&self.mark, &self.luke, &settings)?.links)
    }

    fn figure_1(&self) -> Result<String> {
        let mut settings = CompareSettings::default();
        settings.method = Method::Lee;
        let ([mark], luke) = (&self.mark, &self.luke);
        let dots = compare(mark, luke, &settings)?;
        let starts = |text: &Text| chapters(text.units().iter().map(|unit| &unit.reference));
        let plot = DotPlot::new("Luke", luke.units().len(), "Mark", mark.units().len())
            .x_ticks(starts(luke))
            .y_ticks(starts(mark))
            .points(dots.iter().map(|dot| (dot.target_unit, dot.source_unit, dot.similarity)));
        Ok(plot.svg())
    }
}

impl Experiment {
    fn name(&self) -> String {
        format!("{} {:<6}", LEE_SCHOLARS[self.scholar].model, self.row.name)
    }

    /// A figure of the test text against one scholar's view, and its range over the tied models.
    fn with_range(&self, scholar: usize, figure: fn(&Evaluation) -> f64) -> String {
        let tied = || self.tied.iter().map(|tested| figure(&tested[scholar]));
        let (low, high) = (tied().fold(1.0, f64::min), tied().fold(0.0, f64::max));
        format!("{:.3}, {low:.3} to {high:.3}", figure(&self.tested[scholar]))
    }
}

/// Where each chapter begins, and its number.
fn chapters<'a>(references: impl Iterator<Item = &'a String>) -> Vec<(usize, String)> {
    let chapter = |reference: &String| reference.split('.').nth(1).unwrap_or_default().to_owned();
    let mut starts: Vec<_> = references.map(chapter).enumerate().collect();
    starts.dedup_by(|later, first| later.1 == first.1);
    starts
}

fn table_3(experiments: &[Experiment]) {
    println!("\nTable 3. The training text, Luke 1:1-9:50");
    println!("Model     F_source       F_align        C      Block  Prox   Order");
    for experiment @ Experiment { scholar, row, training, .. } in experiments {
        let weights = training.model.weights();
        println!(
            "{}  {:.3} ({:.3})  {:.3} ({:.3})  {:.3}  {:.3}  {:.3}  {:.3}",
            experiment.name(),
            training.fit.source.f,
            row.f_source[*scholar],
            training.fit.align.f,
            row.f_align[*scholar],
            weights.threshold,
            weights.block,
            weights.proximity,
            weights.order
        );
    }
}

fn test_ablation(experiments: &[Experiment]) {
    println!("\nThe test text, Luke 22-24, with the range over weights that tie in training");
    println!("Model     F_source               F_align");
    for experiment in experiments {
        let source = experiment.with_range(experiment.scholar, |tested| tested.source.f);
        let align = experiment.with_range(experiment.scholar, |tested| tested.align.f);
        println!("{}  {source}  {align}", experiment.name());
    }
}

fn table_4(gospels: &Gospels, experiments: &[Experiment]) {
    println!("\nTable 4. The test text verse by verse: x is derived from Mark, - is not");
    let mut strips = Vec::new();
    for (scholar, own) in experiments.chunks(LEE_TABLE_3.len()).enumerate() {
        for experiment in [&own[0], &own[own.len() - 1]] {
            strips.push((experiment.name(), experiment.tested[scholar].linked.clone()));
        }
        strips.push((LEE_SCHOLARS[scholar].name.to_owned(), gospels.tests[scholar].derived()));
    }
    let references = gospels.tests[0].references();
    let starts = chapters(references.iter());
    for (index, (start, chapter)) in starts.iter().enumerate() {
        let end = starts.get(index + 1).map_or(references.len(), |next| next.0);
        let ruler: String =
            (1..=(end - start) / 10).map(|tens| format!("{:>10}", tens * 10)).collect();
        println!("Luke {chapter}   {ruler}");
        for (name, derived) in &strips {
            let marks = derived[*start..end].iter().map(|&derived| if derived { 'x' } else { '-' });
            println!("{name:<8}  {}", marks.collect::<String>());
        }
    }
}

fn table_6(experiments: &[Experiment]) -> Result<()> {
    let models: Vec<_> = experiments.chunks(LEE_TABLE_3.len()).filter_map(<[_]>::last).collect();
    println!("\nTable 6. Agreement on the test text, with the range over tied weights");
    println!("          {:<31}Model J", "Model B");
    for (index, scholar) in LEE_SCHOLARS.iter().enumerate() {
        print!("{:<8}", scholar.name);
        for (model, paper) in models.iter().zip(scholar.agreement) {
            let agreement = model.with_range(index, |tested| tested.agreement.unwrap_or_default());
            print!("  {agreement} ({paper:.3})");
        }
        println!();
    }
    for model in models {
        let (bovon, jeremias) = model.tested[0].discordant(&model.tested[1])?;
        println!(
            "Model {} sides with Bovon on {bovon} verses and with Jeremias on {jeremias}: \
             McNemar's p = {:.2e}.",
            LEE_SCHOLARS[model.scholar].model,
            mcnemar(bovon, jeremias).p_value
        );
    }
    Ok(())
}
