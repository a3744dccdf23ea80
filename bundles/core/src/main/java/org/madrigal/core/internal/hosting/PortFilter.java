package org.madrigal.core.internal.hosting;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Filter;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.InvalidSyntaxException;

/** The ports that a service has selected. */
public final class PortFilter {
    private final String text;
    private final @Nullable Filter filter;
    private final @Nullable String problem;

    private PortFilter(String text, @Nullable Filter filter, @Nullable String problem) {
        this.text = text;
        this.filter = filter;
        this.problem = problem;
    }

    /** A filter with bad syntax selects nothing. */
    static PortFilter parse(String text) {
        try {
            return new PortFilter(text, text.isEmpty() ? null : FrameworkUtil.createFilter(text), null);
        } catch (InvalidSyntaxException e) {
            return new PortFilter(text, null, "bad port filter: " + e.getMessage());
        }
    }

    public String text() {
        return text;
    }

    public boolean selectsAll() {
        return text.isEmpty();
    }

    public boolean selects(Map<String, ?> portProperties) {
        return selectsAll() || (filter != null && filter.matches(portProperties));
    }

    public Optional<String> problem() {
        return Optional.ofNullable(problem);
    }
}
