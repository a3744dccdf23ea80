package org.madrigal.console.ib.internal.sa;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say what saquery lists. */
final class SaMode {
    enum Listing {
        RECORDS,
        NODES,
        ADAPTERS,
        LIDS,
        FIRST_LID,
        GUIDS,
        NAME_OF_LID,
        NAME_OF_GUID,
        MANAGERS,
        GROUPS,
        MEMBERS
    }

    Listing listing = Listing.RECORDS;

    /** For {@link Listing#RECORDS}, in place of a name among the arguments. */
    @Nullable
    SaRecord record;

    @Option(names = "-N", description = "Nodes: all, or those with the name.")
    void nodes(boolean given) {
        listing = given && listing == Listing.RECORDS ? Listing.NODES : listing;
    }

    @Option(
            names = {"-D", "--list"},
            description = "The LID and name of each adapter.")
    void adapters(boolean given) {
        listing = given ? Listing.ADAPTERS : listing;
    }

    @Option(names = "-L", description = "The LIDs of the nodes with the name.")
    void lids(boolean given) {
        listing = given ? Listing.LIDS : listing;
    }

    @Option(names = "-l", description = "The first LID with the name.")
    void firstLid(boolean given) {
        listing = given ? Listing.FIRST_LID : listing;
    }

    @Option(names = "-G", description = "The port GUIDs of the nodes with the name.")
    void guids(boolean given) {
        listing = given ? Listing.GUIDS : listing;
    }

    @Option(names = "-O", description = "The name of the node with the LID.")
    void nameOfLid(boolean given) {
        listing = given ? Listing.NAME_OF_LID : listing;
    }

    @Option(names = "-U", description = "The name of the node with the port GUID.")
    void nameOfGuid(boolean given) {
        listing = given ? Listing.NAME_OF_GUID : listing;
    }

    @Option(names = "-s", description = "The ports of subnet managers.")
    void managers(boolean given) {
        listing = given ? Listing.MANAGERS : listing;
    }

    @Option(names = "-g", description = "Multicast groups.")
    void groups(boolean given) {
        listing = given ? Listing.GROUPS : listing;
    }

    @Option(names = "-m", description = "Multicast members: all, or those of the MLID. The SA wants --smkey for them.")
    void members(boolean given) {
        listing = given ? Listing.MEMBERS : listing;
    }

    @Option(names = "-p", description = "Paths.")
    void paths(boolean given) {
        record = given ? SaRecord.PR : record;
    }

    @Option(names = "-x", description = "Links.")
    void links(boolean given) {
        record = given ? SaRecord.LR : record;
    }

    @Option(names = "-S", description = "Services.")
    void services(boolean given) {
        record = given ? SaRecord.SR : record;
    }

    @Option(names = "-I", description = "Subscriptions.")
    void subscriptions(boolean given) {
        record = given ? SaRecord.IIR : record;
    }

    @Option(names = "-c", description = "The SA's ClassPortInfo.")
    void classPortInfo(boolean given) {
        record = given ? SaRecord.CPI : record;
    }
}
