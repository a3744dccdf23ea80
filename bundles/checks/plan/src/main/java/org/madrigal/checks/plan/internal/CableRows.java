package org.madrigal.checks.plan.internal;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.madrigal.topology.internal.plan.Cable;
import org.madrigal.topology.internal.plan.CableEnd;
import org.madrigal.topology.internal.plan.CableRate;
import org.madrigal.wire.Guid;

/** Turns the rows under one header into cables. A refusal is an {@link IllegalArgumentException}. */
final class CableRows {
    private static final Pattern GUID = Pattern.compile("0[xX]\\p{XDigit}{1,16}|\\p{XDigit}{16}");

    /** An NDT file has a site's other networks too, and their link type is Data as well. */
    private static final Pattern OTHER_NETWORK = Pattern.compile("(?i)(eth|et-|xe-|swp|mgmt|management|console).*");

    private static final Pattern NOT_A_LETTER = Pattern.compile("\\P{L}");
    /** The letters of {@code IB}, {@code InfiniBand NDR}, {@code HDR100} or nothing. */
    private static final Pattern INFINIBAND = Pattern.compile("(ib|infiniband)?([sdqfehnx]dr)?g?");

    private final Header header;

    CableRows(Header header) {
        this.header = header;
        // A header that is not clear is refused at its own row.
        end(List.of(), 0);
        end(List.of(), 1);
        isInfiniBand(List.of());
        rate(List.of());
    }

    /** A row's cells for one end. */
    private record EndCells(String name, String port, String type, String guid, String rack, String unit) {
        boolean isEmpty() {
            return name.isEmpty() && port.isEmpty();
        }
    }

    /** Whether the row has a name or a port at each end, unlike a heading, a sum or a spare port. */
    boolean hasBothEnds(List<String> row) {
        EndCells a = end(row, 0);
        EndCells z = end(row, 1);
        return !a.isEmpty() && !z.isEmpty() && !(a.port().isEmpty() && z.port().isEmpty());
    }

    boolean isInfiniBand(List<String> row) {
        boolean ours = INFINIBAND.matcher(lower(row, Header.Field.PROTOCOL)).matches()
                && !lower(row, Header.Field.STATE).equals("disabled");
        if (header.column(Header.Field.LINK_TYPE) < 0 || header.column(Header.Field.PROTOCOL) >= 0) {
            return ours;
        }
        String type = lower(row, Header.Field.LINK_TYPE);
        return ours
                && (type.equals("data") || INFINIBAND.matcher(type).matches())
                && Stream.of(end(row, 0), end(row, 1))
                        .noneMatch(end -> OTHER_NETWORK.matcher(end.port()).matches());
    }

    Cable cable(List<String> row, String place) {
        return new Cable(cableEnd(end(row, 0)), cableEnd(end(row, 1)), rate(row), place);
    }

    static String cell(List<String> row, int column) {
        return column < 0 || column >= row.size() ? "" : row.get(column);
    }

    private CableRate rate(List<String> row) {
        String width = cell(row, header.column(Header.Field.WIDTH));
        return CableRates.parse(
                (width.matches("\\d+") ? width + "x" : width) + cell(row, header.column(Header.Field.SPEED)));
    }

    private String lower(List<String> row, Header.Field field) {
        return NOT_A_LETTER
                .matcher(cell(row, header.column(field)))
                .replaceAll("")
                .toLowerCase(Locale.ROOT);
    }

    private EndCells end(List<String> row, int end) {
        Function<Header.Field, String> cells = field -> cell(row, header.column(field, end));
        return new EndCells(
                cells.apply(Header.Field.NODE),
                cells.apply(Header.Field.PORT),
                cells.apply(Header.Field.TYPE),
                cells.apply(Header.Field.GUID),
                cells.apply(Header.Field.RACK),
                cells.apply(Header.Field.UNIT));
    }

    private static CableEnd cableEnd(EndCells cells) {
        String name = PlanFile.text(cells.name());
        if (name.isEmpty() || name.startsWith("#")) {
            throw new IllegalArgumentException("an end of the cable has no name"
                    + (name.isEmpty() ? ": fill in each row, and merge no cells" : ", but " + name));
        }
        if (cells.port().isEmpty()) {
            throw new IllegalArgumentException("'" + name + "' has no port");
        }
        String guid = cells.guid().isEmpty() && GUID.matcher(name).matches() ? name : cells.guid();
        if (!guid.isEmpty() && !GUID.matcher(guid).matches()) {
            throw new IllegalArgumentException(
                    "'" + PlanFile.text(guid) + "' is no GUID: write it with 0x, which keeps it text");
        }
        return new CableEnd(
                name,
                role(cells.type()),
                PortLabels.parse(cells.port(), name),
                guid.isEmpty() ? Optional.empty() : Optional.of(Guid.parse(guid)),
                PlanFile.text(cells.rack()),
                PlanFile.text(cells.unit()));
    }

    private static CableEnd.Role role(String type) {
        return switch (type.toLowerCase(Locale.ROOT)) {
            case "switch" -> CableEnd.Role.SWITCH;
            case "host", "server" -> CableEnd.Role.HOST;
            case "adapter" -> CableEnd.Role.ADAPTER;
            default -> CableEnd.Role.UNKNOWN;
        };
    }
}
