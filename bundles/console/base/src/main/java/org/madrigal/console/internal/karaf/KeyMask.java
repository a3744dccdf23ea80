package org.madrigal.console.internal.karaf;

import java.util.Collections;
import java.util.Dictionary;
import java.util.regex.Pattern;
import org.apache.karaf.shell.api.console.CommandLoggingFilter;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.ServiceReference;
import org.osgi.service.cm.ConfigurationPlugin;
import org.osgi.service.component.annotations.Component;

/** Hides keys where Karaf would repeat them: in the command lines that it logs or remembers, and in config:list. */
@Component
public final class KeyMask implements CommandLoggingFilter, ConfigurationPlugin {
    private static final String MASK = "***";
    private static final String FLAG = "-[a-zA-Z]*y|-q|--m(?:_\\w*)?|--smk\\w*|--qk\\w*";
    private static final String WORD = "mkey|\\.?(?:m|sa)Key";
    private static final String NUMBER = "\\d\\w*|\\p{XDigit}+\\b";
    private static final Pattern TYPED =
            Pattern.compile("([\\s'\"](?:" + FLAG + "|" + WORD + ")[\\s'\"=]*)(?:" + NUMBER + ")");
    private static final Pattern SETTING = Pattern.compile("\\.\\w+Key");

    @Override
    public CharSequence filter(CharSequence command) {
        return TYPED.matcher(command).replaceAll("$1" + MASK);
    }

    /**
     * Karaf's commands read settings for no service. Those that change one start from its file, so only a configuration
     * with no file would get the mask written back.
     */
    @Override
    public void modifyConfiguration(@Nullable ServiceReference<?> reader, Dictionary<String, Object> settings) {
        if (reader == null && settings.get("felix.fileinstall.filename") != null) {
            Collections.list(settings.keys()).stream()
                    .filter(SETTING.asMatchPredicate())
                    .forEach(name -> settings.put(name, MASK));
        }
    }
}
