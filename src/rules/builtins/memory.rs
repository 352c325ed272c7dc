//! What loads and stores touch.

use super::{builtins, truth};
use crate::origin::address::Access;

builtins! {
    "may-alias" (engine, a, b) => {
        let access = |node| Access::of(&engine.graph, node, "base");
        truth(access(a.node()?).may_alias(&access(b.node()?)))
    };
}
