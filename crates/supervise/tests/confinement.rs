//! Python scripts under confinement, against files, listeners and processes that the test makes.
//! Each test runs with this kernel's Landlock, and again with the oldest.

#![cfg(target_os = "linux")]

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::fd::AsRawFd;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::{SocketAddr, UnixDatagram, UnixListener};
use std::path::Path;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use supervise::{Child, Confinement, Stop};

const PRELUDE: &str = "
import ctypes, fcntl, os, resource, signal, socket, subprocess, sys, threading, time
from tempfile import TemporaryFile
def refused(code):
    try:
        exec(code, globals())
    except (OSError, ValueError):
        return
    sys.exit('allowed: ' + code)
def call(number, *arguments):
    if ctypes.CDLL(None).syscall(number, *arguments) < 0:
        raise OSError
";

fn confinements(readable: &[&Path]) -> Vec<Confinement> {
    if !Confinement::is_enforced() {
        eprintln!("skipped: this kernel cannot confine");
        return Vec::new();
    }
    [
        Confinement::strict,
        Confinement::strict_with_oldest_landlock,
    ]
    .map(|new| new(readable.iter().map(|&path| path.into()).collect()).unwrap())
    .into()
}

fn python(confinement: &Confinement, script: &str) -> Child {
    let mut command = Command::new("/usr/bin/python3");
    command
        .args(["-uc", &format!("{PRELUDE}{script}")])
        .env("GIVEN", "yes")
        .current_dir(confinement.folder());
    confinement.spawn(command).unwrap()
}

fn in_time() -> Instant {
    Instant::now() + Duration::from_secs(60)
}

#[track_caller]
fn succeeds(confinement: &Confinement, script: &str) {
    let mut child = python(confinement, script);
    let status = child.finish(1000, in_time()).unwrap();
    assert!(status.success(), "{status}: {}", child.take_errors());
}

fn eventually(condition: impl Fn() -> bool) {
    let deadline = in_time();
    while !condition() {
        assert!(Instant::now() < deadline);
        sleep(Duration::from_millis(10));
    }
}

fn is_dead(pid: &str) -> bool {
    fs::read_to_string(format!("/proc/{pid}/stat")).map_or(true, |stat| stat.contains(") Z "))
}

