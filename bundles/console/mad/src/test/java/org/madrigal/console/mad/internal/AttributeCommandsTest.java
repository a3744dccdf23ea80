package org.madrigal.console.mad.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.api.AttributeTypes;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.testkit.TestConsole;
import org.madrigal.testkit.subnet.TestSubnet;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.ClassFormat;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.smp.NodeDescription;

class AttributeCommandsTest {
    @AutoClose
    private final TestSubnet subnet = TestSubnet.open("sim:fat-tree?k=4", new StandardAttributes());

    private final TestConsole admin = subnet.console();
    private final TestConsole viewer = subnet.console().asViewer();

    @ParameterizedTest
    @ValueSource(
            strings = {"leaf-01-01 NodeDescription", "0,1 smp nodedescription", "LEAF-01-01 0x01 NodeDescription 0"})
    void anAttributeIsGotByName(String arguments) throws InterruptedException {
        assertThat(viewer.run(GetCommand.class, arguments)).matches("NodeDesc:\\.+leaf-01-01\n");
    }

    @Test
    void aFieldSelectsWhatIsReadAlsoAtTheEndOfARoute() throws InterruptedException {
        FabricControl control = subnet.fabric().control();
        control.setCounter(control.find("leaf-01-01"), 3, Counter.SYMBOL_ERRORS, 12);

        assertThat(viewer.run(GetCommand.class, "0,1 PortCounters PortSelect=3 --json"))
                .contains("\"SymbolErrorCounter\" : 12,");
    }

    @Test
    void aFieldThatTheNodeKeepsAsItWasIsWarnedOf() throws InterruptedException {
        admin.run(SetCommand.class, "leaf-01-01 SwitchInfo LinearFdbCap=5");

        assertThat(admin.errors()).matches("LinearFdbCap is \\d+ in the response, not 5\n");
    }

    @Test
    void aTableIsPrintedWhole() throws InterruptedException {
        AttributeType<NodeDescription> row = NodeDescription.TYPE.in(ClassFormat.of("Rows", MadClass.vendor(0x39, 1)));
        List<NodeDescription> rows = Stream.of("one", "two")
                .map(name -> row.decode(NodeDescription.of(name).toPayload()))
                .toList();
        subnet.deploy((AttributeTypes) () -> List.of(row));
        subnet.deploy((MadAgent)
                () -> Routes.of(row.madClass()).onGet(row, exchange -> exchange.replyTable(row, rows)));

        assertThat(subnet.console().run(GetCommand.class, "2 Rows NodeDescription"))
                .matches("NodeDesc:\\.+one\n\nNodeDesc:\\.+two\n");
    }

    @Test
    void anEmptyArgumentOrABadKeyIsNamedAndNoKeyIsQuoted() {
        assertThatThrownBy(() -> admin.run(SetCommand.class, " PortInfo Mkey=0x5ec2e7"))
                .hasMessage("mad:set: argument 1 is empty; see --help")
                .hasNoCause();
        assertThatThrownBy(() -> admin.run(GetCommand.class, "2 PortInfo --key 0x5ec2e7z"))
                .hasMessage("mad:get: the key of --key is not a number of up to 64 bits; see --help");
    }

    @Test
    void aNumberGivesBytesToAnAdminAlone() throws InterruptedException {
        assertThat(admin.run(GetCommand.class, "--text 2 1 0x10")).isEqualTo("host-00002\n");
        assertThatThrownBy(() -> viewer.run(GetCommand.class, "2 SMP 0x15 1")).hasMessageContaining("admin role");
    }

    @Test
    void aSetChangesTheNamedFieldsAloneAndBothTakeTheKey() throws InterruptedException {
        String before = admin.run(GetCommand.class, "2 PortInfo 1");

        assertThat(admin.run(SetCommand.class, "2 PortInfo 1 Mkey=0x5ec2e7 protectbits=2"))
                .isEqualTo(before.replaceFirst("(?<=ProtectBits:\\.{21})0", "2"))
                .isNotEqualTo(before);

        assertThatThrownBy(() -> admin.run(GetCommand.class, "2 PortInfo 1")).hasMessageContaining("M_Key");
        assertThat(admin.run(GetCommand.class, "2 PortInfo 1 --key 0x5ec2e7 -K"))
                .contains("0x00000000005ec2e7");
        assertThat(admin.run(SetCommand.class, "2 PortInfo 1 -y 0x5ec2e7 ProtectBits=0 MkeyViolations=0"))
                .isEqualTo(before);
        assertThatThrownBy(() -> viewer.run(SetCommand.class, "3 PortInfo 1 LMC=1"))
                .hasMessageContaining("admin role");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 PortInfo 1                   | name at least one field
            2 PortInfo 1 LMC=8             | LMC must be 0 to 7, not 8
            2 PortInfo 1 LMC=1 lmc=2       | LMC is given twice
            2 PortInfo 1 M_Key=1           | PortInfo has no field M_Key; it has Mkey,
            2 PortInfo 1 LMC = 1           | with no space around the =
            2 PortInf LMC=1                | no bundle publishes a class or attribute PortInf; the classes are SMP, PM, SA
            2 PM PortInfo LMC=1            | no bundle publishes an attribute PortInfo of class PM; it has ClassPortInfo,
            2 ClassPortInfo TrapSL=1       | ClassPortInfo is ambiguous: say PM ClassPortInfo or SA ClassPortInfo
            2 PortCounters -y 1 PortSelect=1 | declares no key
            0,1,9 PortCounters PortSelect=1  | where port 9 leads no further
            """)
    void aMistakeIsNamed(String arguments, String message) {
        assertThatThrownBy(() -> admin.run(SetCommand.class, arguments)).hasMessageContaining(message);
    }
}
