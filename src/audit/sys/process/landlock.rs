//! Confinement, by Linux's Landlock.

use std::{
    io,
    path::{Path, PathBuf},
};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, make_bitflags,
    path_beneath_rules,
};

use super::job::Warning;

/// The newest that has been tried. An older kernel enforces what it can.
const VERSION: ABI = ABI::V10;

/// What any program may read and run. Little of `/etc` is here, and none of `/usr/src`.
const SYSTEM: &str = "/bin /sbin /lib /lib32 /lib64 \
    /usr/bin /usr/sbin /usr/include /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/share \
    /usr/local/bin /usr/local/include /usr/local/lib /usr/local/lib64 /usr/local/libexec \
    /nix/store /gnu/store /home/linuxbrew/.linuxbrew \
    /etc/ld.so.cache /etc/ld.so.conf /etc/ld.so.conf.d /etc/localtime /etc/fonts /etc/clang \
    /etc/flexiblasrc /etc/flexiblasrc.d /etc/os-release /etc/debian_version \
    /proc/cpuinfo /proc/meminfo /sys/devices/system/cpu /dev/zero /dev/random /dev/urandom";

pub struct Rules(RulesetCreated);

impl Rules {
    /// Rules that leave `folder` to write in and `readable` to read, and any gap in them.
    pub fn new(folder: &Path, readable: &[PathBuf]) -> io::Result<(Self, Option<Warning>)> {
        let rules = ruleset(folder, readable).map_err(io::Error::other)?;
        let required = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        let gap = if required().handle_access(AccessFs::Execute).is_err() {
            Some(Warning::Unconfined)
        } else if required().handle_access(AccessNet::ConnectTcp).is_err() {
            Some(Warning::OpenNetwork)
        } else {
            None
        };
        Ok((Self(rules), gap))
    }

    /// Confines this thread and all that it starts, if the kernel will.
    pub fn enforce(self) -> bool {
        let status = self.0.restrict_self();
        status.is_ok_and(|status| status.ruleset != RulesetStatus::NotEnforced)
    }
}

fn ruleset(folder: &Path, readable: &[PathBuf]) -> Result<RulesetCreated, RulesetError> {
    let read = AccessFs::from_read(VERSION);
    // No links or pipes: we write in the folder between runs, and must not be led elsewhere.
    let write = make_bitflags!(AccessFs::{
        WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer
    });
    Ruleset::default()
        .handle_access(AccessFs::from_all(VERSION))?
        .handle_access(AccessNet::from_all(VERSION))?
        .scope(Scope::from_all(VERSION))?
        .create()?
        .add_rules(path_beneath_rules(SYSTEM.split(' '), read))?
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules(
            [folder, "/dev/null".as_ref()],
            read | write,
        ))
}
