package org.madrigal.monitor.internal.findings;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.madrigal.monitor.End;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.state.Values;

/**
 * A finding in the file {@code events}. Version 1 has only the name of a built-in kind, and version 2 the whole rule. Version 3 adds
 * the scope, what is affected, since when it is not seen, and the cause.
 */
final class FindingCodec {
    private final int version;

    /** One instance of each, for thousands of findings. */
    private final Map<Rule, Rule> rules = new HashMap<>();

    FindingCodec(int version) {
        this.version = version;
    }

    static void write(DataOutput out, Finding finding) throws IOException {
        out.writeUTF(finding.rule().kind());
        out.writeUTF(finding.severity().name());
        out.writeUTF(finding.rule().advice());
        Values.writeEnd(out, finding.near());
        Values.writeOptional(out, finding.far(), Values::writeEnd);
        out.writeUTF(finding.detail());
        Values.writeTime(out, finding.since());
        out.writeUTF(finding.scope().name());
        Values.writeList(out, finding.affected(), Values::writeEnd);
        Values.writeOptional(out, finding.unseenSince(), Values::writeTime);
        Values.writeOptional(out, finding.cause(), (to, cause) -> {
            to.writeUTF(cause.kind());
            Values.writeEnd(to, cause.near());
        });
    }

    Fault read(DataInput in) throws IOException {
        Rule rule = rules.computeIfAbsent(readRule(in), first -> first);
        End near = Values.readEnd(in);
        Optional<End> far = Values.readOptional(in, Values::readEnd);
        String detail = in.readUTF();
        Instant since = Values.readTime(in);
        if (version < 3) {
            return Fault.found(rule, Finding.Scope.NODE, near, far, detail, since);
        }
        return new Fault(
                rule,
                Finding.Scope.valueOf(in.readUTF()),
                near,
                far,
                detail,
                Values.readList(in, Values::readEnd),
                since,
                Values.readOptional(in, Values::readTime),
                Values.readOptional(in, from -> new Finding.Id(from.readUTF(), Values.readEnd(from))));
    }

    private Rule readRule(DataInput in) throws IOException {
        if (version == 1) {
            Finding.Kind kind = Finding.Kind.valueOf(in.readUTF());
            return new Rule(kind.toString(), kind.severity(), "");
        }
        return new Rule(in.readUTF(), Finding.Severity.valueOf(in.readUTF()), in.readUTF());
    }
}
