package org.madrigal.client.discovery.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.internal.problem.InstanceProblem;
import org.madrigal.api.internal.problem.ProblemSource;
import org.madrigal.client.discovery.MKeyMap;
import org.madrigal.client.discovery.MKeySource;
import org.madrigal.runtime.internal.log.Causes;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads OpenSM's keys again whenever one of its files has changed. */
@Component(configurationPid = OpenSmKeys.PID)
@Designate(ocd = OpenSmKeys.Settings.class)
public final class OpenSmKeys implements MKeySource, ProblemSource {
    static final String PID = "org.madrigal.keys";

    private static final Logger LOG = LoggerFactory.getLogger(OpenSmKeys.class);

    private String file;
    private MKeyMap map = MKeyMap.EMPTY;
    private List<Object> readAs = List.of();
    private @Nullable String problem;

    /** The first line of the files that could not be read. */
    private @Nullable String damage;

    @ObjectClassDefinition(name = "Madrigal M_Keys")
    @interface Settings {
        @AttributeDefinition(
                description = "OpenSM's file of each port's M_Key, beside its guid2lid and neighbors; nothing for none")
        String guid2mkey() default "";
    }

    public OpenSmKeys() {
        this("");
    }

    /** With the path of {@code guid2mkey}, or an empty text for none. */
    public OpenSmKeys(String file) {
        this.file = file;
    }

    @Activate
    @Modified
    synchronized void configure(Settings settings) {
        file = settings.guid2mkey().strip();
        map = MKeyMap.EMPTY;
        readAs = List.of();
        problem = null;
    }

    @Override
    public synchronized MKeyMap keys() {
        if (file.isEmpty()) {
            return map;
        }
        try {
            Path path = Path.of(file);
            List<Object> now = List.of(
                    stamp(path), stamp(path.resolveSibling("guid2lid")), stamp(path.resolveSibling("neighbors")));
            if (!now.equals(readAs)) {
                List<String> warnings = new ArrayList<>();
                map = MKeyMap.read(path, warnings::add);
                warnings.forEach(LOG::warn);
                damage = warnings.stream().findFirst().orElse(null);
                readAs = now;
            }
            problem = damage;
        } catch (IOException | InvalidPathException e) {
            problem = "guid2mkey: OpenSM's keys cannot be read, so protected ports may look silent: "
                    + Causes.describe(e);
        }
        return map;
    }

    @Override
    public synchronized List<InstanceProblem> problems() {
        keys();
        return problem == null
                ? List.of()
                : List.of(new InstanceProblem(InstanceProblem.Kind.BAD_SETTING, PID, file, problem));
    }

    private static Object stamp(Path file) throws IOException {
        return Files.readAttributes(file, "fileKey,size,lastModifiedTime");
    }
}
