package org.madrigal.http.internal;

import org.madrigal.api.internal.setting.CheckedBy;
import org.madrigal.api.internal.setting.GuardsAccess;
import org.madrigal.api.internal.setting.ValueCheck;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** The keys of {@code etc/org.madrigal.http.cfg}. */
@ObjectClassDefinition(name = "Madrigal HTTP server")
public @interface HttpConfig {
    String PID = "org.madrigal.http";

    @AttributeDefinition(description = "The address to listen on. Any but loopback needs a login")
    @CheckedBy(BareText.class)
    String host() default "127.0.0.1";

    @AttributeDefinition(description = "A number, 0 for any free port, or off. Empty for 9315 if that is free")
    @CheckedBy(Port.class)
    String port() default "";

    @AttributeDefinition(description = "Ask for a login on loopback too")
    @GuardsAccess
    boolean loginOnLoopback() default false;

    @AttributeDefinition(description = "The roles that may log in, with commas between")
    @CheckedBy(BareText.class)
    @GuardsAccess
    String roles() default "viewer, admin";

    @AttributeDefinition(description = "Names besides localhost that requests with no login may call this server")
    @CheckedBy(BareText.class)
    String hostNames() default "";

    @AttributeDefinition(description = "The PEM file of the server's certificate and its chain. Empty for plain HTTP")
    @CheckedBy(BareText.class)
    @GuardsAccess
    String tlsCertificate() default "";

    @AttributeDefinition(description = "The PEM file of the private key. Empty if the certificate's file holds it")
    @CheckedBy(BareText.class)
    @GuardsAccess
    String tlsKey() default "";

    /** Unchecked, "true " would read as false, so the default keeps the server off. */
    @AttributeDefinition(description = "Not for operators: the settings bundle puts here what is wrong with the rest")
    String _problem() default "the bundle org.madrigal.settings, which checks the settings, is not running";

    /** Keeps the words of a comment from being taken for roles or names. */
    final class BareText implements ValueCheck {
        @Override
        public boolean accepts(String text) {
            return text.matches("[^#;\"']*");
        }

        @Override
        public String expected() {
            return "text with no #, semicolon or quote";
        }
    }

    final class Port implements ValueCheck {
        private static final int MAX_PORT = 65_535;

        @Override
        public boolean accepts(String text) {
            return text.matches("|off") || (text.matches("\\d{1,5}") && Integer.parseInt(text) <= MAX_PORT);
        }

        @Override
        public String expected() {
            return "a number up to " + MAX_PORT + " or off";
        }
    }
}
