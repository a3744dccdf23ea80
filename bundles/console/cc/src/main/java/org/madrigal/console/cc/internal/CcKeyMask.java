package org.madrigal.console.cc.internal;

import java.util.regex.Pattern;
import org.apache.karaf.shell.api.console.CommandLoggingFilter;
import org.osgi.service.component.annotations.Component;

/** Hides the values of ibccconfig, of which the first may be a CC_Key, unless the operation is plainly another. */
@Component
public final class CcKeyMask implements CommandLoggingFilter {
    private static final Pattern ARGUMENTS = Pattern.compile("(ibccconfig['\"]?\\s)([^;|\\n]*)");
    private static final Pattern KEYLESS =
            Pattern.compile("(?i)\\b(?:SS|SP|CS|CT|\\w+CongestionSetting|CongestionControlTable)\\b");

    @Override
    public CharSequence filter(CharSequence line) {
        return ARGUMENTS
                .matcher(line)
                .replaceAll(use -> KEYLESS.matcher(use.group(2)).find() ? "$0" : "$1***");
    }
}
