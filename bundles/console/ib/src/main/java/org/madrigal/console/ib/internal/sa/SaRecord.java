package org.madrigal.console.ib.internal.sa;

import java.util.Arrays;
import java.util.Optional;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.sa.GuidInfoRecord;
import org.madrigal.wire.sa.InformInfoRecord;
import org.madrigal.wire.sa.LinearForwardingRecord;
import org.madrigal.wire.sa.LinkRecord;
import org.madrigal.wire.sa.McMemberRecord;
import org.madrigal.wire.sa.MulticastForwardingRecord;
import org.madrigal.wire.sa.NodeRecord;
import org.madrigal.wire.sa.PKeyRecord;
import org.madrigal.wire.sa.PathRecord;
import org.madrigal.wire.sa.PortInfoRecord;
import org.madrigal.wire.sa.ServiceRecord;
import org.madrigal.wire.sa.SlToVlRecord;
import org.madrigal.wire.sa.SmInfoRecord;
import org.madrigal.wire.sa.SwitchInfoRecord;
import org.madrigal.wire.sa.VlArbitrationRecord;

/** The records that saquery knows, by their short names. */
enum SaRecord {
    CPI(ClassPortInfo.TYPE),
    NR(NodeRecord.TYPE),
    PIR(PortInfoRecord.TYPE),
    SL2VL(SlToVlRecord.TYPE),
    PKTR(PKeyRecord.TYPE),
    VLAR(VlArbitrationRecord.TYPE),
    IIR(InformInfoRecord.TYPE),
    LR(LinkRecord.TYPE),
    SR(ServiceRecord.TYPE),
    PR(PathRecord.TYPE),
    MCMR(McMemberRecord.TYPE),
    LFTR(LinearForwardingRecord.TYPE),
    MFTR(MulticastForwardingRecord.TYPE),
    GIR(GuidInfoRecord.TYPE),
    SWIR(SwitchInfoRecord.TYPE),
    SMIR(SmInfoRecord.TYPE);

    static final String USAGE = """
              ClassPortInfo             CPI
              NodeRecord                NR     LID
              PortInfoRecord            PIR    LID/PORT/OPTIONS
              SL2VLTableRecord          SL2VL  LID/IN/OUT
              PKeyTableRecord           PKTR   LID/PORT/BLOCK
              VLArbitrationTableRecord  VLAR   LID/PORT/BLOCK
              InformInfoRecord          IIR    GID
              LinkRecord                LR     LID/PORT LID/PORT
              ServiceRecord             SR
              PathRecord                PR
              MCMemberRecord            MCMR
              LFTRecord                 LFTR   LID/BLOCK
              MFTRecord                 MFTR   LID/POSITION/BLOCK
              GUIDInfoRecord            GIR    LID/BLOCK
              SwitchInfoRecord          SWIR   LID
              SMInfoRecord              SMIR   LID
            """;

    private final String title;

    SaRecord(AttributeType<?> type) {
        title = type.name();
    }

    static Optional<SaRecord> named(String text) {
        return Arrays.stream(values())
                .filter(record -> record.name().equalsIgnoreCase(text) || record.title.equalsIgnoreCase(text))
                .findFirst();
    }

    String title() {
        return title;
    }
}
