package org.madrigal.web.internal;

import jakarta.servlet.Servlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URL;
import java.util.Map;
import java.util.regex.Pattern;
import org.osgi.service.component.annotations.Component;

/** Serves the files under page/ in this bundle, at every path that no other servlet has. */
@Component(service = Servlet.class, property = "osgi.http.whiteboard.servlet.pattern=/")
public final class PageServlet extends HttpServlet {
    private static final long serialVersionUID = 1;
    private static final Pattern FILE = Pattern.compile("(/\\w[\\w-]*)+((\\.\\w+)+|/LICENSE)");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String path = request.getRequestURI().equals("/") ? "/index.html" : request.getRequestURI();
        URL file =
                path.length() < 100 && FILE.matcher(path).matches() ? getClass().getResource("/page" + path) : null;
        if (file == null) {
            response.sendError(HttpServletResponse.SC_NOT_FOUND);
            return;
        }
        Headers.set(response, TYPES.getOrDefault(path.substring(path.lastIndexOf('.') + 1), "text/plain"));
        try (var content = file.openStream()) {
            content.transferTo(response.getOutputStream());
        }
    }
}
