//! `shapesat rules discover`: prints the equalities that the rules do not reach.

use crate::Failure;
use crate::output::{self, BAD, GOOD, HEAD};
use crate::setup::Setup;
use shapesat::explore::discover::{Discovery, Gap, MAX_LENGTH, Scope, discover};
use shapesat::ir::Op;
use std::process::ExitCode;

/// Enumerate short chains on small shapes, and print the equalities that the rules do not reach
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shapesat rules discover
  shapesat rules discover --disable origins
  shapesat rules discover --ops vector.transpose,vector.shape_cast --length 4 --rank 3")]
pub struct Arguments {
    #[command(flatten)]
    setup: Setup,
    /// The ops that chains are made of [default: the moves of vectors and tensors]
    #[arg(long, value_name = "OP,...", value_delimiter = ',', value_parser = op)]
    ops: Vec<Op>,
    /// The most ops in a chain
    #[arg(long, value_name = "N", default_value_t = Scope::default().length as u8)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=MAX_LENGTH as i64))]
    length: u8,
    /// The highest rank of a chain's result
    #[arg(long, value_name = "N", default_value_t = Scope::default().rank as u8)]
    #[arg(value_parser = clap::value_parser!(u8).range(..=5))]
    rank: u8,
    /// The largest dim of its result
    #[arg(long, value_name = "N", default_value_t = Scope::default().dim)]
    #[arg(value_parser = clap::value_parser!(i64).range(1..=16))]
    dim: i64,
    /// How many chains of one sequence of ops to make; if there are more, they are sampled
    #[arg(long, value_name = "N", default_value_t = Scope::default().chains)]
    chains: usize,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn op(name: &str) -> Result<Op, &'static str> {
    Op::named(name).ok_or("no modelled op has this name; write it in full, as in vector.transpose")
}

pub fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    let Arguments { setup, ops, length, rank, dim, chains, json } = arguments;
    let ops = if ops.is_empty() { Scope::default().ops } else { ops };
    let scope = Scope { ops, length: length.into(), rank: rank.into(), dim, chains };
    let bar = output::progress(0, "groups");
    let found = discover(&setup.optimizer()?, &scope, |all| {
        bar.set_length(all as u64);
        bar.inc(1);
    })?;
    drop(bar);
    if json { output::json(&found) } else { output::show(&describe(&found)) }?;
    Ok(ExitCode::SUCCESS)
}

fn describe(Discovery { chains, reducible, gaps, .. }: &Discovery) -> String {
    let list = |ops: &[&str]| if ops.is_empty() { "nothing".into() } else { ops.join(", ") };
    let entry = |Gap { ops, cheaper_ops, shorter, saving, count, left, cheaper, .. }: &Gap| {
        let heading = format!("{HEAD}{} = {}{HEAD:#}", list(ops), list(cheaper_ops));
        let remark = if *shorter { "" } else { ", but no op" };
        format!(
            "{heading} ({count}; saves up to {saving}%{remark})\n  \
             {BAD}{left}{BAD:#}\n  {GOOD}{cheaper}{GOOD:#}\n\n"
        )
    };
    let missed: usize = gaps.iter().map(|gap| gap.count).sum();
    let shorter: usize = gaps.iter().filter(|gap| gap.shorter).map(|gap| gap.count).sum();
    let mut text: String = gaps.iter().map(entry).collect();
    text += &format!("{chains} chains; {reducible} equal a cheaper one; ");
    text += &format!("{missed} of those not reached");
    if missed > 0 {
        text += &format!(", of which {shorter} would save an op");
    }
    text + "\n"
}
