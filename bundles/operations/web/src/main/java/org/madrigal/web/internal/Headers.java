package org.madrigal.web.internal;

import jakarta.servlet.http.HttpServletResponse;

/** What every response says to the browser. */
final class Headers {
    /** With trusted types required and no policy for them, no script can turn text into markup. */
    private static final String POLICY = String.join(
            "; ",
            "default-src 'none'",
            "script-src 'self'",
            "style-src 'self'",
            "img-src 'self'",
            "connect-src 'self'",
            "base-uri 'none'",
            "form-action 'none'",
            "frame-ancestors 'none'",
            "require-trusted-types-for 'script'",
            "trusted-types 'none'");

    private Headers() {}

    static void set(HttpServletResponse response, String mediaType) {
        response.setContentType(mediaType + ";charset=utf-8");
        response.setHeader("Content-Security-Policy", POLICY);
        response.setHeader("X-Content-Type-Options", "nosniff");
        response.setHeader("Cache-Control", "no-store");
    }
}
