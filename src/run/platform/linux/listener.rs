//! Seccomp user notification: the kernel holds a program at each attempt to read, and tells us.
//!
//! Only calls that can be interrupted anyway are reported. A held call fails with `EINTR` when
//! a signal arrives, and a shell gives up if that happens to `fork`.

use super::blocking::{Call, POLLS, READS, SELECTS};
use super::bpf::{self, Action, Rule, When};
use super::syscalls::SIGNALS;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};

/// `SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP`: hand the processor straight over, in both directions.
const SYNC_WAKE_UP: libc::c_ulong = 1;

pub struct Listener(OwnedFd);

/// A system call that the kernel holds until it is answered.
pub struct Attempt {
    id: u64,
    call: Call,
}

impl Attempt {
    pub fn thread(&self) -> i32 {
        self.call.thread
    }

    pub fn asks(&self, terminal: u64) -> bool {
        self.call.asks(terminal)
    }

    /// The process or thread that the call would signal.
    pub fn signal_target(&self) -> Option<i32> {
        SIGNALS
            .contains(&self.call.number)
            .then_some(self.call.args[0] as i32)
    }

    /// A read, as opposed to a look at whether there is something to read.
    pub fn is_read(&self) -> bool {
        READS.contains(&self.call.number)
    }
}

impl Listener {
    /// Has this process's attempts reported, and returns the descriptor that they arrive on.
    pub fn install(of_input: bool, of_signals: bool) -> io::Result<OwnedFd> {
        let report = |when| move |number: &i64| Rule(*number, when, Action::Report);
        let mut rules = Vec::new();
        if of_input {
            rules.extend(READS.iter().map(report(When::Is(0, 0))));
            rules.extend(POLLS.iter().chain(SELECTS).map(report(When::Always)));
        }
        if of_signals {
            rules.extend(SIGNALS.iter().map(report(When::Always)));
        }
        let fd = bpf::install(&rules, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER)?;
        // SAFETY: with that flag the result is a new descriptor, which nothing else owns.
        Ok(unsafe { OwnedFd::from_raw_fd(fd) })
    }

    pub fn new(fd: OwnedFd) -> Self {
        // SAFETY: this request takes its flags by value. Before Linux 6.6 it fails, harmlessly.
        unsafe {
            libc::ioctl(
                fd.as_raw_fd(),
                libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS,
                SYNC_WAKE_UP,
            )
        };
        Self(fd)
    }

    /// Call it when the listener is readable. `None` if the caller was interrupted meanwhile.
    pub fn next(&self) -> Option<Attempt> {
        // SAFETY: the kernel wants a zeroed struct of plain numbers, and fills it.
        let (result, notice) = unsafe {
            let mut notice: libc::seccomp_notif = std::mem::zeroed();
            (
                libc::ioctl(
                    self.0.as_raw_fd(),
                    libc::SECCOMP_IOCTL_NOTIF_RECV,
                    &mut notice,
                ),
                notice,
            )
        };
        (result == 0).then(|| Attempt {
            id: notice.id,
            call: Call {
                thread: notice.pid as i32,
                number: notice.data.nr.into(),
                args: notice.data.args,
            },
        })
    }

    /// Lets the call go ahead.
    pub fn release(&self, attempt: &Attempt) {
        self.answer(attempt, 0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32);
    }

    pub fn refuse(&self, attempt: &Attempt) {
        self.answer(attempt, -libc::EPERM, 0);
    }

    fn answer(&self, attempt: &Attempt, error: i32, flags: u32) {
        let response = libc::seccomp_notif_resp {
            id: attempt.id,
            val: 0,
            error,
            flags,
        };
        // SAFETY: the kernel only reads the struct. It fails if the caller has been interrupted.
        unsafe {
            libc::ioctl(
                self.0.as_raw_fd(),
                libc::SECCOMP_IOCTL_NOTIF_SEND,
                &response,
            )
        };
    }
}

impl AsFd for Listener {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