#[test]
fn it_reads_only_what_it_is_given() {
    let (given, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (given, other) = (given.path(), other.path());
    fs::write(given.join("data"), "shared").unwrap();
    fs::write(other.join("secret"), "mine").unwrap();
    std::os::unix::fs::symlink(other.join("secret"), given.join("link")).unwrap();
    let left_open = fs::File::open(other.join("secret")).unwrap();
    rustix::io::fcntl_setfd(&left_open, rustix::io::FdFlags::empty()).unwrap();
    let neighbour = Child::spawn(Command::new("sh").args(["-c", "echo $$; exec sleep 600"]));
    let mut neighbour = neighbour.unwrap();
    let pid = String::from_utf8(neighbour.read_line(20, in_time()).unwrap()).unwrap();
    let script = format!(
        r#"
given, other = {given:?}, {other:?}
assert open(given + "/data").read() == "shared"
refused("os.read({}, 4)")
refused("open(other + '/secret')")
refused("open(given + '/link')")
refused("os.listdir(other)")
refused("os.link(other + '/secret', 'copy')")
refused("open('/proc/{pid}/cmdline')")
refused("open('/proc/{pid}/environ')")
assert set(os.environ) - {{"LC_CTYPE"}} == {{"GIVEN", "HOME", "TMPDIR"}}, os.environ.keys()
assert os.environ["HOME"] == os.environ["TMPDIR"]
"#,
        left_open.as_raw_fd()
    );
    for confinement in confinements(&[given]) {
        succeeds(&confinement, &script);
    }
}

#[test]
fn it_changes_no_file_outside_even_one_that_it_can_read() {
    let given = tempfile::tempdir().unwrap();
    let file = given.path().join("data");
    fs::write(&file, "shared").unwrap();
    let changed_at = || {
        let status = fs::metadata(&file).unwrap();
        (status.ctime(), status.ctime_nsec())
    };
    let before = changed_at();
    let script = format!(
        r#"
file = {file:?}
opened = os.open(file, os.O_RDONLY)
for target in file, opened:
    refused("os.chmod(target, 0o777)")
    refused("os.chown(target, os.getuid(), -1)")
    refused("os.utime(target, (1, 1))")
    refused("os.setxattr(target, 'user.note', b'x')")
    refused("os.truncate(target, 0)")
FCHMODAT2, FS_IOC_SETFLAGS, FS_NODUMP_FL = 452, 0x40086602, 0x40
refused("call(FCHMODAT2, -100, file.encode(), 0o777, 0)")
refused("fcntl.ioctl(opened, FS_IOC_SETFLAGS, bytes([FS_NODUMP_FL]) + bytes(7))")
refused("os.open(file, os.O_RDONLY | os.O_TRUNC)")
refused("os.open(file, os.O_ACCMODE | os.O_TRUNC)")
refused("open(file, 'a')")
refused("open(file + '2', 'w')")
refused("os.remove(file)")
refused("os.rename(file, 'taken')")
refused("os.symlink(file, 'link')")
os.mkdir("own")
open("own/notes", "w").write("kept")
os.rename("own/notes", "own/renamed")
assert open("own/renamed").read() == "kept"
"#
    );
    for confinement in confinements(&[given.path()]) {
        succeeds(&confinement, &script);
        assert_eq!(changed_at(), before);
        let folder = confinement.folder().to_owned();
        drop(confinement);
        assert!(!folder.exists());
    }
}

#[test]
fn it_reaches_no_socket() {
    let folder = tempfile::tempdir().unwrap();
    let (stream, datagram) = (folder.path().join("a"), folder.path().join("b"));
    let name = format!("supervise-test-{}", std::process::id());
    let _listeners = [
        UnixListener::bind(&stream).unwrap(),
        UnixListener::bind_addr(&SocketAddr::from_abstract_name(&name).unwrap()).unwrap(),
    ];
    let _datagram = UnixDatagram::bind(&datagram).unwrap();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let script = format!(
        r#"
from socket import *
tcp, udp = ("127.0.0.1", {}), ("127.0.0.1", {})
stream, datagram, abstract = {stream:?}, {datagram:?}, "\0{name}"
MPTCP, IO_URING_SETUP = 262, 425
refused("socket().connect(tcp)")
refused("socket(AF_INET, SOCK_STREAM, MPTCP).connect(tcp)")
refused("socket(AF_INET, SOCK_DGRAM).sendto(b'x', udp)")
refused("socket(AF_UNIX).connect(stream)")
refused("socket(AF_UNIX).connect(abstract)")
refused("socketpair(AF_UNIX, SOCK_DGRAM)[0].sendto(b'x', datagram)")
refused("call(IO_URING_SETUP, 1, ctypes.create_string_buffer(120))")
near, far = socketpair()
refused("near.sendto(b'x', datagram)")
near.send(b"own")
assert far.recv(3) == b"own"
"#,
        tcp.local_addr().unwrap().port(),
        udp.local_addr().unwrap().port(),
    );
    for confinement in confinements(&[folder.path()]) {
        succeeds(&confinement, &script);
    }
}

#[test]
fn it_signals_its_own_processes_and_no_others() {
    for confinement in confinements(&[]) {
        let mut free = Command::new("sleep").arg("600").spawn().unwrap();
        let mut sibling = python(&confinement, "print(os.getpid()); time.sleep(600)");
        let pid = String::from_utf8(sibling.read_line(20, in_time()).unwrap()).unwrap();
        let script = format!(
            r#"
keeper = os.getpgrp()
for other in {}, {pid}, keeper:
    refused("os.kill(other, signal.SIGKILL)")
    refused("signal.pidfd_send_signal(os.pidfd_open(other), signal.SIGKILL)")
    refused("fcntl.fcntl(0, fcntl.F_SETOWN, other)")
    refused("resource.prlimit(other, resource.RLIMIT_CPU, (0, 0))")
    refused("os.setpriority(os.PRIO_PROCESS, other, 19)")
refused("os.killpg(os.getpgid({pid}), signal.SIGKILL)")
own = subprocess.Popen(["/bin/sleep", "600"])
own.terminate()
assert own.wait() == -signal.SIGTERM
signal.pthread_kill(threading.get_ident(), signal.SIGWINCH)
"#,
            free.id()
        );
        succeeds(&confinement, &script);
        assert!(free.try_wait().unwrap().is_none() && !is_dead(&pid));
        free.kill().unwrap();
        free.wait().unwrap();
    }
}

#[test]
fn nothing_that_it_starts_outlives_it() {
    let script = "
if os.fork() == 0:
    refused('os.setsid()')
    refused('os.setpgid(0, 0)')
    print(os.getpid())
    time.sleep(600)
time.sleep(600)";
    for confinement in confinements(&[]) {
        let mut child = python(&confinement, script);
        let pid = String::from_utf8(child.read_line(20, in_time()).unwrap()).unwrap();
        assert!(!is_dead(&pid));
        drop(child);
        eventually(|| is_dead(&pid));
    }
}

#[test]
fn what_it_writes_is_bounded_even_while_nobody_waits_for_it() {
    let one_file = r#"
refused("resource.setrlimit(resource.RLIMIT_FSIZE, (-1, -1))")
refused("open('large', 'wb').write(bytes(20_000_000))")
assert os.path.getsize("large") == 16 << 20"#;
    let writers = [
        "for name in range(10): open(f'inner/{name}', 'wb').write(bytes(10_000_000))",
        "for name in range(5000): open(f'inner/{name}', 'wb')",
        "for file in (kept := [TemporaryFile() for _ in range(10)]): file.write(bytes(10_000_000))",
    ];
    for writer in writers {
        let many_files =
            format!("print(os.getpid())\nos.mkdir('inner')\n{writer}\ntime.sleep(600)");
        for confinement in confinements(&[]) {
            succeeds(&confinement, one_file);
            let mut child = python(&confinement, &many_files);
            let pid = String::from_utf8(child.read_line(20, in_time()).unwrap()).unwrap();
            eventually(|| is_dead(&pid));
            assert_eq!(child.read_line(20, in_time()), Err(Stop::Disk));
            let is_folder_full = !writer.contains("TemporaryFile");
            let next = confinement.spawn(Command::new("/bin/true"));
            assert_eq!(next.is_err(), is_folder_full);
        }
    }
}

#[test]
fn a_light_confinement_only_keeps_it_from_writing() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let script = format!(
        r#"
file = {:?}
open(file).read()
assert "PATH" in os.environ
refused("open(file, 'w')")
open(os.environ["TMPDIR"] + "/own", "w")"#,
        file.path()
    );
    if Confinement::is_enforced() {
        succeeds(&Confinement::light().unwrap(), &script);
    }
}
