//! `rules list`, `show` and `profile`, `graph`, and the habits that all commands share.

use crate::{ROUND_TRIP, TWICE, assert_has, json, output, refusal};
use serde_json::Value;

#[test]
fn every_help_has_an_example() {
    let mut pending = vec![Vec::<String>::new()];
    let mut leaves = 0;
    while let Some(path) = pending.pop() {
        let help =
            output(&path.iter().map(String::as_str).chain(["--help"]).collect::<Vec<_>>(), "");
        let Some((_, listed)) = help.split_once("Commands:\n") else {
            assert_has(
                help.split_once("Example").expect(&help).1,
                &format!("shapesat {}", path.join(" ")),
            );
            leaves += 1;
            continue;
        };
        let entries = listed
            .lines()
            .take_while(|line| !line.is_empty())
            .filter(|line| !line.starts_with("   "));
        let names = entries
            .filter_map(|line| line.split_whitespace().next())
            .filter(|&name| name != "help");
        pending.extend(names.map(|name| [&path[..], &[name.into()]].concat()));
    }
    assert!(leaves >= 12, "{leaves}");
}

#[test]
fn a_mistyped_name_gets_a_suggestion() {
    for (arguments, meant) in [
        (&["explian"][..], "explain"),
        (&["opt", "--target", "generik"], "generic"),
        (&["opt", "--disable", "transpoze"], "transpose"),
        (&["opt", "--strategy", "gredy"], "similar value exists: 'greedy'"),
        (&["rules", "show", "transpose-of-transpos"], "`transpose-of-transpose`"),
        (&["rules", "list", "splatt"], "`splat`"),
        (&["explain", "--why-not", "transpose-in-plaec"], "`transpose-in-place`"),
        (&["graph", TWICE, "--function", "tern"], "`term`"),
    ] {
        assert_has(&refusal(arguments, ROUND_TRIP), meant);
    }
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    let is_coloured = |variables: &[(&str, &str)]| {
        let mut command = std::process::Command::new(crate::BINARY);
        command.env_clear().envs(variables.iter().copied()).args(["explain", TWICE]);
        command.output().unwrap().stdout.contains(&0x1b)
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish"] {
        assert_has(&output(&["completions", shell], ""), "why-not");
    }
}

#[test]
fn rules_are_listed_and_shown() {
    let listed = json(&["rules", "list", "transpose", "--disable", "transpose-in-place"], "");
    for rule in listed.as_array().unwrap() {
        assert_eq!(rule["family"], "transpose");
        assert_eq!(rule["enabled"], rule["name"] != "transpose-in-place");
    }
    let shown = json(&["rules", "show", "transpose-of-transpose"], "");
    let transposes =
        |side: &str| shown["example"][side].as_str().unwrap().matches("vector.transpose").count();
    assert!(transposes("before") == 2 && transposes("after") < 2, "{shown}");
    assert!(shown["text"].as_str().unwrap().starts_with("(rule transpose-of-transpose"));
    assert_has(shown["reason"].as_str().unwrap(), "of the inner result");
}

#[test]
fn a_profile_tells_what_is_lost_without_a_rule() {
    let of_rule = |more: &[&str]| {
        let profiles =
            json(&[&["rules", "profile", TWICE, TWICE, "--target", "ops"], more].concat(), "");
        let mut profiles = profiles.as_array().unwrap().iter();
        profiles.find(|it| it["rule"] == "transpose-of-transpose").unwrap().clone()
    };
    let alone = of_rule(&["--disable", "origins"]);
    for count in ["matches", "new_forms", "nodes", "lost_ops"] {
        assert_eq!(alone[count], 2, "{count} of {alone}");
    }
    assert_eq!(alone["lost_cost"], 2.0);
    assert_eq!(of_rule(&[])["lost_ops"], 0, "a spelling does the same");
}

#[test]
fn the_serialized_graph_is_closed_and_marks_one_program() {
    for (label, mlir) in crate::programs(1, 10) {
        let graph = json(&["graph", "--target", "ops"], &mlir);
        let nodes = graph["nodes"].as_object().unwrap();
        let class_of = |node: &Value| nodes[node.as_str().unwrap()]["eclass"].clone();
        let chosen =
            |class: &Value| graph["class_data"][class.as_str().unwrap()]["chosen"].as_str();
        let roots = graph["root_eclasses"].as_array().unwrap();
        assert!(!roots.is_empty() && roots.iter().all(|root| chosen(root).is_some()), "{label}");
        for (id, node) in nodes {
            let is_chosen = chosen(&node["eclass"]) == Some(id);
            assert_eq!(node["chosen"], is_chosen, "{label}");
            assert!(node["op"].is_string() && node["cost"].is_number(), "{label}");
            for child in node["children"].as_array().unwrap() {
                assert!(chosen(&class_of(child)).is_some() || !is_chosen, "{label}");
            }
        }
    }
}

#[test]
fn dot_fills_the_chosen_nodes() {
    let dot = output(&["graph", TWICE], "");
    let filled: Vec<_> = dot.lines().filter(|line| line.contains("filled")).collect();
    assert_eq!(filled.len(), 2, "{dot}");
    assert_has(filled[1], "vector.transpose %x, [1, 2, 0]");
}
