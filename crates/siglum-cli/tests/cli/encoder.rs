//! `--encoder`, with a small real model, and with a stand-in for the hub.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex};

use serde_json::{Value, json};
use siglum::encoder::Transformer;

use crate::common::Desk;

static MODEL: LazyLock<PathBuf> = LazyLock::new(|| {
    Transformer::open("sentence-transformers/all-MiniLM-L6-v2").unwrap().folder().to_owned()
});

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write(
        "diary.txt",
        "Bread has become very expensive this winter. My sister married a tailor from the coast. \
         The river flooded the town and destroyed the bridge. The physician died of a fever on Sunday. \
         Our cows escaped through a hole in the fence. I have begun to learn the violin.",
    );
    desk.write(
        "history.txt",
        "Parliament debated the navy for three weeks. A comet was visible throughout that autumn. \
         High water inundated our village, wrecking its bridge. On Sunday an illness with high temperature killed our doctor. \
         Coal was discovered in the northern hills.",
    );
    desk.write("other.txt", "Whisk the eggs with sugar until pale. The compiler rejects unused variables. Penguins nest on bare rock.");
    desk
}

fn json_of(desk: &Desk, arguments: &str) -> Value {
    let mut command = desk.command(&format!("{arguments} --format json --encoder"));
    let output =
        command.arg(&*MODEL).env("SIGLUM_CACHE", desk.path().join("cache")).assert().success();
    serde_json::from_slice(&output.get_output().stdout).unwrap()
}

#[test]
fn a_paraphrase_is_found_and_said_to_rest_on_meaning() {
    let (desk, texts) = (desk(), "--source diary.txt --target history.txt");
    assert_eq!(desk.json(&format!("search {texts}"))["matches"], json!([]));
    let found = json_of(&desk, &format!("align {texts} --report page.html"));
    let links = found["links"]
        .as_array()
        .unwrap()
        .iter()
        .map(|link| json!([link["source"], link["target"], link["basis"]]));
    assert_eq!(Vec::from_iter(links), [json!(["3", "3", "meaning"]), json!(["4", "4", "meaning"])]);
    assert!(desk.read("page.html").contains("rests on meaning"));
    assert_eq!(found["provenance"]["settings"]["encoder"], json!(*MODEL));

    for texts in [texts, "diary.txt history.txt other.txt", "other.txt history.txt diary.txt"] {
        let found = json_of(&desk, &format!("search {texts} --report page.html"));
        let [only] = &found["matches"].as_array().unwrap()[..] else { panic!("{found}") };
        let side =
            if only["target"]["id"] == "history" { &only["target"] } else { &only["source"] };
        assert_eq!(
            (&only["basis"], &side["start"], &side["end"]),
            (&json!("meaning"), &json!(89), &json!(205))
        );
        assert!(desk.read("page.html").contains("rests on meaning"));
    }
}

#[test]
fn unrelated_texts_give_nothing() {
    let (desk, texts) = (desk(), "--source diary.txt --target other.txt");
    for (job, list) in [
        ("align", "links"),
        ("align --translation", "links"),
        ("search", "matches"),
        ("search --preset quotations", "matches"),
    ] {
        assert_eq!(json_of(&desk, &format!("{job} {texts}"))[list], json!([]), "{job}");
    }
    assert!(
        desk.fails(2, &format!("search {texts} --preset allusions --encoder x"))
            .contains("not for allusions")
    );
}

/// Serves the model as `test/whole`, and as `test/cut` with its weights broken off. Gives its address and
/// the paths that were asked for.
fn hub() -> (String, Arc<Mutex<Vec<String>>>) {
    let (listener, asked) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<Mutex<Vec<String>>>::default());
    let (address, log) = (format!("http://{}", listener.local_addr().unwrap()), asked.clone());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let head = Vec::from_iter(
                BufReader::new(&stream)
                    .lines()
                    .map_while(Result::ok)
                    .take_while(|line| !line.is_empty()),
            );
            let path = head[0].split(' ').nth(1).unwrap().to_owned();
            let (model, name) = path.split_once("/resolve/main/").unwrap();
            let file = std::fs::read(MODEL.join(name)).ok().filter(|_| model != "/test/none");
            let (status, body) = file.map_or((404, Vec::new()), |body| (200, body));
            let sent =
                if model == "/test/cut" && name == "model.safetensors" { 1000 } else { body.len() };
            log.lock().unwrap().push(path);
            _ = write!(
                stream,
                "HTTP/1.1 {status} -\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
                body.len()
            );
            _ = stream.write_all(&body[..sent]);
        }
    });
    (address, asked)
}

#[test]
fn a_model_is_downloaded_only_by_name_once_and_whole() {
    let (desk, (address, asked)) = (desk(), hub());
    let run = |more: &str| {
        let mut command =
            desk.command(&format!("align --source diary.txt --target history.txt {more}"));
        command
            .env("HF_ENDPOINT", &address)
            .env("NO_PROXY", "127.0.0.1")
            .env_remove("HF_TOKEN")
            .env_remove("HF_HUB_OFFLINE");
        let output = command.env("SIGLUM_CACHE", desk.path().join("cache")).output().unwrap();
        (
            output.status.success(),
            String::from_utf8(output.stderr).unwrap(),
            std::mem::take(&mut *asked.lock().unwrap()).len(),
        )
    };
    assert!(matches!(run("--translation"), (true, _, 0)));
    assert!(
        matches!(run("--encoder test/none"), (false, error, 1) if error.contains("no model that the hub lets you have"))
    );
    assert!(
        matches!(run("--encoder test/cut"), (false, error, _) if error.contains("cannot download"))
    );
    assert_eq!(desk.path().join("cache/encoders/test").read_dir().unwrap().count(), 0);
    assert!(matches!(run("--encoder test/whole"), (true, _, 5..)));
    assert!(matches!(run("--encoder test/whole"), (true, _, 0)));
}
