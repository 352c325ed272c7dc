//! The commands that the documentation shows give the output that it shows.

use crate::assert_has;
use crate::support::{data_files, project_path};
use std::fs::read_to_string;

#[test]
fn documented_commands_run() {
    let cases = trycmd::TestCases::new();
    cases.register_bin("shapesat", std::path::PathBuf::from(crate::BINARY));
    for page in PAGES {
        assert_has(&read_to_string(project_path(page)).unwrap(), "```console\n$ shapesat ");
        cases.case(page);
    }
}

const PAGES: [&str; 3] = ["README.md", "docs/tutorial.md", "docs/cli.md"];

#[test]
fn the_tutorial_quotes_its_files() {
    let tutorial = read_to_string(project_path("docs/tutorial.md")).unwrap();
    for file in ["mlir", "rules"].into_iter().flat_map(|end| data_files("examples/tutorial", end)) {
        assert_has(&tutorial, &read_to_string(file).unwrap());
    }
}
