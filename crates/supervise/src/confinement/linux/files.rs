//! Landlock's rules: which files a child can open. A rule that the kernel is too old for is left
//! out, and the filter in `syscalls.rs` covers for it.

use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};

/// What any program may need to read. `/etc`, `/proc` and `/usr` also hold private things, such as
/// passwords, other processes and, on some systems, home folders, so only parts of them are here.
const SYSTEM: &str = "
    /bin /sbin /lib /lib32 /lib64 /nix/store /gnu/store /home/linuxbrew/.linuxbrew
    /usr/bin /usr/sbin /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/include /usr/share
    /usr/local/bin /usr/local/lib /usr/local/lib64 /usr/local/share
    /etc/ld.so.cache /etc/locale.alias /etc/localtime /etc/timezone /etc/os-release
    /etc/nsswitch.conf /etc/passwd /etc/group /etc/mime.types /etc/ssl/openssl.cnf
    /proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu
    /dev/zero /dev/random /dev/urandom";

fn required() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}

pub(super) fn has_landlock() -> bool {
    let rules = required().handle_access(AccessFs::from_all(ABI::V1));
    rules.and_then(Ruleset::create).is_ok()
}

/// Whether Landlock itself can keep signals inside the sandbox, as it can from Linux 6.12.
pub(super) fn can_scope_signals(abi: ABI) -> bool {
    required().scope(Scope::from_all(abi)).is_ok()
}

pub(super) fn light(scratch: &Path) -> Result<RulesetCreated, RulesetError> {
    let writing = AccessFs::from_write(ABI::V4);
    // Python's `multiprocessing` keeps its locks in `/dev/shm`.
    let writable = [scratch, Path::new("/dev/null"), Path::new("/dev/shm")];
    Ruleset::default()
        .handle_access(writing)?
        .handle_access(AccessNet::from_all(ABI::V4))?
        .create()?
        .add_rules(path_beneath_rules(writable, writing))
}

pub(super) fn strict(
    scratch: &Path,
    readable: &[PathBuf],
    abi: ABI,
) -> Result<RulesetCreated, RulesetError> {
    let mut rules = Ruleset::default().handle_access(AccessFs::from_all(abi))?;
    if can_scope_signals(abi) {
        rules = rules.scope(Scope::from_all(abi))?;
    }
    let reading = AccessFs::from_read(abi);
    // A link or a device in the scratch folder would lead out of it.
    let special = AccessFs::MakeSym | AccessFs::MakeChar | AccessFs::MakeBlock;
    let writing = AccessFs::from_all(abi) & !special;
    rules
        .create()?
        .add_rules(path_beneath_rules(SYSTEM.split_whitespace(), reading))?
        .add_rules(path_beneath_rules(readable, reading))?
        .add_rules(path_beneath_rules(
            [scratch, Path::new("/dev/null")],
            writing,
        ))
}
