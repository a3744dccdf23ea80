/** What every command stands on. Each sub-package is a scope: a class there with picocli's {@code @Command} is a command. */
@NullMarked
package org.madrigal.shell.internal;

import org.jspecify.annotations.NullMarked;
