//! Random functions whose arguments and results SPIR-V can hold, and little in between.

use fastrand::Rng;

struct Program {
    rng: Rng,
    lines: Vec<String>,
    shape: Vec<usize>,
    element: &'static str,
}

fn list(items: &[usize], separator: &str) -> String {
    items.iter().map(usize::to_string).collect::<Vec<_>>().join(separator)
}

impl Program {
    fn ty(&self) -> String {
        format!("vector<{}x{}>", list(&self.shape, "x"), self.element)
    }

    /// The name of the newest value.
    fn value(&self) -> String {
        format!("%{}", self.lines.len() - 1)
    }

    fn push(&mut self, op: String) {
        self.lines.push(format!("  %{} = {op}", self.lines.len()));
    }

    /// Adds an op that is written `name %value extra : old to new`.
    fn convert(&mut self, name: &str, extra: &str, shape: Vec<usize>, element: &'static str) {
        let (value, old) = (self.value(), self.ty());
        (self.shape, self.element) = (shape, element);
        self.push(format!("vector.{name} {value}{extra} : {old} to {}", self.ty()));
    }

    fn reshape(&mut self) {
        let (mut rest, mut shape) = (self.shape.iter().product::<usize>(), Vec::new());
        while rest > 1 {
            let divisors: Vec<_> = (2..=rest).filter(|size| rest % size == 0).collect();
            shape.push(self.rng.choice(divisors).unwrap());
            rest /= shape[shape.len() - 1];
        }
        self.convert("shape_cast", "", shape, self.element);
    }

    fn transpose(&mut self) {
        let mut order: Vec<_> = (0..self.shape.len()).collect();
        self.rng.shuffle(&mut order);
        let shape = order.iter().map(|&dim| self.shape[dim]).collect();
        self.convert("transpose", &format!(", [{}]", list(&order, ", ")), shape, self.element);
    }

    /// Goes to bytes or halves, rearranges those, and comes back.
    fn reinterpret(&mut self) {
        let (element, parts) = [("i8", 4), ("i16", 2), ("f32", 1)][self.rng.usize(..3)];
        let (words, mut shape) = (self.shape.clone(), self.shape.clone());
        *shape.last_mut().unwrap() *= parts;
        self.convert("bitcast", "", shape.clone(), element);
        self.reshape();
        self.transpose();
        self.convert("shape_cast", "", shape, element);
        self.convert("bitcast", "", words, "i32");
    }

    /// Combines the value with a rearrangement of itself.
    fn compute(&mut self) {
        let (first, shape) = (self.value(), self.shape.clone());
        self.transpose();
        self.convert("shape_cast", "", shape, self.element);
        let op = ["addi", "muli", "maxsi"][self.rng.usize(..3)];
        self.push(format!("arith.{op} {first}, {} : {}", self.value(), self.ty()));
    }
}

pub fn small_at_both_ends(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let (rows, length) = (rng.usize(2..=4), rng.usize(2..=4));
    let mut program = Program { rng, lines: Vec::new(), shape: vec![rows, length], element: "i32" };
    let row = format!("vector<{length}xi32>");
    program.push(format!("ub.poison : {}", program.ty()));
    for at in 0..rows {
        let (value, ty) = (program.value(), program.ty());
        program.push(format!("vector.insert %a{at}, {value}[{at}] : {row} into {ty}"));
    }
    for _ in 0..program.rng.usize(1..=4) {
        program.reshape();
        match program.rng.usize(..5) {
            0 => program.reinterpret(),
            1 | 2 => program.compute(),
            _ => program.transpose(),
        }
    }
    program.convert("shape_cast", "", vec![length, rows], "i32");
    let (value, ty, result) = (program.value(), program.ty(), format!("vector<{rows}xi32>"));
    let mut results = Vec::new();
    for at in 0..length {
        program.push(format!("vector.extract {value}[{at}] : {result} from {ty}"));
        results.push(program.value());
    }
    let arguments: Vec<_> = (0..rows).map(|at| format!("%a{at}: {row}")).collect();
    let (arguments, types) = (arguments.join(", "), vec![result; length].join(", "));
    let environment = "#spirv.vce<v1.0, [Shader, Int8, Int16], []>, #spirv.resource_limits<>";
    format!(
        "module attributes {{spirv.target_env = #spirv.target_env<{environment}>}} {{\n\
         func.func @f({arguments}) -> ({types}) {{\n{}\n  return {} : {types}\n}}\n}}\n",
        program.lines.join("\n"),
        results.join(", ")
    )
}
