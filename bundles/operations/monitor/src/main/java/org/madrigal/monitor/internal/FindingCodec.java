package org.madrigal.monitor.internal;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Rule;
import org.madrigal.wire.Guid;

/** A finding in the file {@code events}. Version 1 has only the name of a built-in kind, and version 2 the whole rule. */
final class FindingCodec {
    static final int VERSION = 2;

    private FindingCodec() {}

    static void write(DataOutput out, Finding finding) throws IOException {
        out.writeUTF(finding.rule().kind());
        out.writeUTF(finding.severity().name());
        out.writeUTF(finding.rule().advice());
        write(out, finding.near());
        out.writeBoolean(finding.far().isPresent());
        if (finding.far().isPresent()) {
            write(out, finding.far().get());
        }
        out.writeUTF(finding.detail());
        out.writeLong(finding.since().toEpochMilli());
    }

    /** {@code rules} keeps one instance of each, for thousands of findings. */
    static Fault read(DataInput in, int version, Map<Rule, Rule> rules) throws IOException {
        return new Fault(
                rules.computeIfAbsent(readRule(in, version), rule -> rule),
                readEnd(in),
                in.readBoolean() ? Optional.of(readEnd(in)) : Optional.empty(),
                in.readUTF(),
                StateFile.readTime(in));
    }

    private static Rule readRule(DataInput in, int version) throws IOException {
        if (version == 1) {
            Finding.Kind kind = Finding.Kind.valueOf(in.readUTF());
            return new Rule(kind.toString(), kind.severity(), "");
        }
        return new Rule(in.readUTF(), Finding.Severity.valueOf(in.readUTF()), in.readUTF());
    }

    private static void write(DataOutput out, End end) throws IOException {
        out.writeLong(end.node().value());
        out.writeByte(end.port());
        out.writeUTF(end.name());
    }

    private static End readEnd(DataInput in) throws IOException {
        return new End(Guid.of(in.readLong()), in.readUnsignedByte(), in.readUTF());
    }
}
