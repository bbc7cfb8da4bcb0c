//! Writes a file whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::iter::successors;
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{Path, PathBuf};

/// Makes `bytes` the contents of `path`. If that fails, the old contents stay.
///
/// A file keeps its permissions, and its owner and group as far as the system allows. A read-only
/// file is refused. Other hard links to a file keep the old contents. A symbolic link stays, and its
/// target is replaced.
///
/// A device, a pipe or an open stream such as `/dev/stdout` cannot be
/// replaced, so it is written to. The error does not name `path`.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = match File::options().append(true).open(path) {
        Ok(mut old) => {
            let metadata = old.metadata()?;
            if !metadata.is_file() || links(path).any(is_open_stream) {
                return old.write_all(bytes);
            }
            Some(metadata)
        }
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let target = links(path).last().unwrap_or_default();
    write_and_rename(&target, bytes, old)
}

/// `path`, then each place that it leads to by symbolic links. The last need not exist.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    successors(Some(path.to_owned()), |link| {
        Some(link.parent()?.join(fs::read_link(link).ok()?))
    })
}

fn is_open_stream(path: PathBuf) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc")
}

fn write_and_rename(path: &Path, bytes: &[u8], old: Option<Metadata>) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    let file = draft.as_file_mut();
    if let Some(old) = old {
        _ = fchown(&*file, None, Some(old.gid()));
        _ = fchown(&*file, Some(old.uid()), None);
        file.set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    draft.persist(path)?;
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs::Permissions;
    use std::io::Read;
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::{PermissionsExt, chown, symlink};

    use super::*;

    #[test]
    fn a_file_changes_in_one_step_and_keeps_its_permissions_and_owner() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("page");
        replace(&path, b"old").unwrap();
        fs::set_permissions(&path, Permissions::from_mode(0o750)).unwrap();
        // Only root can give a file away.
        _ = chown(&path, Some(4321), Some(4322));
        let old = File::open(&path).unwrap();
        let owner = |file: Metadata| (file.uid(), file.gid());
        let old_owner = owner(old.metadata().unwrap());

        replace(&path, b"new").unwrap();
        assert_eq!(io::read_to_string(old).unwrap(), "old");
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(owner(path.metadata().unwrap()), old_owner);
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o750);
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_link_stays_whether_or_not_its_target_exists() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        symlink("target", &link).unwrap();
        for bytes in [b"one", b"two"] {
            replace(&link, bytes).unwrap();
            assert!(link.is_symlink());
            assert_eq!(fs::read(folder.path().join("target")).unwrap(), bytes);
        }
    }

    #[test]
    fn open_streams_are_written_to() {
        let name = |stream: &dyn AsRawFd| PathBuf::from(format!("/dev/fd/{}", stream.as_raw_fd()));
        let (mut reader, writer) = io::pipe().unwrap();
        replace(&name(&writer), b"new").unwrap();
        let mut piped = [0; 3];
        reader.read_exact(&mut piped).unwrap();
        assert_eq!(&piped, b"new");

        let mut log = tempfile::NamedTempFile::new().unwrap();
        log.write_all(b"old ").unwrap();
        replace(&name(&log), b"new").unwrap();
        assert_eq!(fs::read(log.path()).unwrap(), b"old new");
    }

    #[test]
    fn what_cannot_be_a_file_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let refusal = |name| replace(&folder.path().join(name), b"").unwrap_err();
        assert_eq!(refusal("").kind(), ErrorKind::IsADirectory);
        assert_eq!(refusal("no/page").kind(), ErrorKind::NotFound);
        symlink("circle", folder.path().join("circle")).unwrap();
        assert!(refusal("circle").to_string().contains("symbolic links"));
    }
}
