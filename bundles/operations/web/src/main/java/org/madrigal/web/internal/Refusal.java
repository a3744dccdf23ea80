package org.madrigal.web.internal;

/** Why a route has no answer, with the HTTP status that says so. */
final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    final int status;

    private Refusal(int status, String message) {
        super(message);
        this.status = status;
    }

    static Refusal badRequest(String message) {
        return new Refusal(400, message);
    }

    static Refusal notFound(String message) {
        return new Refusal(404, message);
    }

    static Refusal unavailable(String message) {
        return new Refusal(503, message);
    }
}
