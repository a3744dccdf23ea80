package org.madrigal.console.internal.karaf;

import java.util.Collections;
import java.util.Dictionary;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.karaf.shell.api.console.CommandLoggingFilter;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.AttributeTypes;
import org.madrigal.console.internal.text.KeyOptions;
import org.madrigal.runtime.internal.log.Causes;
import org.madrigal.runtime.internal.log.RateLimitedLog;
import org.osgi.framework.ServiceReference;
import org.osgi.service.cm.ConfigurationPlugin;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

/** Hides keys where Karaf would repeat them: in the command lines that it logs or remembers, and in config:list. */
@Component
public final class KeyMask implements CommandLoggingFilter, ConfigurationPlugin {
    private static final RateLimitedLog LOG = new RateLimitedLog(KeyMask.class);
    private static final String MASK = KeyOptions.MASK;
    private static final String FLAG = "-[a-zA-Z]*y|-q|--m(?:_\\w*)?|--smk\\w*|--qk\\w*|--ke?|" + KeyOptions.LONG_NAME;
    private static final String WORD = "mkey|(?:m|sa)Key|\\.\\w+Key";
    private static final Pattern TYPED = KeyOptions.numberAfter(FLAG + "|" + WORD);
    private static final Pattern SETTING = Pattern.compile("\\.\\w+Key");

    private static final Pattern SET_COMMAND = Pattern.compile("(?<![\\w:-])(?:mad:)?set['\"]?\\s");

    /** FIELD=VALUE, in quotes as a whole, with its value in quotes, or bare. */
    private static final Pattern FIELD =
            Pattern.compile("(?:(['\"])|(?<![\\w.-]))(\\w[\\w.]*+)(\\s*=\\s*)('[^']*'?|\"[^\"]*\"?|[^\\s;|,'\"]+)");

    /** What looks like a key in mad:set, after the node and without a field's name before it. */
    private static final Pattern STRAY_NUMBER =
            Pattern.compile("(?<![\\w=.,-])(?<!set\\s)(?<!=['\"])(?:0[xX]\\p{XDigit}{5,}|\\d{6,})\\w*");

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable Commands commands;

    @Reference
    private volatile List<AttributeTypes> attributes = List.of();

    public KeyMask() {}

    KeyMask(AttributeTypes published) {
        attributes = List.of(published);
    }

    @Override
    public CharSequence filter(CharSequence command) {
        String typed = TYPED.matcher(command).replaceAll("$1" + MASK);
        String line = Optional.ofNullable(commands)
                .map(published -> published.maskKeys(typed))
                .orElse(typed);
        // In mad:set, a name that nobody has declared may be that of a key, misspelt or of a bundle that is away.
        boolean inDoubt = SET_COMMAND.matcher(line).find();
        Map<String, Boolean> isKey = line.contains("=") ? declaredFields() : Map.of();
        String named = FIELD.matcher(line)
                .replaceAll(field -> isKey.getOrDefault(field.group(2), inDoubt) ? "$1$2$3" + MASK : "$0");
        return inDoubt ? STRAY_NUMBER.matcher(named).replaceAll(MASK) : named;
    }

    private Map<String, Boolean> declaredFields() {
        Map<String, Boolean> isKey = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (AttributeTypes published : attributes) {
            try {
                published
                        .types()
                        .forEach(type -> type.fields()
                                .forEach(field -> isKey.merge(field.name(), field.isKey(), Boolean::logicalOr)));
            } catch (RuntimeException | LinkageError e) {
                LOG.warn("A bundle's attribute types cannot be had: " + Causes.describe(e));
            }
        }
        return isKey;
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
