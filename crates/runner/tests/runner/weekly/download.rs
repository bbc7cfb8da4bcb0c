//! `runner new --week`, against a server on this machine.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::Command;
use std::thread;

use super::{Ran, WEEK, checkout, contents, read, runner, write};

/// Serves week 7, answers week 8 with a page that has no task, stalls on week 9, and has no others.
fn serve() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/base/", listener.local_addr().unwrap());
    thread::spawn(move || {
        let mut stalled = Vec::new();
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let request: String = lines.take_while(|line| !line.is_empty()).collect();
            let asks = |week| {
                request.contains(&format!(
                    " /base/content/blog/perl-weekly-challenge-{week}.md "
                ))
            };
            if asks("007") {
                _ = write!(stream, "HTTP/1.0 200 OK\r\n\r\n{WEEK}");
            } else if asks("008") {
                _ = write!(stream, "HTTP/1.0 200 OK\r\n\r\n<html>Please log in</html>");
            } else if asks("009") {
                stalled.push(stream);
            } else {
                _ = write!(stream, "HTTP/1.0 404 Not Found\r\n\r\n");
            }
        }
    });
    url
}

#[test]
fn a_week_is_added_whole_or_not_at_all() {
    let (folder, url) = (checkout(), serve());
    let new = |arguments| runner(folder.path(), &format!("new --base-url {url} {arguments}"));
    let before = contents(folder.path());

    Ran::of(new("--week 7").env("PATH", folder.path())).refused("`curl` is not on the PATH");
    if Command::new("curl").arg("--version").output().is_err() {
        return eprintln!("skipped the downloads: curl is not installed");
    }
    Ran::of(&mut new("--week 6")).refused("404");
    Ran::of(&mut new("--week 8")).refused("has no heading such as `Task 1");
    Ran::of(&mut new("--week 9 --timeout 0.3")).refused("timed out");
    assert_eq!(contents(folder.path()), before);

    let home = tempfile::tempdir().unwrap();
    write(home.path(), ".curlrc", "head\noutput = /dev/null\n");
    let report = Ran::of(new("--week 7").env("CURL_HOME", home.path())).success();
    assert!(report.ends_with("cargo runner check 7\n"), "{report}");
    for (name, task) in [("pwc-7-1-long-words", 1), ("pwc-7-2-row-means", 2)] {
        let examples = read(folder.path(), &format!("fixtures/{name}/examples.json"));
        assert!(
            examples.contains(&format!("The Weekly Challenge 7, task {task}")),
            "{examples}"
        );
    }
}
