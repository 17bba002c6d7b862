package contrail.model.topics.jvm;

import contrail.model.Scope;
import contrail.model.data.Key;
import contrail.model.data.facts.JvmSettings;
import contrail.model.data.facts.JvmSettings.Kind;
import contrail.model.data.facts.JvmSettings.Setting;
import contrail.model.data.text.HarmlessSettings;
import contrail.model.data.text.Secrets;
import contrail.model.schema.Listing;
import contrail.model.schema.ValueType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The tables of what the JVM and its recorder were given. */
final class JvmSettingListings {
    private static final Set<String> COMMON_SETTINGS = Set.of("enabled", "threshold", "period", "stackTrace");

    /** The recorder's settings for one event type. */
    record EventSettings(String type, Map<String, String> values) {
        String get(String name) {
            return values.getOrDefault(name, "");
        }

        String others() {
            return values.keySet().stream()
                    .filter(name -> !COMMON_SETTINGS.contains(name))
                    .map(name -> name + "=" + get(name))
                    .collect(Collectors.joining(", "));
        }
    }

    private JvmSettingListings() {}

    static Listing<Setting> flags(Scope scope) {
        return named("flags", "Flags not at their defaults", scope, Kind.FLAGS)
                .with("value", "Value", ValueType.TEXT, flag -> HarmlessSettings.flag(flag.name(), flag.value()))
                .with("origin", "Set by", ValueType.TEXT, Setting::source);
    }

    static Listing<Setting> agents(Scope scope) {
        return named("agents", "Agents", scope, Kind.AGENTS)
                .with("options", "Options", ValueType.TEXT, agent -> HarmlessSettings.unknown(agent.value()))
                .with("origin", "Loaded", ValueType.TEXT, Setting::source);
    }

    static Listing<Setting> properties(Scope scope) {
        return named("properties", "System properties", scope, Kind.PROPERTIES)
                .with(
                        "value",
                        "Value",
                        ValueType.TEXT,
                        property -> HarmlessSettings.property(property.name(), property.value()));
    }

    static Listing<Setting> environment(Scope scope) {
        return named("environment", "Environment", scope, Kind.ENVIRONMENT)
                .with("value", "Value", ValueType.TEXT, variable -> new Secrets.Secret(variable.value()));
    }

    static Listing<EventSettings> recorder(Scope scope) {
        Map<String, EventSettings> byType = new TreeMap<>();
        for (Setting setting : JvmSettings.of(scope.facts(), Kind.RECORDER)) {
            byType.computeIfAbsent(setting.source(), type -> new EventSettings(type, new TreeMap<>()))
                    .values
                    .put(setting.name(), setting.value());
        }
        return Listing.of("settings", "Recording settings", List.copyOf(byType.values()), row -> Key.named(row.type))
                .with("event", "Event", ValueType.TEXT, EventSettings::type)
                .with("enabled", "Enabled", ValueType.TEXT, row -> row.get("enabled"))
                .with("threshold", "Threshold", ValueType.TEXT, row -> row.get("threshold"))
                .with("period", "Period", ValueType.TEXT, row -> row.get("period"))
                .with("stackTrace", "Stack", ValueType.TEXT, row -> row.get("stackTrace"))
                .with("other", "Other", ValueType.TEXT, EventSettings::others);
    }

    private static Listing<Setting> named(String key, String title, Scope scope, Kind kind) {
        return Listing.of(key, title, JvmSettings.of(scope.facts(), kind), setting -> Key.named(setting.name()))
                .with("name", "Name", ValueType.TEXT, Setting::name);
    }
}
