package org.madrigal.topology.internal;

import java.util.regex.Pattern;

/** The forms of line in a topology file. A name may hold anything, so no form searches within one. */
final class Syntax {
    static final Pattern ORIGIN = form("# Initiated from node (?<node>HEX) port (?<port>HEX)");
    static final Pattern SETTING =
            form("(?<key>[a-z]+) (?<sign>[=+]) (?<value>\\w+) (?:\\( (?<port>HEX) \\))? (?:#.*)?");
    static final Pattern SETTING_START =
            form("(?:vendid|devid|(?:sysimg|switch|h?ca|rt)guids?|width|speed|extspeed) [=+].*");
    static final Pattern GROUP_HEADING = form("Chassis \\d+ (?:\\(.*\\))?|Non-Chassis Nodes|Hostname:.*");
    static final Pattern UNSUPPORTED = form("(?:include|module =|@\\[\\d+\\]) \".*");

    static final Pattern NODE_START = form("(?:Switch|H?ca|Rt) -?\\d+ [\"\\u201c].*");
    static final Pattern NODE = form("(?<type>[a-z]+) (?<ports>\\d+) \"(?<id>[^\"]+)\" (?:# (?<note>.*))?");
    static final Pattern NODE_NOTE = form("(?:\"(?<name>.*)\"|(?<bare>[^\"]*?)) (?:(?<kind>enhanced|base) port 0)?"
            + " (?:lid (?<lid>NUMBER))? (?:lmc (?<lmc>NUMBER))? (?:\\(scp\\))?");

    // Not a shell's "[1] 4711" or "[root@host ~]#".
    static final Pattern PORT_START = form("\\[ -?\\d+ \\] (?:[(\"\\u201c]|\\[ext).*");
    static final Pattern PORT = form("\\[ (?<port>\\d+) \\] (?:\\[ext \\d+\\])? (?:\\( (?<guid>HEX) \\))?"
            + " \"(?<peer>[^\"]+)\" (?:\\[ (?<peerPort>\\d+) \\])? (?:\\[ext \\d+\\])? (?:\\( (?<peerGuid>HEX) \\))?"
            + " (?<options>(?:[a-z]+=\\w+ )*+)(?:# (?<note>.*))?");
    static final Pattern PORT_NOTE = form("(?:lid (?<lid>NUMBER) lmc (?<lmc>NUMBER))? (?:\"(?:.*)\")?"
            + " (?:lid (?<peerLid>NUMBER))? (?:(?:(?<lanes>\\d{1,3})x|\\?\\?)(?<speed>\\w+|\\?+))? (?<options>[^\"]*)");
    static final Pattern COMMAND_START = form("do\\h+[a-z]+ \".*");
    static final Pattern COMMAND = form("do (?<verb>Baselid|Unlink) \"(?<id>[^\"]+)\" (?:\\[ (?<port>\\d+) \\])?"
            + " (?:(?<lid>NUMBER) (?<lmc>NUMBER)?)? (?:#.*)?");

    // A line of ibnetdiscover -p. Its numbers stand side by side, so blanks are needed between them.
    static final Pattern REPORTED_PORT_START = form("(?:SW|CA|RT) \\d+\\h+\\d+\\h+0x.*");
    static final Pattern REPORTED_PORT = form("(?<type>SW|CA|RT) (?<lid>\\d+)\\h+(?<port>\\d+)\\h+(?<guid>HEX)"
            + "\\h+(?:(?<lanes>\\d{1,3})x|\\?\\?) (?<speed>\\w+|\\?+) (?:'(?<nameAlone>.*)'|- (?<typePeer>SW|CA|RT) (?<lidPeer>\\d+)"
            + "\\h+(?<portPeer>\\d+)\\h+(?<guidPeer>HEX) \\( '(?<name>.*?)' - '(?<namePeer>.*)' \\))");

    static final Pattern OPTION = Pattern.compile("\\b([wse])=(\\w+)");

    /** The identifiers that {@code ibnetdiscover} makes of GUIDs. */
    static final Pattern DUMPED_ID = Pattern.compile("[SHR]-(\\p{XDigit}{16})");

    private static final Pattern NOISE = Pattern.compile(String.join(
            "|",
            "^(?:\\e\\[7m)?--More--(?:\\(\\d+%\\))?", // a pager's prompt
            "\\e\\[[0-?]*+[ -/]*+[@-~]", // colours and cursor movements
            "\\e\\][^\\a\\e]*+(?:\\a|\\e\\\\)?", // a window's title
            "\\e[ -/]*+[0-~]", // other escapes
            "[\\x00-\\x08\\x0b-\\x1f\\x7f\\ufeff]"));

    private Syntax() {}

    /** The line as it would look on the screen, without its indentation. */
    static String clean(String line) {
        String text = NOISE.matcher(line).replaceAll("");
        int start = 0;
        while (start < text.length() && (text.charAt(start) == '\t' || Character.isSpaceChar(text.charAt(start)))) {
            start++;
        }
        return text.substring(start);
    }

    /** A space stands for any amount of blank, none too, since tabs get lost when a dump is pasted. */
    private static Pattern form(String form) {
        String regex = ("(?:" + form + ") ")
                .replace(" ", "\\h*+")
                .replace("HEX", "(?:0x)?\\p{XDigit}{1,16}")
                .replace("NUMBER", "(?:0x\\p{XDigit}+|-?\\d+)");
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }
}
