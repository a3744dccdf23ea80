package org.madrigal.itests.mellanox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.itests.peers.Mstflint;
import org.madrigal.itests.support.Folders;
import org.madrigal.mellanox.registers.internal.AccessRegister;
import org.madrigal.mellanox.registers.internal.Fore;
import org.madrigal.mellanox.registers.internal.GeneralInfo;
import org.madrigal.mellanox.registers.internal.Mfcr;
import org.madrigal.mellanox.registers.internal.Mfsm;
import org.madrigal.mellanox.registers.internal.Msgi;
import org.madrigal.mellanox.registers.internal.Msps;
import org.madrigal.mellanox.registers.internal.Mtcap;
import org.madrigal.mellanox.registers.internal.Mtmp;
import org.madrigal.mellanox.registers.internal.PddrLinkDown;
import org.madrigal.mellanox.registers.internal.PddrModule;
import org.madrigal.mellanox.registers.internal.Plib;
import org.madrigal.mellanox.registers.internal.Pmlp;
import org.madrigal.mellanox.registers.internal.PowerSupply;
import org.madrigal.mellanox.registers.internal.Ppcnt;
import org.madrigal.wire.AttributeType;

/** Every field that we declare is where mstflint's tables have it. */
class RegisterTablesIT {
    /** Where the table has the fields that follow a register's header. */
    private static final Map<AttributeType<?>, List<String>> REGISTERS = Map.ofEntries(
            Map.entry(GeneralInfo.TYPE, List.of("hw_info.", "fw_info.")),
            Map.entry(Msgi.TYPE, List.of()),
            Map.entry(Mtcap.TYPE, List.of()),
            Map.entry(Mtmp.TYPE, List.of()),
            Map.entry(Mfcr.TYPE, List.of()),
            Map.entry(Mfsm.TYPE, List.of()),
            Map.entry(Fore.TYPE, List.of()),
            Map.entry(Msps.TYPE, List.of()),
            Map.entry(Plib.TYPE, List.of()),
            Map.entry(Pmlp.TYPE, List.of()),
            Map.entry(Ppcnt.TYPE, List.of("counter_set.phys_layer_stat_cntrs_ext.")),
            Map.entry(PddrModule.TYPE, List.of("page_data.pddr_module_info_ext.")),
            Map.entry(PddrLinkDown.TYPE, List.of("page_data.pddr_link_down_info_page_ext.")));

    /** Adapters are not asked for these. */
    private static final Set<AttributeType<?>> OF_SWITCHES =
            Set.of(Mfcr.TYPE, Mfsm.TYPE, Fore.TYPE, Msps.TYPE, Plib.TYPE);

    @ParameterizedTest
    @ValueSource(strings = {"switch", "hca"})
    void offsetsSizesAndIdsAgree(String kind) throws Exception {
        var table = new RegisterTable(Mstflint.table(kind));
        Map<String, Object> ours = new TreeMap<>();
        Map<String, Object> theirs = new TreeMap<>();
        REGISTERS.forEach((type, parts) -> {
            if (kind.equals("hca") && OF_SWITCHES.contains(type)) {
                return;
            }
            boolean general = type.equals(GeneralInfo.TYPE);
            Map<String, RegisterTable.Place> fields = table.fields(general ? "MGIR" : type.name());
            if (!general) {
                ours.put(type.name(), List.of(type.id(), type.size() * Byte.SIZE));
                theirs.put(
                        type.name(),
                        List.of(
                                table.id(type.name()).orElseThrow(),
                                fields.get("").width()));
            }
            // MGIR lacks the capability mask. libmtcr's use of attribute 0x51 in VendorToolsIT depends on it.
            type.fields().stream()
                    .filter(field -> !field.equals(GeneralInfo.CAPABILITY_MASK))
                    .forEach(field -> {
                        assertThat(field.offset() + field.width())
                                .as("the end of %s", field)
                                .isLessThanOrEqualTo(AccessRegister.BLOCK_BYTES * Byte.SIZE);
                        String key = type.name() + parts + " " + field.name();
                        ours.put(key, new RegisterTable.Place(field.offset(), field.width()));
                        Stream.concat(Stream.of(""), parts.stream())
                                .flatMap(part -> place(fields, part + field.name()).stream())
                                .findFirst()
                                .ifPresent(place -> theirs.put(key, place));
                    });
        });
        assertThat(ours).hasSizeGreaterThan(100).containsExactlyEntriesOf(theirs);
    }

    /** A new register must be added above. The two that are left out are in no table. */
    @Test
    void noDeclarationIsLeftOut() throws IOException {
        Path sources = Folders.CHECKOUT
                .resolve("bundles/vendor/mellanox/registers/src/main/java")
                .resolve(Msgi.class.getPackageName().replace('.', '/'));
        List<String> declared = new ArrayList<>();
        try (var files = Files.newDirectoryStream(sources)) {
            for (Path file : files) {
                if (Files.readString(file)
                        .contains("extends Attribute<"
                                + file.getFileName().toString().replace(".java", ">"))) {
                    declared.add(file.getFileName().toString());
                }
            }
        }
        assertThat(declared)
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(REGISTERS.keySet().stream(), Stream.of(AccessRegister.TYPE, PowerSupply.TYPE))
                                .map(type -> type.zero().getClass().getSimpleName() + ".java")
                                .toList());
    }

    /** The table has a counter of 64 bits as two words. */
    private static Optional<RegisterTable.Place> place(Map<String, RegisterTable.Place> fields, String name) {
        RegisterTable.Place high = fields.get(name + "_high");
        RegisterTable.Place low = fields.get(name + "_low");
        if (high != null && low != null && low.offset() == high.offset() + high.width()) {
            return Optional.of(new RegisterTable.Place(high.offset(), high.width() + low.width()));
        }
        return Optional.ofNullable(fields.get(name));
    }
}
