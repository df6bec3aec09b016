//! Confinement, by Linux's Landlock.

use std::{
    io,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset,
    RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError, RulesetStatus, Scope,
    make_bitflags, path_beneath_rules,
};

use super::job::Warning;

/// The newest version of Landlock that has been tried. An older kernel enforces what it can.
const VERSION: ABI = ABI::V10;

/// What any program may read and run. Little of `/etc` is here, and none of `/usr/src`.
const SYSTEM: &[&str] = &[
    "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/usr/bin", "/usr/sbin", "/usr/include",
    "/usr/lib", "/usr/lib32", "/usr/lib64", "/usr/libexec", "/usr/share", "/usr/local/bin",
    "/usr/local/include", "/usr/local/lib", "/usr/local/lib64", "/usr/local/libexec", "/nix/store",
    "/gnu/store", "/home/linuxbrew/.linuxbrew", "/etc/ld.so.cache", "/etc/ld.so.conf",
    "/etc/ld.so.conf.d", "/etc/localtime", "/etc/fonts", "/etc/clang", "/etc/flexiblasrc",
    "/etc/flexiblasrc.d", "/etc/os-release", "/etc/debian_version", "/proc/cpuinfo",
    "/proc/meminfo", "/sys/devices/system/cpu", "/dev/zero", "/dev/random", "/dev/urandom",
];

pub struct Rules(RulesetCreated);

/// What this kernel cannot enforce.
static GAP: LazyLock<Option<Warning>> = LazyLock::new(|| {
    let required = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let network = required().handle_access(AccessNet::ConnectTcp);
    match required().handle_access(AccessFs::Execute) {
        Ok(_) => network.is_err().then_some(Warning::OpenNetwork),
        Err(_) => Some(Warning::Unconfined),
    }
});

impl Rules {
    /// Rules that leave `folder` to write in and `readable` to read, and any gap in them.
    pub fn new(folder: &Path, readable: &[PathBuf]) -> io::Result<(Self, Option<Warning>)> {
        let rules = ruleset(folder, readable).map_err(io::Error::other)?;
        Ok((Self(rules), *GAP))
    }

    /// Confines this thread and all that it starts, if the kernel will.
    pub fn enforce(self) -> bool {
        let status = self.0.restrict_self();
        status.is_ok_and(|status| status.ruleset != RulesetStatus::NotEnforced)
    }
}

fn ruleset(folder: &Path, readable: &[PathBuf]) -> Result<RulesetCreated, RulesetError> {
    static OPENED: LazyLock<Vec<PathFd>> =
        LazyLock::new(|| SYSTEM.iter().copied().flat_map(PathFd::new).collect());
    let read = AccessFs::from_read(VERSION);
    // The crate drops a folder's rights from the rule for a file.
    let system = OPENED
        .iter()
        .map(|opened| Ok::<_, RulesetError>(PathBeneath::new(opened, read)));
    // No links or pipes: we write in the folder between runs, and must not be led elsewhere.
    let write = make_bitflags!(AccessFs::{
        WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer
    });
    Ruleset::default()
        .handle_access(AccessFs::from_all(VERSION))?
        .handle_access(AccessNet::from_all(VERSION))?
        .scope(Scope::from_all(VERSION))?
        .create()?
        .add_rules(system)?
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules(
            [folder, "/dev/null".as_ref()],
            read | write,
        ))
}
