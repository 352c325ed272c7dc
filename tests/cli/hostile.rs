//! Text from the input stays text, in every format.

use crate::support::output_of;
use crate::{Folder, ROUND_TRIP, assert_has, json, output};

/// A name that would end an element, an attribute or a DOT string.
const NAME: &str = r#"</title><script>document.title='owned'</script><img src=x>&amp;\"]; n [x\\"#;

/// The page for an input that has markup in a function's name, a comment, a rule and its file name.
fn page(folder: &Folder) -> String {
    let shuffled = "(vector.transpose (vector.transpose ?x ?p) ?p)";
    let rules =
        folder.write("mine.rules", format!(";; <img src=y>\n(rule <img/src=z> {shuffled} ?x)"));
    let commented = hostile().replace("  return", "  // </pre><img src=w>\n  return");
    let (input, report) = (folder.write("<img src=v>.mlir", commented), folder.path("report.html"));
    output(&["opt", &input, "--rules", &rules, "--report", &report], "");
    let with_origins = folder.read("report.html");
    output(
        &[
            "opt",
            &input,
            "--rules",
            &rules,
            "--report",
            &report,
            "--disable",
            "origins",
            "--disable",
            "transpose",
        ],
        "",
    );
    assert_has(
        &folder.read("report.html"),
        "<code>&lt;img/src=z&gt;</code><td class=\"number\">1<td>&lt;img src=y&gt;",
    );
    with_origins
}

fn hostile() -> String {
    ROUND_TRIP.replace("@f", &format!("@\"{NAME}\""))
}

/// Whether the page has each section, and the hostile text only as text.
fn assert_is_report(page: &str) {
    for part in [
        "id=\"functions\"",
        "id=\"rules\"",
        "<del>",
        "<ins>",
        "&lt;script&gt;",
        "&lt;img src=w&gt;",
    ] {
        assert_has(page, part);
    }
    assert_eq!(page.matches("<line ").count(), 6, "one for each lane");
    assert!(
        !page.contains("<script") && !page.contains("<img") && !page.contains("http:"),
        "{page}"
    );
}

#[test]
fn in_html() {
    assert_is_report(&page(&Folder::new()));
}

#[test]
#[ignore = "needs chromium"]
fn in_a_browser() {
    let folder = Folder::new();
    let address = format!("file://{}", folder.write("page.html", page(&folder)));
    let profile = format!("--user-data-dir={}", folder.path("profile"));
    let mut arguments =
        vec!["--headless", "--disable-gpu", "--disable-background-networking", &profile];
    // Chromium refuses to run as root with its sandbox.
    arguments.extend((output_of("id", &["-u"], "").trim() == "0").then_some("--no-sandbox"));
    let document = output_of("chromium", &[&arguments[..], &["--dump-dom", &address]].concat(), "");
    assert_is_report(&document);
    assert_has(&document, "&lt;img src=v&gt;.mlir</title>");
    assert_has(&document, "<tbody>");
}

#[test]
fn in_dot() {
    let dot = output(&["graph"], &hostile());
    assert_has(&dot, "&amp;amp;");
    let outside_strings = |dot: &str| -> String {
        dot.replace("\\\\", "").replace("\\\"", "").split('"').step_by(2).collect()
    };
    assert_eq!(outside_strings(&dot), outside_strings(&output(&["graph"], ROUND_TRIP)));
}

#[test]
fn in_json() {
    assert_eq!(json(&["graph"], &hostile())["class_data"]["0"]["function"], NAME);
    assert_eq!(json(&["explain"], &hostile())[0]["function"], NAME);
}
