/**
 * Sending MADs. Start at {@link org.madrigal.api.MadPort}.
 *
 * <p>What follows holds in every package of Madrigal's API, unless a type says otherwise.
 *
 * <p>Nothing is null, and lists and maps that are given out cannot be changed. An argument out of range is refused at
 * once with an {@link IllegalArgumentException} that names it. A request that fails is never thrown from the call that
 * sent it, but ends its future or completion.
 *
 * <p>Only Madrigal implements a {@code @ProviderType}, which can gain methods. A {@code @ConsumerType} gains only
 * methods with defaults, and a record gains no components. Enums and sealed types can gain members, so give a switch
 * over one a default, and store no ordinal. Limits can rise, and the words of messages and of {@code toString} can
 * change where no form is given.
 */
@Export
@Version("1.1.0")
@NullMarked
package org.madrigal.api;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
