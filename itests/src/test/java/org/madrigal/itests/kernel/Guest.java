package org.madrigal.itests.kernel;

import java.io.BufferedReader;
import java.io.FileReader;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;

/** The guest's end of {@link InGuest}: reads "CLASS METHOD LAB", and answers with a stack trace in Base64 or an empty line. */
public final class Guest {
    private static final String SERIAL_PORT = "/dev/ttyS1";

    private Guest() {}

    public static void main(String[] arguments) throws IOException {
        try (var requests = new BufferedReader(new FileReader(SERIAL_PORT));
                var answers = new PrintStream(SERIAL_PORT)) {
            answers.println();
            for (String line = requests.readLine(); line != null; line = requests.readLine()) {
                System.out.println("=== " + line);
                String[] test = line.split(" ");
                answers.println(Base64.getEncoder()
                        .encodeToString(run(test[0], test[1], test[2]).getBytes(StandardCharsets.UTF_8)));
            }
        }
    }

    private static String run(String className, String method, String labClass) {
        try (var lab =
                (AutoCloseable) Class.forName(labClass).getDeclaredConstructor().newInstance()) {
            Class<?> type = Class.forName(className);
            type.getDeclaredMethod(method, lab.getClass())
                    .invoke(type.getDeclaredConstructor().newInstance(), lab);
            return "";
        } catch (Throwable e) {
            var trace = new StringWriter();
            (e instanceof InvocationTargetException ? e.getCause() : e).printStackTrace(new PrintWriter(trace));
            return trace.toString();
        }
    }
}
