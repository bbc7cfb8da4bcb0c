//! Which function of the solution's file each of a puzzle's solvers calls.

use syn::{Expr, Item, Lit, Stmt};

pub struct Solver {
    pub name: String,
    /// There is none if the solver does more than call one.
    pub function: Option<String>,
}

/// The solvers that `puzzle()` in `library` adds, in order.
pub fn solvers(library: &str) -> Vec<Solver> {
    let items = syn::parse_file(library).map_or(Vec::new(), |file| file.items);
    let mut built = items.iter().find_map(|item| match item {
        Item::Fn(function) if function.sig.ident == "puzzle" => value(function.block.stmts.last()?),
        _ => None,
    });
    let mut solvers = Vec::new();
    while let Some(Expr::MethodCall(call)) = built {
        if call.method.to_string().ends_with("solver")
            && let [Expr::Lit(name), code] = call.args.iter().collect::<Vec<_>>()[..]
            && let Lit::Str(name) = &name.lit
        {
            let (name, function) = (name.value(), called(code));
            solvers.insert(0, Solver { name, function });
        }
        built = Some(&call.receiver);
    }
    solvers
}

fn value(statement: &Stmt) -> Option<&Expr> {
    match statement {
        Stmt::Expr(value, None) => Some(value),
        _ => None,
    }
}

fn called(code: &Expr) -> Option<String> {
    match code {
        Expr::Closure(closure) => called(&closure.body),
        Expr::Block(block) if block.block.stmts.len() == 1 => called(value(&block.block.stmts[0])?),
        Expr::Call(call) => called(&call.func),
        Expr::Path(function) => Some(function.path.segments.last()?.ident.to_string()),
        _ => None,
    }
}
