#!/bin/sh
# Gradescope runs this once, as root, when it builds the image. It installs nothing.
set -eu
root=${REHEARSE_AUTOGRADER:-/autograder}
PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin

chmod 700 "$root/source"
chmod 755 "$root/source/rehearse"

# If the executable or the cases are of no use here, the build fails, and not a submission.
"$root/source/rehearse" list "$root/source/cases.rehearse"

# For the build's log: the sandbox's layers, and the interpreters and compilers of this image.
"$root/source/rehearse" doctor || true
