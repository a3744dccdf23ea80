package org.madrigal.shell.internal.ib;

import java.util.regex.Pattern;
import org.apache.karaf.shell.api.console.CommandLoggingFilter;
import org.osgi.service.component.annotations.Component;

/** Keeps an M_Key or SM_Key out of the command lines that Karaf logs at debug level. */
@Component
public final class KeyMask implements CommandLoggingFilter {
    private static final Pattern KEY =
            Pattern.compile("(\\s(?:-[a-zA-Z]*y|--m(?!tu|lid|gid)\\w*=?|--smk\\w*=?|m[kK]ey\\s*=?)\\s*)['\"]?\\d\\S*");

    @Override
    public CharSequence filter(CharSequence command) {
        return KEY.matcher(command).replaceAll("$1***");
    }
}
