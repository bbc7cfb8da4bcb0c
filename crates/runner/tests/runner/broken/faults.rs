//! Puzzles that do what their input tells them to, however ill-advised.

use std::hint::black_box;
use std::process::Command;

use puzzle_kit::Puzzle;
use serde::Deserialize;
use serde_json::value::RawValue;

#[derive(Deserialize)]
struct Order {
    act: String,
    #[serde(default)]
    file: String,
}

#[derive(Deserialize)]
struct Echo {
    value: Box<RawValue>,
}

#[derive(Deserialize)]
struct Number {
    n: u8,
}

#[derive(Deserialize)]
struct Pair {
    x: i32,
    y: i32,
}

pub fn puzzles() -> Vec<Puzzle> {
    let echo = |name| {
        Puzzle::builder(name)
            .solver("echo", |input: &Echo| input.value.clone())
            .build()
    };
    vec![
        Puzzle::builder("faults")
            .check(|order: &Order| {
                if order.act.is_empty() {
                    Err("no act")
                } else {
                    Ok(())
                }
            })
            .partial_solver("obey", obey)
            .build(),
        echo("pwc-296-1-echo"),
        echo("pwc-296-2-echo"),
        Puzzle::builder("difference")
            .solver("minus", |pair: &Pair| i64::from(pair.x) - i64::from(pair.y))
            .build(),
        Puzzle::builder("any-divisor")
            .solver("one", |_: &Number| 1_u8)
            .partial_solver("itself", |input| {
                if input.n < 100 {
                    Ok(input.n)
                } else {
                    Err("too large")
                }
            })
            .judge(|input, _: &u8, divisor| {
                if input.n % divisor == 0 {
                    Ok(())
                } else {
                    Err("it leaves a remainder")
                }
            })
            .build(),
        Puzzle::builder("opted-out")
            .solver("same", |input: &Number| input.n)
            .without_stress_and_bench()
            .build(),
    ]
}

fn obey(order: &Order) -> Result<u64, &'static str> {
    match order.act.as_str() {
        "panic" => panic!("on purpose"),
        "todo" => todo!(),
        "decline" => return Err("not today"),
        "recurse" => return Ok(recurse(0)),
        "exit" => std::process::exit(0),
        "abort" => std::process::abort(),
        "loop" => forever(|| ()),
        "flood" => forever(|| println!("{}", "flood ".repeat(1000))),
        "grow" => forever(leak(1)),
        "gulp" => drop(black_box(vec![0_u8; 1 << 46])),
        "leak" => leak(40)(),
        "read" => drop(std::io::read_to_string(std::io::stdin())),
        "print" => {
            eprintln!("to stderr \x1b[2J\0<&>");
            print!("[{{\"Answered\":\"2\"}},0.0]\nwith no line end");
        }
        "spawn" => {
            let script = r#"echo $PPID $$ > "$0.part"; mv "$0.part" "$0"; exec sleep 600"#;
            _ = Command::new("sh")
                .args(["-c", script, &order.file])
                .status();
        }
        _ => {}
    }
    Ok(1)
}

fn forever(step: impl Fn()) -> ! {
    loop {
        black_box(&step)();
    }
}

fn leak(megabytes: usize) -> impl Fn() {
    move || std::mem::forget(black_box(vec![1_u8; megabytes << 20]))
}

fn recurse(depth: u64) -> u64 {
    if black_box(true) {
        black_box(recurse(depth + 1)) + 1
    } else {
        depth
    }
}
