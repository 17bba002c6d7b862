package contrail.model.data.facts;

import java.util.List;

/** Named values that the JVM was given. They may hold secrets. */
public record JvmSettings(Kind kind, List<Setting> settings) implements Fact.Timeless {

    public enum Kind {
        /** Only those that are not at their defaults. */
        FLAGS,
        /** The value is the agent's options. */
        AGENTS,
        PROPERTIES,
        ENVIRONMENT,
        /** The source is the event type that the setting is for. */
        RECORDER
    }

    /** One value. The source says what set it, and is empty where that has no meaning. */
    public record Setting(String name, String value, String source) {}

    public JvmSettings {
        settings = List.copyOf(settings);
    }

    public static List<Setting> of(Facts facts, Kind kind) {
        return facts.all(JvmSettings.class).stream()
                .filter(fact -> fact.kind == kind)
                .flatMap(fact -> fact.settings.stream())
                .toList();
    }

    @Override
    public boolean isEmpty() {
        return settings.isEmpty();
    }

    @Override
    public boolean yieldsTo(Facts base) {
        return base.all(JvmSettings.class).stream().anyMatch(other -> other.kind == kind);
    }
}
