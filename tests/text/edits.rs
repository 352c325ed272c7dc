//! The edits that an optimizer makes, for tests to make too.

use shapesat::ir::{BlockId, Function, Operation};

/// Replaces every modelled op by a new copy of itself, in the form that `generic` gives for it.
pub fn renew_all(function: &mut Function, generic: Option<bool>) {
    for block in (0..function.blocks.len() as u32).map(BlockId) {
        for position in 0..function[block].operations.len() {
            let old = function[function[block].operations[position]].clone();
            if old.operator().is_some() {
                let generic = generic.unwrap_or(old.generic);
                let new = function.add_operation(Operation { span: None, generic, ..old });
                for result in function[new].results.clone() {
                    function[result].definition = Some(new);
                }
                function[block].operations[position] = new;
            }
        }
    }
}
