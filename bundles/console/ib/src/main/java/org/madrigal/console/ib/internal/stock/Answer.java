package org.madrigal.console.ib.internal.stock;

import java.util.Map;
import org.madrigal.console.Fields;

/** One result in both forms: the stock tool's text, and the data for JSON. */
public record Answer(String text, Map<String, ?> data) {
    public static Answer of(String heading, Fields fields) {
        return new Answer("# " + heading + "\n" + fields.text(), fields.data());
    }
}
