package org.madrigal.shell.internal.ib;

import java.util.Map;

/** One result in both forms: the stock tool's text, and the data for JSON. */
record Answer(String text, Map<String, ?> data) {
    static Answer of(String heading, Fields fields) {
        return new Answer("# " + heading + "\n" + fields.text(), fields.data());
    }
}
