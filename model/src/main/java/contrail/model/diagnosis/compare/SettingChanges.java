package contrail.model.diagnosis.compare;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Scope;
import contrail.model.data.facts.JvmSettings;
import contrail.model.data.facts.ModuleExports;
import contrail.model.data.facts.Topic;
import contrail.model.data.text.HarmlessSettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The flags and modules that differ. They have no direction, but may explain the changes that have. */
final class SettingChanges {
    private SettingChanges() {}

    static List<Change> between(Scope before, Scope after) {
        List<Change> changes = new ArrayList<>();
        if (bothHave(Topic.FLAGS, before, after)) {
            changes.addAll(differences(ChangeTopic.FLAGS, flags(before), flags(after), "default"));
        }
        Map<String, String> earlier = modules(before);
        Map<String, String> later = modules(after);
        if (!earlier.isEmpty() && !later.isEmpty()) {
            changes.addAll(differences(ChangeTopic.MODULES, earlier, later, "absent"));
        }
        return changes;
    }

    private static boolean bothHave(Topic topic, Scope before, Scope after) {
        return before.facts().coverage(topic).recorded()
                && after.facts().coverage(topic).recorded();
    }

    private static Map<String, String> flags(Scope scope) {
        Map<String, String> values = new HashMap<>();
        JvmSettings.of(scope.facts(), JvmSettings.Kind.FLAGS).forEach(flag -> values.put(flag.name(), flag.value()));
        return values;
    }

    /** The modules of proxies are numbered as they are made, and unnamed ones are called after their loaders. */
    private static Map<String, String> modules(Scope scope) {
        Map<String, String> versions = new HashMap<>();
        for (ModuleExports.JavaModule module : scope.facts().modules().modules()) {
            if (module.named() && !module.name().startsWith("jdk.proxy")) {
                versions.put(module.name(), requireNonNullElse(module.version(), "present"));
            }
        }
        return versions;
    }

    private static List<Change> differences(
            ChangeTopic topic, Map<String, String> before, Map<String, String> after, String ifAbsent) {
        Set<String> names = new TreeSet<>(before.keySet());
        names.addAll(after.keySet());
        List<Change> changes = new ArrayList<>();
        for (String name : names) {
            String earlier = before.getOrDefault(name, ifAbsent);
            String later = after.getOrDefault(name, ifAbsent);
            if (!earlier.equals(later)) {
                changes.add(Change.ofSetting(
                        topic,
                        name,
                        HarmlessSettings.flag(name, earlier).handedOn(),
                        HarmlessSettings.flag(name, later).handedOn()));
            }
        }
        return changes;
    }
}
