//! The resource limits and the confinement that a program starts under.

use std::{
    io::{self, Read, Write},
    os::unix::process::CommandExt,
    process::{Child, Command},
};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::job::{Cap, Job, MAX_FILE_MIB, Warning};
#[cfg(target_os = "linux")]
use super::landlock::Rules;

/// Only Linux has Landlock.
#[cfg(not(target_os = "linux"))]
struct Rules;

#[cfg(not(target_os = "linux"))]
impl Rules {
    fn new(_: &std::path::Path, _: &[std::path::PathBuf]) -> io::Result<(Self, Option<Warning>)> {
        Ok((Self, None))
    }

    fn enforce(self) -> bool {
        false
    }
}

pub struct Restrictions {
    limits: Vec<(Cap, Resource, u64)>,
    rules: Option<Rules>,
    warnings: Vec<Warning>,
}

impl Restrictions {
    pub fn new(job: &Job) -> io::Result<Self> {
        let mut limits = vec![
            (Cap::FileSize, Resource::Fsize, MAX_FILE_MIB << 20),
            (Cap::CoreDumps, Resource::Core, 0),
        ];
        // Java, Go and Node may set aside far more than they use. On Linux their use is watched.
        if !(job.limits.may_reserve && cfg!(target_os = "linux")) {
            limits.push((Cap::Memory, Resource::Data, job.limits.memory_mib << 20));
        }
        let mut warnings = vec![];
        for (cap, resource, bytes) in &mut limits {
            if let Some(allowed) = getrlimit(*resource).maximum.filter(|most| most < bytes) {
                warnings.push(Warning::TighterLimit(*cap, allowed >> 10));
                *bytes = allowed;
            }
        }
        let rules = job.fence.map(|readable| Rules::new(job.folder, readable));
        let (rules, gap) = rules.transpose()?.unzip();
        warnings.extend(gap.flatten());
        Ok(Self {
            limits,
            rules,
            warnings,
        })
    }

    /// Starts `command` under all that the system allows, and says what it did not.
    #[expect(
        unsafe_code,
        reason = "only pre_exec can restrict a child from its first instruction"
    )]
    pub fn spawn(mut self, mut command: Command) -> io::Result<(Child, Vec<Warning>)> {
        let refusals = self.limits.iter().map(|limit| Warning::NoLimit(limit.0));
        let refusals: Vec<_> = refusals.chain([Warning::Unconfined]).collect();
        // The child writes the place of each refusal in that list, and exec closes its end.
        let (mut reader, mut writer) = io::pipe()?;
        let apply = move || {
            for (&(_, resource, bytes), place) in self.limits.iter().zip(0..) {
                let (current, maximum) = (Some(bytes), Some(bytes));
                if setrlimit(resource, Rlimit { current, maximum }).is_err() {
                    writer.write_all(&[place])?;
                }
            }
            if self.rules.take().is_some_and(|rules| !rules.enforce()) {
                writer.write_all(&[self.limits.len() as u8])?;
            }
            Ok(())
        };
        // SAFETY: between fork and exec the closure only makes system calls on values
        // that it owns. It neither allocates nor takes a lock.
        unsafe { command.pre_exec(apply) };
        let child = command.spawn()?;
        drop(command);
        let mut places = vec![];
        // With the child started, a failure here must not lose it.
        let _ = reader.read_to_end(&mut places);
        let refused = places
            .iter()
            .filter_map(|&place| refusals.get(usize::from(place)));
        self.warnings.extend(refused);
        Ok((child, self.warnings))
    }
}
