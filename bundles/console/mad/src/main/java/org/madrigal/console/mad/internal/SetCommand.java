package org.madrigal.console.mad.internal;

import java.util.List;
import org.madrigal.api.Request;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(
        name = "mad:set",
        description = "Change named fields of an attribute, and show what it then is (admin role).",
        footer = {"", "Example:", "  mad:set leaf4 SwitchInfo LifeTime=18"})
public final class SetCommand extends AttributeCommand {
    @Option(names = "--from-zero", description = "Do not read the attribute first: the other fields are 0.")
    private boolean fromZero;

    @Override
    protected void run() throws InterruptedException {
        requireAdmin("changing an attribute");
        AttributeWords words = words();
        if (words.values().isEmpty()) {
            throw new CommandFailure("name at least one field to change, as FIELD=VALUE");
        }
        change(catalog().find(words.format(), words.attribute()), words);
    }

    private <A extends Attribute<A>> void change(AttributeType<A> type, AttributeWords words)
            throws InterruptedException {
        A start = fromZero
                ? type.zero()
                : ask(Request.get(words.selector(type)), type, words.modifier()).toSetTemplate();
        A wanted = words.applyTo(start, field -> true);
        A now = ask(Request.set(wanted), type, words.modifier());
        print(List.of(now));
        words.values().stream()
                .map(named -> Catalog.field(type, named.getKey()))
                .filter(field -> !field.isKey() && !field.text(now).equals(field.text(wanted)))
                .forEach(field ->
                        warn(field + " is " + field.text(now) + " in the response, not " + field.text(wanted)));
    }
}
