package org.madrigal.launcher.internal.client;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The collector and heap sizes of an instance whose user has chosen none. */
final class HeapDefaults {
    /**
     * The JVM's own choice on a server, G1 with a young generation that grows at will, holds twice the memory or more. Here
     * both generations grow only with what is live. The last option spares a boot the full collections that loading
     * its classes would cause.
     */
    private static final List<String> SMALL_HEAP = List.of(
            "-XX:+UseSerialGC", "-Xms96m", "-XX:NewRatio=3", "-XX:MinHeapFreeRatio=20", "-XX:MetaspaceSize=96m");

    private static final List<String> USERS_VARIABLES = List.of(
            "JAVA_OPTS",
            "EXTRA_JAVA_OPTS",
            "JAVA_NON_DEBUG_OPTS",
            "KARAF_SYSTEM_OPTS",
            "JDK_JAVA_OPTIONS",
            "JAVA_TOOL_OPTIONS",
            "_JAVA_OPTIONS");

    /** An option that chooses a collector or sizes the heap, or a file of options that might. */
    private static final Pattern ABOUT_THE_HEAP = Pattern.compile(
            "-Xm[xsn]|-XX:([+-]Use\\w+GC\\b|\\S*(HeapSize|HeapFree|AggressiveHeap|New(Size|Ratio)|RAM|G1|GCPause)"
                    + "|MetaspaceSize|VMOptionsFile|Flags)|(^|\\s)@");

    private HeapDefaults() {}

    /** None for a user who has any of their own: the JVM refuses two collectors, and sizes that contradict each other. */
    static List<String> of(Map<String, String> environment) {
        boolean usersChoice = USERS_VARIABLES.stream()
                .anyMatch(name -> ABOUT_THE_HEAP
                        .matcher(environment.getOrDefault(name, ""))
                        .find());
        return usersChoice ? List.of() : SMALL_HEAP;
    }
}
